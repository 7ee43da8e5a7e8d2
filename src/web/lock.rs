//! Locks that outlast a panic, so that one failed request does not fail all later ones.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
