//! A sandbox on Linux, and starting a process in it.

mod calls;
mod files;
mod filter;
mod notices;
mod usage;
mod warden;

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Arc, LazyLock};

use rustix::net::{self, RecvAncillaryMessage, RecvFlags, SendAncillaryMessage, SendFlags};
use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process_group, setrlimit};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

use self::filter::Filter;
use self::notices::Notices;
use self::usage::{Disk, MOST_BYTES_ON_DISK, MOST_OPEN_FILES};
pub(crate) use self::warden::Warden;
use crate::transcript::Recorder;

/// What confines one program, and all that it starts.
#[derive(Debug)]
pub struct Sandbox {
    ruleset: OwnedFd,
    disk: Disk,
}

impl Sandbox {
    /// A program in it can read and run what is `readable`, and change only what is in the folder `writable`, which
    /// must hold no links. Fails if the kernel cannot enforce that.
    pub fn new(writable: &Path, readable: &[PathBuf]) -> io::Result<Arc<Self>> {
        if !Path::new("/proc/thread-self/children").exists() {
            return Err(io::Error::other("/proc does not list the children of a process"));
        }
        Ok(Arc::new(Self { ruleset: files::ruleset(writable, readable)?, disk: Disk::new(writable) }))
    }

    /// Starts `command`, which leads a process group, and may connect once to `port`. The outer error is our own
    /// trouble, and the inner one is the program's.
    pub(crate) fn spawn(
        self: &Arc<Self>,
        command: &mut Command,
        port: Option<u16>,
        memory: u64,
        recorder: &Recorder,
    ) -> io::Result<io::Result<(Child, Warden)>> {
        if let Some(verdict) = self.disk.check() {
            return Ok(Err(io::Error::other(format!("it {verdict}"))));
        }
        let (ours, theirs) = UnixDatagram::pair()?;
        self.enter_before_exec(command, theirs);
        let (mut child, notices) = match (command.spawn(), receive(&ours)) {
            (Ok(child), notices) => (child, notices),
            (Err(error), _) => return Ok(Err(error)),
        };
        let group = Pid::from_child(&child);
        let watch = |notices| Warden::start(self.clone(), notices, group, port, memory, recorder.clone());
        match notices.and_then(watch) {
            Ok(warden) => Ok(Ok((child, warden))),
            Err(error) => {
                let _ = kill_process_group(group, Signal::KILL);
                child.wait().and(Err(error))
            }
        }
    }

    #[allow(unsafe_code, reason = "the guards have to go up between fork and exec")]
    fn enter_before_exec(&self, command: &mut Command, parent: UnixDatagram) {
        static FILTER: LazyLock<Filter> = LazyLock::new(|| Filter::new(&calls::rules()));
        let (ruleset, filter) = (self.ruleset.as_raw_fd(), &*FILTER);
        let enter = move || {
            for (resource, most) in
                [(Resource::Fsize, MOST_BYTES_ON_DISK), (Resource::Nofile, MOST_OPEN_FILES)]
            {
                // This fails where the limit is lower already.
                let _ = setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
            }
            // A teacher may be root.
            let none = CapabilitySet::empty();
            thread::set_capabilities(
                None,
                CapabilitySets { effective: none, permitted: none, inheritable: none },
            )?;
            thread::set_no_new_privs(true)?;
            // SAFETY: both calls take only numbers. The first keeps back any file that our own parent left open.
            unsafe {
                checked(libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC))?;
                checked(libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0))?;
            }
            send(&parent, &filter.install()?)
        };
        // SAFETY: `enter` only makes system calls. It takes no lock, and allocates nothing.
        unsafe { command.pre_exec(enter) };
    }
}

/// The result of a call that gives -1 when it fails.
fn checked(result: impl Into<i64>) -> io::Result<i64> {
    Some(result.into()).filter(|&result| result >= 0).ok_or_else(io::Error::last_os_error)
}

fn send(socket: &UnixDatagram, file: &OwnedFd) -> io::Result<()> {
    let (mut space, files) = ([MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))], [file.as_fd()]);
    let mut control = net::SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&files));
    net::sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
    Ok(())
}

fn receive(socket: &UnixDatagram) -> io::Result<Notices> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = net::RecvAncillaryBuffer::new(&mut space);
    let flags = RecvFlags::DONTWAIT | RecvFlags::CMSG_CLOEXEC;
    net::recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, flags)?;
    let file = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut files) => files.next(),
        _ => None,
    });
    // The kernel drops a file for which we have no room.
    file.map(Notices).ok_or(rustix::io::Errno::MFILE.into())
}
