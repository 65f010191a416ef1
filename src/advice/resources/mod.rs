//! Advice on everything but the reducer counts. Each item needs a reason in the plan, the statistics or the settings.

mod cures;
mod hash_tables;
mod joins;
mod memory;
pub mod other_cures;
mod shuffles;
mod spark;
mod splits;
mod windows;
mod writes;

pub use cures::cure;
pub use joins::{SKEW_JOIN, hash_tables_too_large};
pub use shuffles::{PARALLEL, START_FRACTIONS};
pub use writes::{are_files_chosen, change_of_files, floods, has_misfit_writer};

use super::{Forecast, Goal, Outcome, Remark};
use crate::settings::{Settings, Tuning};

#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub forecast: &'a Forecast,
    /// For each stage.
    pub outcomes: &'a [Option<Outcome>],
    pub settings: &'a Settings,
    pub tuning: &'a Tuning,
    pub goal: Goal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub key: &'static str,
    pub value: String,
    pub why: String,
    /// Whether it keeps a limit, and so may take the place of an earlier change of the same key.
    pub is_final: bool,
    /// Whether its very purpose is to change the files that a write leaves.
    pub is_about_files: bool,
}

/// Changes that stand or fall together.
pub struct Proposal {
    pub changes: Vec<Change>,
    /// Whether the job is likely to fail without them.
    pub is_cure: bool,
}

impl Change {
    pub fn new(key: &'static str, value: impl ToString, why: impl Into<String>) -> Self {
        Self { key, value: value.to_string(), why: why.into(), is_final: false, is_about_files: false }
    }
}

impl Proposal {
    fn of(changes: impl IntoIterator<Item = Change>) -> Self {
        Self { changes: changes.into_iter().collect(), is_cure: false }
    }

    pub fn cure(changes: impl IntoIterator<Item = Change>) -> Self {
        Self { is_cure: true, ..Self::of(changes) }
    }
}

/// Memory comes first, since the others take it as given.
pub fn proposals(case: &Case) -> Vec<Proposal> {
    let for_any = [memory::proposals as fn(&Case) -> _, splits::proposals, spark::proposals];
    let for_statements =
        [shuffles::proposals, joins::proposals, windows::proposals].into_iter().filter(|_| !case.goal.is_for_table);
    for_any.into_iter().chain(for_statements).flat_map(|proposals| proposals(case)).collect()
}

/// What depends on the number of reducers, and so waits until that is settled.
pub fn last_proposals(case: &Case) -> Vec<Proposal> {
    writes::proposals(case)
}

pub fn remarks(case: &Case) -> Vec<Remark> {
    [joins::remarks, writes::remarks, shuffles::remarks, splits::remarks].into_iter().flat_map(|it| it(case)).collect()
}

#[cfg(test)]
mod tests;
