//! What the user asks of the advice.

use crate::paste::Run;

/// What the user asks of the advice.
#[derive(Clone, Copy, Debug)]
pub struct Aims {
    pub target: i64,
    pub slots: Option<i32>,
}

impl Default for Aims {
    fn default() -> Self {
        Self { target: crate::advice::DEFAULT_TARGET, slots: None }
    }
}

/// What the user asks of `advise`, and what they know of real runs.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub aims: Aims,
    /// One for each statement that runs a job, in order.
    pub runs: Vec<Run>,
    /// Real bytes for a named stage, or else for the largest shuffle.
    pub shuffle_sizes: Vec<(Option<String>, i64)>,
}
