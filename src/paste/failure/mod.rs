//! What a log says of a run that died or hangs.

mod hangs;
mod kinds;
mod limits;
mod memory;
mod search;

pub use kinds::{Cause, Failure, Process, Usage};

/// The first failure of each cause in the log of one run, which begins at `first_line`.
pub fn read(log: &str, first_line: usize) -> Vec<Failure> {
    // A terminal wraps these long lines at any blank. Offsets stay as they are.
    let flat = log.to_ascii_lowercase().replace(['\n', '\r', '\t'], " ");
    let mut found = [memory::read(&flat), limits::read(&flat), hangs::read(log)].concat();
    // Whatever ends a job ends its other tasks too.
    let is_effect = |it: &Failure| matches!(it.cause, Cause::Stopped | Cause::Exited);
    if !found.iter().all(|(_, it)| is_effect(it)) {
        found.retain(|(_, it)| !is_effect(it));
    }
    let line = |at: usize| first_line + log[..at].matches('\n').count();
    found.into_iter().map(|(at, failure)| Failure { line: line(at), ..failure }).collect()
}
