//! The audit's rules, one to a file. The comment that opens a rule's file is its page in `docs/rules.md`.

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
mod table_repair;
mod thresholds;
mod uneven_partitions;
mod zero_bytes;
mod zero_rows;

pub use finding::{Finding, Severity};
use finding::{Observation, affected, of_table};
pub use merge::one_per_repair;
pub use reads::{on_answer_from_stats, on_reads};
use repair::Action;
pub use repair::Repair;
pub use table_repair::TableRepair;
pub use thresholds::Thresholds;

use crate::catalog::{Coverage, LakeFormat, Part, RowState, Selection, TableKind};
use crate::plan::Reduce;
use crate::settings::Tuning;

/// What a rule looks at.
pub struct Subject<'a> {
    pub selection: &'a Selection,
    pub tuning: &'a Tuning,
    pub thresholds: &'a Thresholds,
    pub full_scan: Option<Shuffle<'a>>,
    /// The columns that a query reads. None for all.
    pub columns: Option<&'a [String]>,
}

/// A shuffle of all that a job is likely to read: the whole selection, or its usual period.
#[derive(Clone, Copy)]
pub struct Shuffle<'a> {
    pub reduce: &'a Reduce,
    pub likely_bytes: Option<i64>,
    pub period: Option<&'a str>,
}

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

impl Subject<'_> {
    fn parts(&self, keep: impl Fn(&Part) -> bool) -> Vec<&Part> {
        self.selection.parts_read().iter().filter(|part| keep(part)).collect()
    }

    /// Whether a file size of 0 may be on record whatever the table holds, and even after ANALYZE.
    fn may_record_no_files(&self) -> bool {
        !self.selection.table.is_partitioned() && !self.tuning.release.measures_given_locations()
    }

    /// A test of whether a part may hold data that Hive has no row count or raw size for.
    fn lacks_stats(&self) -> impl Fn(&Part) -> bool {
        // Where some part has rows beside a file size of 0, that size proves no part empty.
        let is_sizeless = |part: &Part| part.stats.total_bytes.known() == Some(0);
        let trusts_zero = !self.selection.parts_in(RowState::Counted).any(is_sizeless);
        let is_unmeasured = self.selection.table.is_external() && self.may_record_no_files();
        let wants_raw_size = repair::can_measure_raw_size(self);
        move |part| match part.row_state() {
            RowState::Unknown if is_unmeasured && part.listing().is_none() => true,
            RowState::Unknown => part.file_bytes() != Some(0) || !trusts_zero,
            RowState::Counted => part.stats.raw_bytes.positive().is_none() && wants_raw_size,
            RowState::ZeroWithData | RowState::Empty => false,
        }
    }
}

#[cfg(test)]
mod tests;
