//! Counts the work of a search, so that the next step can go where it is cheapest.
//!
//! The unit is about the work of sorting one code by its reply. A clock would differ from run to run, and WebAssembly has none.

use std::cell::Cell;

thread_local! {
    static SPENT: Cell<u64> = const { Cell::new(0) };
}

pub(super) fn spend(effort: u64) {
    SPENT.set(SPENT.get() + effort);
}

/// What `work` spends on this thread. Whoever asks must [`spend`] it, so that it counts for the search that it is part of.
pub(super) fn taken_by(work: impl FnOnce()) -> u64 {
    let before = SPENT.get();
    work();
    SPENT.replace(before) - before
}
