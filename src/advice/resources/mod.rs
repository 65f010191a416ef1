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

use super::Remark;
use super::case::Case;
use super::change::Proposal;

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
