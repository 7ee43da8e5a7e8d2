//! Ctrl-C, a request to end and a hang-up, for commands that have something to finish first. Elsewhere they
//! simply end the program.
//!
//! A repeat means no more than the first. One stop is often delivered twice, to a process and to its group,
//! and every command that catches one stops within about a second.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Whether a command that catches stops is running.
static IS_WANTED: AtomicBool = AtomicBool::new(false);

/// What shells give to Ctrl-C.
pub const EXIT_CODE: u8 = 130;

/// Ends the program quietly, with [`EXIT_CODE`].
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// From now on, a stop is acknowledged and sets the returned flag.
pub fn catch() -> Result<Arc<AtomicBool>> {
    static IS_CAUGHT: AtomicBool = AtomicBool::new(false);
    IS_WANTED.store(true, Ordering::Relaxed);
    if IS_CAUGHT.swap(true, Ordering::Relaxed) {
        return Ok(STOP.clone());
    }
    on_stop(|| {
        if !IS_WANTED.load(Ordering::Relaxed) {
            std::process::exit(EXIT_CODE.into());
        }
        // Said before the flag is set, as the program may then end at any moment.
        if !is_stopped() {
            note!("Stopping.");
        }
        STOP.store(true, Ordering::Relaxed);
    })
    .context("cannot catch Ctrl-C")?;
    Ok(STOP.clone())
}

/// From now on, a stop ends the program again.
pub fn release() {
    IS_WANTED.store(false, Ordering::Relaxed);
}

/// The flag that a stop sets, if stops are caught.
pub fn flag() -> Arc<AtomicBool> {
    STOP.clone()
}

pub fn is_stopped() -> bool {
    STOP.load(Ordering::Relaxed)
}

/// Sleeps, but wakes soon after a stop.
pub fn sleep(duration: Duration) {
    let started = Instant::now();
    while !is_stopped() && started.elapsed() < duration {
        std::thread::sleep(duration.saturating_sub(started.elapsed()).min(Duration::from_millis(100)));
    }
}

pub fn check() -> Result<()> {
    if is_stopped() { Err(Interrupted.into()) } else { Ok(()) }
}

#[cfg(unix)]
fn on_stop(handler: fn()) -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let heeded = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler()))?;
    Ok(())
}

/// Whether whoever started us, such as `nohup`, wants the signal ignored.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe wrapper reads a signal's action without changing it")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only writes to that.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn on_stop(handler: fn()) -> Result<()> {
    Ok(ctrlc::set_handler(handler)?)
}
