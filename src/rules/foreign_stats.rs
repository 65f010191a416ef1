//! Spark, Impala or a Glue crawler has counted the rows, and Hive has not.
//!
//! Those engines keep their figures under their own keys, or for the table as a whole. Hive does not read them, so a
//! table that looks analyzed elsewhere has no statistics here.
//!
//! Fix: run `ANALYZE TABLE .. COMPUTE STATISTICS` in Hive.

use super::action::Action;
use super::finding::affected;
use super::subject::Subject;
use super::{Observation, Repair, Severity};
use crate::catalog::{Figure, ForeignStats, Part, RowState, keys};

pub fn check(subject: &Subject) -> Option<Observation> {
    let table = &subject.selection.table;
    let figure = |key: &str| table.parameters.get(key).map_or(Figure::ABSENT, |text| Figure::parse(text));
    let by_impala =
        table.parameters.contains_key("impala.lastComputeStatsTime") && figure(keys::ROWS).positive().is_some();
    let of_table = ForeignStats::find(figure).map(|found| found.writer).or(by_impala.then_some("Impala"));
    let writer = |part: &Part| part.foreign.as_ref().map(|found| found.writer).or(of_table);
    let is_uncounted = |part: &Part| match part.row_state() {
        RowState::Counted => subject.selection.is_summed() && by_impala,
        // No ANALYZE can find rows where a listing has found no data.
        RowState::Empty if part.listing().is_some() => false,
        RowState::Empty => part.foreign.as_ref().is_some_and(|found| found.rows.positive().is_some()),
        RowState::Unknown | RowState::ZeroWithData => true,
    };
    let parts = subject.parts(|part| is_uncounted(part) && writer(part).is_some());
    let writer = writer(parts.first()?)?;
    let found = affected(subject, &parts, Severity::Warning, |who| {
        format!("{who} figures only from {writer}, which Hive does not read.")
    })?;
    Some(found.repaired_by(Repair::new(Action::Analyze, subject, &parts)))
}
