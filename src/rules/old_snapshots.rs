//! An Iceberg table keeps a pile of snapshots.
//!
//! Each holds on to files that have since been replaced, and is listed in the metadata that every query and every
//! write reads. Nothing expires them unless it is told to.
//!
//! Fix: `ALTER TABLE .. EXECUTE EXPIRE_SNAPSHOTS` from Hive 4.0, or Iceberg's `expire_snapshots` from Spark. That
//! discards history, so it is given as a comment.

use super::action::Action;
use super::finding::of_table;
use super::subject::Subject;
use super::{Observation, Severity};
use crate::base::number::counted;

pub fn check(subject: &Subject) -> Option<Observation> {
    let limit = subject.thresholds.snapshot_count;
    let snapshots = subject.selection.lake.as_ref()?.snapshots.filter(|&count| count >= limit)?;
    let badness = if snapshots / 10 >= limit { Severity::Warning } else { Severity::Info };
    let found = of_table(subject, badness, format!("The table keeps {}.", counted(snapshots, "snapshot")));
    Some(found.repaired_by_iceberg(Action::ExpireSnapshots, subject))
}
