//! The connections to a catalog. However many threads ask, no more are opened than the user allows.

use std::sync::{Condvar, Mutex, PoisonError};

use super::link::Link;
use crate::base::lock;

pub struct Pool {
    /// The last is the one that was used last, so work that comes in turn stays on one connection.
    idle: Mutex<Vec<Box<dyn Link>>>,
    returned: Condvar,
    pub size: usize,
}

/// Gives the link back, also in a panic.
struct Loan<'a>(&'a Pool, Option<Box<dyn Link>>);

impl Pool {
    /// A link connects when it is first used.
    pub fn new(size: usize, link: impl Fn() -> Box<dyn Link>) -> Self {
        let size = size.max(1);
        Self { idle: Mutex::new((0..size).map(|_| link()).collect()), returned: Condvar::new(), size }
    }

    /// Waits for a link if all are in use.
    pub fn with<T>(&self, work: impl FnOnce(&mut dyn Link) -> T) -> T {
        let idle = self.returned.wait_while(lock(&self.idle), |idle| idle.is_empty());
        let mut loan = Loan(self, idle.unwrap_or_else(PoisonError::into_inner).pop());
        work(loan.1.as_deref_mut().expect("there was an idle link"))
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        lock(&self.0.idle).extend(self.1.take());
        self.0.returned.notify_one();
    }
}
