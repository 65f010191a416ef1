//! The row count is 0 beside files that hold data. `LOAD DATA`, Spark, and `ANALYZE .. NOSCAN` on text all leave this.
//!
//! Hive 3.1 and 4.0 believe it of a table without partitions, and round it up to 1 row. Where column statistics are
//! fetched, as they are on a stock 4.0, every shuffle of the table then gets one reducer.
//!
//! Fix: `ANALYZE TABLE .. COMPUTE STATISTICS`.

use super::action::Action;
use super::finding::affected;
use super::subject::Subject;
use super::{Observation, Repair, Severity};
use crate::base::number::size;
use crate::catalog::RowState;

pub fn check(subject: &Subject) -> Option<Observation> {
    let parts = subject.parts(|part| part.row_state() == RowState::ZeroWithData);
    let bytes = size(parts.iter().filter_map(|part| part.file_bytes()).fold(0, i64::saturating_add));
    let is_believed = !subject.selection.table.is_partitioned() && subject.tuning.release.believes_zero_rows();
    let harm = match is_believed && subject.tuning.fetch_column_stats {
        true => "Hive takes that for 1 row, and plans 1 reducer",
        false => "Hive has to guess the size from the files",
    };
    let found = affected(subject, &parts, Severity::Error, |who| {
        format!("{who} 0 rows on record beside {bytes} of files. {harm}.")
    })?;
    Some(found.misleading(true).repaired_by(Repair::new(Action::Analyze, subject, &parts)))
}
