//! Limits on the work for a notepad that somebody else has sent.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// How much one count of deals may hold in memory, and a way to stop. The default adds no limit to the notepad's own.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    most_steps: Option<usize>,
    stop: Arc<AtomicBool>,
}

/// Measured on the graphs of large tables.
const BYTES_PER_STEP: usize = 13;

impl Limits {
    /// A count that would take more than about so many `bytes` gives way to an estimate.
    pub fn of_memory(bytes: usize) -> Self {
        Self { most_steps: Some(bytes / BYTES_PER_STEP), stop: Arc::default() }
    }

    /// Soon ends all work under these limits, or a clone of them. What that work then gives is worthless.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether [`Self::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// What they leave of so many `steps`.
    pub(super) fn cap(&self, steps: usize) -> usize {
        if self.is_stopped() { 0 } else { self.most_steps.map_or(steps, |most| most.min(steps)) }
    }
}
