//! How a process ended, in words that a student knows.

use std::process::ExitStatus;

pub(super) fn describe(status: ExitStatus) -> String {
    match (crash(status), status.code()) {
        (Some(crash), _) => crash.into(),
        (None, Some(code)) => format!("exit code {code}"),
        (None, None) => status.to_string(),
    }
}

#[cfg(unix)]
fn crash(status: ExitStatus) -> Option<&'static str> {
    use rustix::process::Signal;
    // A shell script passes on its program's signal as this plus the signal's number.
    const SIGNAL_IN_SHELL: i32 = 128;
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    match Signal::from_named_raw(signal.or(status.code().map(|code| code - SIGNAL_IN_SHELL))?)? {
        Signal::SEGV => Some("a segmentation fault, SIGSEGV"),
        Signal::BUS => Some("a bus error, SIGBUS"),
        Signal::ABORT => Some("an abort, SIGABRT"),
        Signal::FPE => Some("an arithmetic fault such as a division by zero, SIGFPE"),
        Signal::XFSZ => Some("a file that grew too large, SIGXFSZ"),
        Signal::KILL => Some("killed, SIGKILL, perhaps because it ran out of memory"),
        _ => None,
    }
}

#[cfg(not(unix))]
fn crash(status: ExitStatus) -> Option<&'static str> {
    const ACCESS_VIOLATION: u32 = 0xC000_0005;
    (status.code()? as u32 == ACCESS_VIOLATION).then_some("a segmentation fault")
}
