//! Locking that outlasts a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// For a value that is whole between any two steps, so that another thread's panic cannot have spoilt it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
