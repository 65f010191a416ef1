//! Very many partitions that are tiny.
//!
//! A query that does not prune them loads every one from the metastore, and reads a small file or more in each.
//!
//! Fix: none in one statement. Partition by a coarser key, or drop old partitions.

use super::finding::affected;
use super::subject::Subject;
use super::{Observation, Severity};
use crate::base::number::{counted, size};

pub fn check(subject: &Subject) -> Option<Observation> {
    let (selection, limits) = (subject.selection, subject.thresholds);
    if !selection.table.is_partitioned() || (selection.parts.len() as i64) < limits.many_partitions {
        return None;
    }
    let parts = subject.parts(|part| part.stats.total_bytes.known().is_some());
    let mean = selection
        .totals()
        .total_bytes?
        .checked_div(parts.len() as i64)
        .filter(|&mean| mean < limits.tiny_partition_bytes)?;
    let message = |_: &str| {
        format!("The table has {} with a mean size of {}.", counted(selection.parts.len(), "partition"), size(mean))
    };
    let found = Observation { ignores_bytes: true, ..affected(subject, &parts, Severity::Warning, message)? };
    Some(found.remedy("Partition by a coarser key, or drop old partitions."))
}
