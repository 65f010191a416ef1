//! The table that a rule looks at, and the questions that several rules ask of it.

use super::thresholds::Thresholds;
use crate::catalog::{FileFormat, Part, RowState, Selection};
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

impl Subject<'_> {
    pub(super) fn parts(&self, keep: impl Fn(&Part) -> bool) -> Vec<&Part> {
        self.selection.parts_read().iter().filter(|part| keep(part)).collect()
    }

    /// Whether a file size of 0 may be on record whatever the table holds, and even after ANALYZE.
    pub(super) fn may_record_no_files(&self) -> bool {
        !self.selection.table.is_partitioned() && !self.tuning.release.measures_given_locations()
    }

    /// A test of whether a part may hold data that Hive has no row count or raw size for.
    pub(super) fn lacks_stats(&self) -> impl Fn(&Part) -> bool {
        // Where some part has rows beside a file size of 0, that size proves no part empty.
        let is_sizeless = |part: &Part| part.stats.total_bytes.known() == Some(0);
        let trusts_zero = !self.selection.parts_in(RowState::Counted).any(is_sizeless);
        let is_unmeasured = self.selection.table.is_external() && self.may_record_no_files();
        let wants_raw_size = can_measure_raw_size(self);
        move |part| match part.row_state() {
            RowState::Unknown if is_unmeasured && part.listing().is_none() => true,
            RowState::Unknown => part.file_bytes() != Some(0) || !trusts_zero,
            RowState::Counted => part.stats.raw_bytes.positive().is_none() && wants_raw_size,
            RowState::ZeroWithData | RowState::Empty => false,
        }
    }
}

/// Hive never records a raw size for Avro or JSON, nor reliably for a transactional table.
pub(super) fn can_measure_raw_size(subject: &Subject) -> bool {
    let table = &subject.selection.table;
    let is_delimited = table.storage.serde.as_deref().is_some_and(|serde| serde.ends_with("LazySimpleSerDe"));
    !table.is_transactional() && (is_delimited || matches!(table.format(), FileFormat::Orc | FileFormat::Parquet))
}
