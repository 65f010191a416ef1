//! An Iceberg table has a pile of delete files: at least one for each ten data files, or so many deletes that they
//! come to three tenths of its rows.
//!
//! Every query reads the deleted rows and the delete files, and then holds the one against the other.
//!
//! Fix: `OPTIMIZE TABLE .. REWRITE DATA` from Hive 4.0, or Iceberg's `rewrite_data_files` from Spark.

use super::action::Action;
use super::finding::of_table;
use super::subject::Subject;
use super::{Observation, Severity};
use crate::base::number::counted;

pub fn check(subject: &Subject) -> Option<Observation> {
    let (deletes, totals) = (subject.selection.lake.as_ref()?.deletes?, subject.selection.totals());
    let (files, limit) = (totals.files?, subject.thresholds.delete_file_count);
    let deleted = deletes.by_position.saturating_add(deletes.by_equality);
    let rows = totals.rows.map(|live| live.saturating_add(deletes.by_position));
    let is_much = rows.is_some_and(|rows| deleted as f64 >= 0.3 * rows as f64);
    if deletes.files < limit.max(1) || deletes.files < files / 10 && !is_much {
        return None;
    }
    let badness = if deletes.files / 10 >= limit { Severity::Warning } else { Severity::Info };
    let message = format!(
        "Beside {}, a query reads {} with {}.",
        counted(files, "data file"),
        counted(deletes.files, "delete file"),
        counted(deleted, "delete")
    );
    Some(of_table(subject, badness, message).repaired_by_iceberg(Action::RewriteData, subject))
}
