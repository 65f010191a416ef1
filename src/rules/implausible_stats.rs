//! Figures that cannot be right: a raw size of exactly rows x columns, which Hive before 4.0 records for Parquet; a
//! figure below -1; one so large that it has overflowed; or rows with no files.
//!
//! Hive uses them as they are. Rows x columns is one byte for each value, so a shuffle gets far too few reducers.
//!
//! Fix: `ANALYZE TABLE .. COMPUTE STATISTICS`. On 2.3, run it on MapReduce: the other engines record rows x columns
//! again. Before 2.3 every engine does, so analyze the columns and have Hive fetch their statistics.

use super::action::Action;
use super::finding::affected;
use super::subject::Subject;
use super::{Observation, Repair, Severity};
use crate::base::Engine;
use crate::catalog::{FileFormat, Part, Table};

/// No table holds an exabyte.
const LARGEST_PLAUSIBLE: i64 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    Negative,
    Overflowed,
    RowsByColumns,
    NoFiles,
    NoRows,
}

pub fn check(subject: &Subject) -> Option<Observation> {
    let parts = subject.parts(|part| flaw(part, subject).is_some());
    let flaw = flaw(parts.first()?, subject)?;
    // Column statistics take the place of the raw size, and gathering them again would bring the flaw back.
    let is_bypassed = flaw == Flaw::RowsByColumns
        && !subject.tuning.release.reads_parquet_footers()
        && subject.tuning.engine != Engine::MapReduce
        && subject.tuning.fetch_column_stats
        && has_column_stats(subject, &parts);
    if is_bypassed {
        return None;
    }
    let words = match flaw {
        Flaw::Negative => "a negative figure",
        Flaw::Overflowed => "a figure so large that it has overflowed",
        Flaw::RowsByColumns => "a raw size of exactly rows x columns, as if each value took one byte",
        Flaw::NoFiles => "rows on record but a file size of 0",
        Flaw::NoRows => "a raw size but 0 rows",
    };
    let found = affected(subject, &parts, Severity::Error, |who| format!("{who} {words}."))?;
    Some(found.misleading(flaw != Flaw::NoFiles).repaired_by(Repair::new(Action::Analyze, subject, &parts)))
}

fn has_column_stats(subject: &Subject, parts: &[&Part]) -> bool {
    match subject.tuning.release.marks_columns() {
        true => parts.iter().all(|part| !part.accuracy.columns.is_empty()),
        false => subject.selection.columns.as_ref().is_some_and(|it| !it.is_partial && !it.columns.is_empty()),
    }
}

pub(super) fn is_rows_by_columns(part: &Part, table: &Table) -> bool {
    let values = part.stats.rows.positive().and_then(|rows| rows.checked_mul(table.columns.len() as i64));
    values.is_some() && part.stats.raw_bytes.positive() == values
}

fn flaw(part: &Part, subject: &Subject) -> Option<Flaw> {
    let (table, stats) = (&subject.selection.table, part.stats);
    let stored = || {
        [stats.rows, stats.raw_bytes, stats.total_bytes, stats.files].into_iter().filter_map(|figure| figure.stored())
    };
    let records_no_files = stats.total_bytes.known() == Some(0) && !subject.may_record_no_files();
    let has_no_files = part.listing().map_or(records_no_files, |listing| listing.bytes == 0);
    if stored().any(|figure| figure < -1) {
        Some(Flaw::Negative)
    } else if stored().any(|figure| figure >= LARGEST_PLAUSIBLE) {
        Some(Flaw::Overflowed)
    } else if table.format() == FileFormat::Parquet && is_rows_by_columns(part, table) {
        Some(Flaw::RowsByColumns)
    } else if stats.rows.positive().is_some() && has_no_files {
        Some(Flaw::NoFiles)
    } else {
        (stats.rows.known() == Some(0) && stats.raw_bytes.positive().is_some()).then_some(Flaw::NoRows)
    }
}
