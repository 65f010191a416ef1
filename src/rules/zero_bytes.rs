//! Partitions record 0 bytes and no files, and their directories were not listed. `ADD PARTITION` leaves this on a
//! directory that holds files, and marks it accurate. So do files that arrive after their partition.
//!
//! The metastore cannot tell these from empty partitions. So the rule speaks only if all partitions are like this, or
//! most and more than 3, or the last 8 by name, and it is `info` for a managed table. `audit --check-files` settles it:
//! partitions that hold data are then `zero-rows`, and empty ones no finding.
//!
//! Fix: `ANALYZE TABLE .. PARTITION (..) COMPUTE STATISTICS`, after each load.

use super::action::Action;
use super::finding::affected;
use super::subject::Subject;
use super::{Observation, Repair, Severity};
use crate::catalog::{Coverage, Part};

/// This many empty partitions are no sign of anything.
const FEW: usize = 3;
/// More than a week of days without data, up to the newest.
const LONG_RUN: usize = 8;

pub fn check(subject: &Subject) -> Option<Observation> {
    let selection = subject.selection;
    let table = &selection.table;
    // A table that was just made may have one partition, waiting for its data. Only Hive writes a transactional one.
    let is_new = selection.coverage == Coverage::Whole && selection.partition_count <= 1;
    if !table.is_partitioned() || is_new || table.is_transactional() {
        return None;
    }
    let parts = subject.parts(records_nothing);
    let is_all = parts.len() == selection.parts.len();
    let is_most = parts.len() > FEW && parts.len() * 2 > selection.parts.len();
    let latest = selection.parts.iter().rev().take_while(|part| records_nothing(part)).count();
    if !(is_all || is_most || latest >= LONG_RUN) {
        return None;
    }
    let badness = if table.is_external() { Severity::Warning } else { Severity::Info };
    let message = |who: &str| {
        format!(
            "{who} 0 bytes on record, as ADD PARTITION leaves even where there are files. \
             `audit --check-files` shows whether there are."
        )
    };
    let found = affected(subject, &parts, badness, message)?;
    Some(found.misleading(true).repaired_by(Repair::new(Action::Analyze, subject, &parts)))
}

fn records_nothing(part: &Part) -> bool {
    let stats = part.stats;
    stats.total_bytes.known() == Some(0)
        && [stats.rows, stats.raw_bytes, stats.files].iter().all(|figure| figure.positive().is_none())
        && part.listing().is_none()
}
