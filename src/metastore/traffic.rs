//! Paces and counts the calls of all connections to one metastore.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::base::lock;

/// What has been asked of a metastore so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub calls: usize,
    /// Summed over the connections, with the time to connect.
    pub waited: Duration,
}

pub struct Traffic {
    interval: Option<Duration>,
    state: Mutex<(Instant, Usage)>,
}

impl Traffic {
    pub fn new(calls_per_second: Option<f64>) -> Self {
        let interval = calls_per_second.map(|rate| Duration::from_secs_f64(1.0 / rate));
        Self { interval, state: Mutex::new((Instant::now(), Usage::default())) }
    }

    pub fn is_paced(&self) -> bool {
        self.interval.is_some()
    }

    /// Blocks until the next call may go.
    pub fn await_turn(&self) {
        let Some(interval) = self.interval else { return };
        let turn = {
            let next = &mut self.state().0;
            let turn = Instant::now().max(*next);
            *next = turn + interval;
            turn
        };
        std::thread::sleep(turn.saturating_duration_since(Instant::now()));
    }

    pub fn record(&self, calls: usize, waited: Duration) {
        let usage = &mut self.state().1;
        usage.calls += calls;
        usage.waited += waited;
    }

    pub fn usage(&self) -> Usage {
        self.state().1
    }

    fn state(&self) -> MutexGuard<'_, (Instant, Usage)> {
        lock(&self.state)
    }
}
