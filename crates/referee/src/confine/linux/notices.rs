//! The kernel's notices of system calls that wait for the warden, and the answers to them.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};

use libc::{c_long, seccomp_data, seccomp_notif, seccomp_notif_addfd, seccomp_notif_resp};
use rustix::io::Errno;

use super::checked;

pub(super) struct Notices(pub(super) OwnedFd);

/// A system call that waits.
pub(super) struct Call {
    id: u64,
    pub(super) thread: u32,
    pub(super) number: c_long,
    pub(super) arguments: [u64; 6],
}

pub(super) enum Answer {
    /// The kernel carries it out. The program can still change its memory, so only its arguments may decide this.
    GoOn,
    /// It succeeds, and the kernel does nothing.
    Done,
    Refused(Errno),
}

impl Notices {
    /// Each caller gives the structure that belongs to `request`.
    #[allow(unsafe_code, reason = "no library that needs only Rust wraps these requests")]
    fn control<T>(&self, request: libc::Ioctl, data: &mut T) -> io::Result<()> {
        // SAFETY: the kernel touches no more of `data` than the size that is a part of `request`.
        checked(unsafe { libc::ioctl(self.0.as_raw_fd(), request, std::ptr::from_mut(data)) }).map(drop)
    }

    /// Fails if the caller has been interrupted or has ended.
    pub(super) fn next(&self) -> io::Result<Call> {
        let data = seccomp_data { nr: 0, arch: 0, instruction_pointer: 0, args: [0; 6] };
        let mut notice = seccomp_notif { id: 0, pid: 0, flags: 0, data };
        self.control(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice)?;
        Ok(Call {
            id: notice.id,
            thread: notice.pid,
            number: notice.data.nr.into(),
            arguments: notice.data.args,
        })
    }

    pub(super) fn is_waiting(&self, call: &Call) -> bool {
        self.control(libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &mut call.id.clone()).is_ok()
    }

    pub(super) fn answer(&self, call: &Call, answer: Answer) {
        let (error, flags) = match answer {
            Answer::GoOn => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Answer::Done => (0, 0),
            Answer::Refused(error) => (-error.raw_os_error(), 0),
        };
        let mut response = seccomp_notif_resp { id: call.id, val: 0, error, flags };
        // The caller may have gone.
        let _ = self.control(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response);
    }

    /// Puts `file` in place of the caller's file of that `number`.
    pub(super) fn replace_file(
        &self,
        call: &Call,
        number: u32,
        file: BorrowedFd<'_>,
        flags: u32,
    ) -> io::Result<()> {
        let mut request = seccomp_notif_addfd {
            id: call.id,
            flags: libc::SECCOMP_ADDFD_FLAG_SETFD as u32,
            srcfd: file.as_raw_fd() as u32,
            newfd: number,
            newfd_flags: flags,
        };
        self.control(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut request)
    }
}
