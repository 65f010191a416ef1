//! Columns have no statistics that are marked accurate, although the settings fetch them
//! (`hive.stats.fetch.column.stats`, on by default from 4.0).
//!
//! Hive 3.1 and 4.0 then invent widths, such as 184 bytes for every string, and ignore the raw size.
//!
//! Fix: `ANALYZE TABLE .. COMPUTE STATISTICS FOR COLUMNS`.

use super::action::Action;
use super::finding::affected;
use super::subject::Subject;
use super::{Observation, Repair, Severity};
use crate::base::Engine;
use crate::base::hashed::Set;
use crate::base::text::first_few;
use crate::catalog::{Part, RowState};

pub fn check(subject: &Subject) -> Option<Observation> {
    let (selection, tuning) = (subject.selection, subject.tuning);
    if !tuning.fetch_column_stats || tuning.engine == Engine::MapReduce {
        return None;
    }
    // Statistics that have lost their mark are still used, and `stale-stats` is the rule for those.
    let is_stored =
        |name: &str| selection.columns.as_ref().is_some_and(|it| !it.is_partial && it.columns.contains_key(name));
    // Where there is no mark to go by, a refusal to combine a column's statistics shows that it has some.
    let is_refused = |name: &str| {
        !tuning.release.marks_columns() && selection.columns.iter().flat_map(|it| &it.refused).any(|it| it == name)
    };
    let read: Option<Set<&str>> = subject.columns.map(|read| read.iter().map(String::as_str).collect());
    let is_read = |name: &str| read.as_ref().is_none_or(|read| read.contains(name));
    let unstored: Vec<&str> = selection
        .table
        .measurable_columns()
        .map(|column| column.name.as_str())
        .filter(|name| is_read(name) && !is_stored(name) && !is_refused(name))
        .collect();
    let lacks = |part: &Part, name: &str| !part.accuracy.columns.contains(name);
    let parts = subject.parts(|part| {
        part.row_state() != RowState::Empty
            && part.stats.total_bytes.known() != Some(0)
            && unstored.iter().any(|name| lacks(part, name))
    });
    let names: Vec<&str> = unstored.into_iter().filter(|name| parts.iter().any(|part| lacks(part, name))).collect();
    let harm =
        if tuning.release.invents_column_stats() { "Hive invents widths for them" } else { "Hive cannot size by them" };
    let message = |who: &str| match first_few(&names, 4) {
        names if tuning.release.marks_columns() => format!("{who} no statistics marked accurate for {names}. {harm}."),
        // No mark tells which partitions have them.
        names => format!("Statistics for {names} are missing, for all or part of the table. {harm}."),
    };
    Some(affected(subject, &parts, Severity::Warning, message)?.misleading(true).repaired_by(Repair::new(
        Action::AnalyzeColumns,
        subject,
        &parts,
    )))
}
