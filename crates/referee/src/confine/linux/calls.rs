//! The system calls that a confined program may make. Any other fails as if the kernel did not have it.

use std::collections::BTreeMap;

use libc::*;

use super::filter::{ALLOW, ASK_THE_WARDEN, Case, REFUSE, Rule};

/// They touch only the program itself, or files that Landlock guards.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Files.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_preadv2,
    SYS_pwritev2, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_flock, SYS_fsync,
    SYS_fdatasync, SYS_ftruncate, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat,
    SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_mkdirat,
    SYS_mknodat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_copy_file_range,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    // Waiting, and time.
    SYS_futex, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2,
    SYS_eventfd2, SYS_signalfd4, SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_getitimer, SYS_setitimer,
    SYS_times, SYS_sched_yield, SYS_restart_syscall,
    // Its own processes and signals.
    SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_sigaltstack,
    // Who and where it is. Without capabilities, it can set its ids only to those that it has.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_setuid, SYS_setgid, SYS_setresuid,
    SYS_setresgid, SYS_capget, SYS_getrusage, SYS_getpriority, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_getcpu, SYS_uname,
    SYS_sysinfo, SYS_getrandom,
    // A socket that it has.
    SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_setsockopt,
];

/// The warden answers these.
pub(super) const STARTING: &[c_long] = &[
    SYS_clone,
    #[cfg(target_arch = "x86_64")]
    SYS_fork,
    #[cfg(target_arch = "x86_64")]
    SYS_vfork,
];
pub(super) const SIGNALLING: &[c_long] = &[SYS_kill, SYS_tkill, SYS_tgkill];
pub(super) const CHANGING_MODES: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];
/// Landlock does not guard a file's owner or times, and a program must stay in its group. Tools expect these to work.
pub(super) const PRETENDED: &[c_long] = &[SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_setsid, SYS_setpgid];

/// Older forms of harmless calls.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir, SYS_unlink,
    SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_pause,
    SYS_alarm, SYS_time, SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_getpgrp, SYS_getrlimit,
    SYS_setrlimit, SYS_arch_prctl,
];
/// `renameat`, `getrlimit` and `setrlimit`, which `libc` does not name here.
#[cfg(target_arch = "aarch64")]
const OLDER: &[c_long] = &[38, 163, 164];

/// It is allowed if the bits of `mask` in that argument are one of `values`.
fn one_of(argument: usize, mask: c_int, values: &[c_int]) -> Rule {
    Rule {
        cases: values.iter().map(|&value| Case { argument, mask, value, verdict: ALLOW }).collect(),
        otherwise: REFUSE,
    }
}

pub(super) fn rules() -> BTreeMap<c_long, Rule> {
    let always = |calls: &[&[c_long]], verdict| {
        calls.concat().into_iter().map(move |call| (call, Rule::always(verdict)))
    };
    // Before Linux 6.2, Landlock lets a file that is opened only for reading be emptied.
    let opening = |flags| {
        one_of(
            flags,
            O_ACCMODE | O_TRUNC,
            &[O_RDONLY, O_WRONLY, O_RDWR, O_WRONLY | O_TRUNC, O_RDWR | O_TRUNC],
        )
    };
    // Nothing that changes a file's flags, or has signals sent to another process.
    let controls =
        [TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|code| code as c_int);
    let commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW];
    let for_children = Case { argument: 0, mask: !0, value: SIGCHLD, verdict: ASK_THE_WARDEN };
    let by_arguments = [
        (SYS_openat, opening(2)),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)),
        // Shared memory that belongs to no file can be held without showing in any count.
        (SYS_mmap, one_of(3, MAP_SHARED | MAP_ANONYMOUS, &[0, MAP_SHARED, MAP_ANONYMOUS])),
        (SYS_ioctl, one_of(1, !0, &controls)),
        (SYS_fcntl, one_of(1, !0, &commands)),
        (SYS_prctl, one_of(0, !0, &[PR_SET_NAME, PR_GET_NAME])),
        (SYS_prlimit64, one_of(0, !0, &[0])),
        // A pair of datagram sockets could send to any other.
        (SYS_socketpair, one_of(1, !(SOCK_CLOEXEC | SOCK_NONBLOCK), &[SOCK_STREAM, SOCK_SEQPACKET])),
        // That flag would connect without `connect`.
        (SYS_sendto, one_of(3, MSG_FASTOPEN, &[0])),
        (SYS_sendmsg, one_of(2, MSG_FASTOPEN, &[0])),
        (SYS_rt_sigaction, Rule { cases: vec![for_children], otherwise: ALLOW }),
    ];
    always(&[HARMLESS, OLDER], ALLOW)
        .chain(always(
            &[STARTING, SIGNALLING, CHANGING_MODES, PRETENDED, &[SYS_socket, SYS_connect]],
            ASK_THE_WARDEN,
        ))
        .chain(by_arguments)
        .collect()
}
