//! No part of the table has a row count and a raw size.
//!
//! Hive then multiplies the file size by `hive.stats.deserialization.factor`, whatever the format, and guesses the
//! rows from that. With no file size either, it lists the files while it compiles each query.
//!
//! Fix: `ANALYZE TABLE .. COMPUTE STATISTICS`, with `NOSCAN` for ORC, and for Parquet from 3.1.

use super::action::Action;
use super::finding::affected;
use super::subject::Subject;
use super::{Observation, Repair, Severity};
use crate::catalog::RowState;

pub fn check(subject: &Subject) -> Option<Observation> {
    let lacks_stats = subject.lacks_stats();
    let parts = subject.parts(&lacks_stats);
    if subject.selection.parts_in(RowState::Counted).any(|part| !lacks_stats(part)) {
        return None;
    }
    let (lacking, fallback) = match parts.first()? {
        part if part.row_state() == RowState::Counted => ("no raw size", "guesses it from the file size"),
        part if part.stats.total_bytes.known().is_some() => {
            ("no row count or raw size", "guesses both from the file size")
        }
        _ => ("no row count, raw size or file size", "lists the files for every query"),
    };
    let found = affected(subject, &parts, Severity::Warning, |who| format!("{who} {lacking}, so Hive {fallback}."))?;
    Some(found.misleading(true).repaired_by(Repair::new(Action::Analyze, subject, &parts)))
}
