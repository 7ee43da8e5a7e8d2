//! Long work, without the interpreter's lock.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::refusal;

/// The engines' threads. A forked child has none of its parent's, so each process makes its own, and rayon's global
/// pool is never used. The interpreter's lock keeps a fork from coming while this one is held.
pub fn pool(_: Python<'_>) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut kept = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    match *kept {
        Some((process, pool)) if process == std::process::id() => Ok(pool),
        _ => Ok(kept
            .insert((
                std::process::id(),
                Box::leak(Box::new(ThreadPoolBuilder::new().build().map_err(refusal)?)),
            ))
            .1),
    }
}

/// Does `work` with the engines' threads.
pub fn pooled<T: Send>(py: Python<'_>, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    let pool = pool(py)?;
    py.detach(|| pool.install(work))
}

/// Does `work` on a thread of its own. Ctrl-C sets `stop`, which `work` must heed.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    stop: &AtomicBool,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            scope.spawn(move || drop(sender.send(work())));
            loop {
                match finished.recv_timeout(Duration::from_millis(50)) {
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals())
                            .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
                    }
                    ended => return ended.map_err(refusal),
                }
            }
        })
    })
}
