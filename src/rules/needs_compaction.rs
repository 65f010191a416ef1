//! A transactional table has many more files than buckets.
//!
//! Each write leaves a delta, and every read merges them all. Hive's compactor should keep their number low; if it
//! has not, check `SHOW COMPACTIONS` and `hive.compactor.initiator.on`. Where Hive 4.0 has recorded no files,
//! `--check-files` counts them.
//!
//! Fix: `ALTER TABLE .. COMPACT 'major'`, which only queues the work. Once it is done, `ANALYZE` counts the files
//! again. Hive 2.3 counts the old deltas until its cleaner has removed them.

use super::action::Action;
use super::finding::affected;
use super::subject::Subject;
use super::{Observation, Repair, Severity};
use crate::base::number::counted;
use crate::catalog::Part;

pub fn check(subject: &Subject) -> Option<Observation> {
    let table = &subject.selection.table;
    let buckets = i64::from(table.storage.buckets.unwrap_or(1));
    // A compacted part has a file for each reducer that wrote it, so large files are no sign of deltas.
    let parts = subject.parts(|part| {
        let files = files_of(part).unwrap_or(0);
        let is_small = part
            .stats
            .total_bytes
            .known()
            .is_none_or(|bytes| bytes / files.max(1) < subject.thresholds.small_file_bytes);
        table.is_transactional()
            && !subject.selection.is_summed()
            && is_small
            && files > buckets.saturating_mul(subject.thresholds.files_per_bucket)
    });
    let most = parts.iter().filter_map(|part| files_of(part)).max()?;
    let message = |who: &str| format!("{who} up to {} for {}.", counted(most, "file"), counted(buckets, "bucket"));
    let found = Observation { ignores_bytes: true, ..affected(subject, &parts, Severity::Warning, message)? };
    Some(found.repaired_by(Repair::new(Action::Compact, subject, &parts)))
}

fn files_of(part: &Part) -> Option<i64> {
    part.stats.files.positive().or(part.listing().map(|it| it.files))
}
