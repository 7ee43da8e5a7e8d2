//! Ctrl-C for commands that have something to finish first. Elsewhere it simply ends the program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};

static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// What shells give to Ctrl-C.
pub const EXIT_CODE: u8 = 130;

/// Ends the program quietly, with [`EXIT_CODE`].
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// From now on, Ctrl-C sets the returned flag.
pub fn catch() -> Result<Arc<AtomicBool>> {
    handle(|| STOP.store(true, Ordering::Relaxed))
}

/// As [`catch`], but a second Ctrl-C ends the program, for work that is slow to look at the flag.
pub fn catch_first() -> Result<Arc<AtomicBool>> {
    handle(|| {
        if STOP.swap(true, Ordering::Relaxed) {
            std::process::exit(EXIT_CODE.into());
        }
    })
}

fn handle(handler: fn()) -> Result<Arc<AtomicBool>> {
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")?;
    Ok(STOP.clone())
}

pub fn check() -> Result<()> {
    if STOP.load(Ordering::Relaxed) { Err(Interrupted.into()) } else { Ok(()) }
}
