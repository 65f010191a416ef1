//! The connections to a metastore. However many threads ask, no more are opened than the user allows.

use std::sync::{Arc, Condvar, Mutex, PoisonError};

use crate::base::lock;
use crate::metastore::{Client, Server};

pub struct Pool {
    /// The last is the one that was used last, so work that comes in turn stays on one connection.
    idle: Mutex<Vec<Client>>,
    returned: Condvar,
}

/// Gives the client back, also in a panic.
struct Loan<'a>(&'a Pool, Option<Client>);

impl Pool {
    /// A client connects when it is first used.
    pub fn new(server: &Arc<Server>) -> Self {
        let idle = (0..server.options.connections.max(1)).map(|_| Client::new(server.clone())).collect();
        Self { idle: Mutex::new(idle), returned: Condvar::new() }
    }

    /// Waits for a client if all are in use.
    pub fn with<T>(&self, work: impl FnOnce(&mut Client) -> T) -> T {
        let idle = self.returned.wait_while(lock(&self.idle), |idle| idle.is_empty());
        let mut loan = Loan(self, idle.unwrap_or_else(PoisonError::into_inner).pop());
        work(loan.1.as_mut().expect("there was an idle client"))
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        lock(&self.0.idle).extend(self.1.take());
        self.0.returned.notify_one();
    }
}
