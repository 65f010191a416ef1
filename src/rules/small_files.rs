//! Many files far smaller than a block, and several times as many as the partitions and buckets need.
//!
//! Each costs NameNode memory, a listing entry and an open for every query.
//!
//! Fix: `ALTER TABLE .. CONCATENATE` for a managed ORC table without buckets, from Hive 3.1. Rewrite any other, with
//! the writer's merge switch on (`hive.merge.tezfiles`, `mapredfiles` or `sparkfiles`). For Iceberg,
//! `OPTIMIZE TABLE .. REWRITE DATA` from Hive 4.0, or its `rewrite_data_files` from Spark.

use super::action::Action;
use super::finding::affected;
use super::subject::Subject;
use super::{Observation, Repair, Severity};
use crate::base::number::{counted, size};
use crate::catalog::{FileFormat, Part};

pub fn check(subject: &Subject) -> Option<Observation> {
    let (table, limits) = (&subject.selection.table, subject.thresholds);
    let merged = subject.selection.partitions().filter(|_| subject.selection.is_summed()).unwrap_or(1).max(1);
    let needed = i64::from(table.storage.buckets.unwrap_or(1)).saturating_mul(merged as i64).min(i64::MAX / 2);
    let figures = |part: &Part| part.stats.files.positive().zip(part.stats.total_bytes.positive());
    let parts = subject.parts(|part| {
        figures(part).is_some_and(|(files, bytes)| files > 2 * needed && bytes / files < limits.small_file_bytes)
    });
    let (files, bytes) = parts
        .iter()
        .filter_map(|part| figures(part))
        .reduce(|a, b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1)))?;
    // The many files of a transactional table are for `needs-compaction`.
    if files < limits.small_file_count || table.is_transactional() {
        return None;
    }
    let badness = if files / 10 >= limits.small_file_count { Severity::Warning } else { Severity::Info };
    let message = |who: &str| format!("{who} {} with a mean size of {}.", counted(files, "file"), size(bytes / files));
    let found = Observation { ignores_bytes: true, ..affected(subject, &parts, badness, message)? };
    if let Some(lake) = &subject.selection.lake {
        // A summary does not tell how many files the partitions need.
        let is_proven = lake.unread.is_none() || !table.parameters.contains_key("default-partition-spec");
        return is_proven.then(|| found.repaired_by_iceberg(Action::RewriteData, subject));
    }
    if table.format() == FileFormat::Orc && table.storage.buckets.is_none() && !subject.selection.is_summed() {
        return Some(found.repaired_by(Repair::new(Action::Concatenate, subject, &parts)));
    }
    Some(found.remedy("Rewrite the data with the merge switch of its writer on, such as hive.merge.tezfiles=true."))
}
