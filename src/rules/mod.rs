//! The audit's rules, one to a file. The comment that opens a rule's file is its page in `docs/rules.md`.

mod action;
mod delete_files;
mod finding;
mod foreign_stats;
mod huge_files;
mod iceberg;
mod implausible_stats;
mod lake_stats;
mod many_partitions;
mod merge;
mod missing_column_stats;
mod missing_stats;
mod needs_compaction;
mod old_snapshots;
mod partial_stats;
mod reads;
mod reducer_cap;
mod repair;
mod safety;
mod small_files;
mod stale_stats;
mod subject;
mod table_repair;
mod thresholds;
mod uneven_partitions;
mod zero_bytes;
mod zero_rows;

pub use finding::{Finding, Severity};
pub use merge::one_per_repair;
pub use reads::{on_answer_from_stats, on_reads};
pub use repair::Repair;
pub use subject::{Shuffle, Subject};
pub use table_repair::TableRepair;
pub use thresholds::Thresholds;

use crate::catalog::{Coverage, LakeFormat, TableKind};
use finding::Observation;

pub struct Rule {
    /// A published code never changes its meaning.
    pub code: &'static str,
    /// Whether it judges statistics, as opposed to files and partitions.
    pub judges_stats: bool,
    /// The tables that it has a say on.
    kinds: &'static [TableKind],
    check: fn(&Subject) -> Option<Observation>,
}

const FILES: TableKind = TableKind::Files;
const ICEBERG: TableKind = TableKind::Lake(LakeFormat::Iceberg);
const HUDI: TableKind = TableKind::Lake(LakeFormat::Hudi);
const DELTA: TableKind = TableKind::Lake(LakeFormat::Delta);

pub const RULES: &[Rule] = &[
    Rule { code: "zero-rows", judges_stats: true, kinds: &[FILES], check: zero_rows::check },
    Rule { code: "zero-bytes", judges_stats: true, kinds: &[FILES], check: zero_bytes::check },
    Rule { code: "missing-stats", judges_stats: true, kinds: &[FILES], check: missing_stats::check },
    Rule { code: "partial-stats", judges_stats: true, kinds: &[FILES], check: partial_stats::check },
    Rule { code: "implausible-stats", judges_stats: true, kinds: &[FILES], check: implausible_stats::check },
    Rule { code: "foreign-stats", judges_stats: true, kinds: &[FILES], check: foreign_stats::check },
    Rule { code: "stale-stats", judges_stats: true, kinds: &[FILES], check: stale_stats::check },
    Rule { code: "missing-column-stats", judges_stats: true, kinds: &[FILES], check: missing_column_stats::check },
    Rule { code: "small-files", judges_stats: false, kinds: &[FILES, ICEBERG], check: small_files::check },
    Rule { code: "huge-files", judges_stats: false, kinds: &[FILES], check: huge_files::check },
    Rule { code: "uneven-partitions", judges_stats: false, kinds: &[FILES], check: uneven_partitions::check },
    Rule { code: "many-partitions", judges_stats: false, kinds: &[FILES], check: many_partitions::check },
    Rule { code: "reducer-cap", judges_stats: false, kinds: &[FILES], check: reducer_cap::check },
    Rule { code: "needs-compaction", judges_stats: false, kinds: &[FILES], check: needs_compaction::check },
    Rule { code: "delete-files", judges_stats: false, kinds: &[ICEBERG], check: delete_files::check },
    Rule { code: "old-snapshots", judges_stats: false, kinds: &[ICEBERG], check: old_snapshots::check },
    Rule { code: "lake-stats", judges_stats: true, kinds: &[HUDI, DELTA], check: lake_stats::check },
];

impl Rule {
    pub fn apply(&self, subject: &Subject) -> Option<Finding> {
        let is_shown = match subject.selection.coverage {
            Coverage::Hidden => !self.judges_stats,
            Coverage::TableLevel => !self.judges_stats || self.code == "foreign-stats",
            _ => true,
        };
        let is_judged = is_shown && self.kinds.contains(&subject.selection.table.kind());
        is_judged.then(|| (self.check)(subject))??.into_finding(self.code, subject)
    }
}

#[cfg(test)]
mod tests;
