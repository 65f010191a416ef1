//! The rows and bytes that Hive believes a scan gives (`StatsUtils.collectStatistics`).
//!
//! The size is `rawDataSize` if that is positive. If not, it is `totalSize`, or else the size of the files, times
//! `hive.stats.deserialization.factor`. Where column statistics are fetched, rows times widths replace all of that.

use super::scan_request::{Basis, ScanRequest};
use super::widths::{assumed_length, hidden_columns};
use super::{State, Stats, scan_columns};
use crate::base::Engine;
use crate::catalog::{Column, DataType, Part, Selection, keys};
use crate::settings::Tuning;

#[derive(Clone, Debug, PartialEq)]
pub struct Believed {
    /// None if Hive would list files whose size we cannot learn.
    pub stats: Option<Stats>,
    pub basis: Basis,
}

/// What MapReduce divides: the bytes in the locations, whatever the statistics say.
pub fn bytes_on_disk(selection: &Selection) -> (Option<i64>, Basis) {
    if selection.is_unforeseen() {
        return (None, Basis::Unforeseen);
    }
    let sum = selection.parts.iter().try_fold(0, |sum: i64, part| Some(sum.saturating_add(part.file_bytes()?)));
    let sum = sum.filter(|_| !is_doubtfully_empty(selection));
    let is_listed = selection.parts.iter().all(|part| part.listing().is_some());
    (
        sum,
        if sum.is_none() {
            Basis::Nothing
        } else if is_listed {
            Basis::Files
        } else {
            Basis::TotalSizeForFiles
        },
    )
}

/// A location is recorded with a size of 0 when it is made, and keeps that if files are then copied in.
fn is_doubtfully_empty(selection: &Selection) -> bool {
    let is_sizeless =
        |part: &Part| part.file_bytes().is_none_or(|bytes| bytes == 0) && part.stats.raw_bytes.positive().is_none();
    selection.parts.iter().all(is_sizeless)
        && selection.parts.iter().any(|part| part.listing().is_none() && !part.accuracy.basic)
}

/// For each part, the figures that its share of a whole scan's size comes from.
pub fn figures_used<'a>(selection: &'a Selection, tuning: &'a Tuning) -> impl Iterator<Item = &'static str> {
    let any_raw = selection.parts.iter().any(|part| part.stats.raw_bytes.positive().is_some());
    let any_total = selection.parts.iter().any(|part| part.stats.total_bytes.positive().is_some());
    let stands_alone = !selection.table.is_partitioned() || tuning.release.sizes_each_partition();
    let has_columns = selection.columns.as_ref().is_some_and(|it| !it.columns.is_empty() && it.refused.is_empty());
    let by_columns = tuning.fetch_column_stats
        && (has_columns || !selection.table.is_partitioned() && tuning.release.invents_column_stats());
    selection.parts.iter().map(move |part| {
        let [rows, raw, total] =
            [part.stats.rows, part.stats.raw_bytes, part.stats.total_bytes].map(|it| it.positive().is_some());
        let is_believed_zero = part.stats.rows.stored() == Some(0)
            && !selection.table.is_partitioned()
            && tuning.release.believes_zero_rows();
        match () {
            () if tuning.engine == Engine::MapReduce => "the files",
            () if by_columns && (rows || is_believed_zero) => keys::ROWS,
            () if raw && rows && tuning.fetch_column_stats && selection.table.is_partitioned() => {
                "rawDataSize and numRows"
            }
            () if raw => keys::RAW_BYTES,
            () if !stands_alone && (any_raw || any_total && !total) => {
                if rows {
                    keys::ROWS
                } else {
                    "nothing"
                }
            }
            () if total => keys::TOTAL_BYTES,
            () => "the files",
        }
    })
}

pub fn believed_scan(request: &ScanRequest, tuning: &Tuning) -> Believed {
    let selection = request.selection;
    if selection.is_unforeseen() {
        return Believed { stats: None, basis: Basis::Unforeseen };
    }
    let mut sizer = Sizer { tuning, width: row_width(request, tuning), basis: None, is_blind: false };
    let mut stats = sizer.selection(selection);
    let mut basis = sizer.basis.unwrap_or(Basis::Nothing);
    let has_rows = selection.parts.iter().all(|part| part.stats.rows.positive().is_some());
    if tuning.fetch_column_stats {
        let rows = if request.has_cached_columns { optimizer_rows(selection, tuning) } else { stats.rows };
        basis = scan_columns::add(&mut stats, request, selection.columns.as_ref(), rows, tuning).unwrap_or(basis);
    } else if !selection.table.is_partitioned() && request.stored().next().is_none() {
        // Hive lacks the statistics of no column that it needs.
        stats.column_state = State::Complete;
    }
    let needs_no_size = has_rows && matches!(basis, Basis::Columns | Basis::InventedColumns);
    if basis == Basis::Listing && selection.parts.iter().any(|part| part.listing().is_none()) {
        basis = Basis::TotalSizeForFiles;
    }
    if (sizer.is_blind || is_doubtfully_empty(selection)) && !needs_no_size {
        Believed { stats: None, basis: Basis::Nothing }
    } else {
        Believed { stats: Some(stats), basis }
    }
}

/// The optimizer guesses rows from the stored columns alone, and invents statistics for that many.
fn optimizer_rows(selection: &Selection, tuning: &Tuning) -> i64 {
    let width = selection.table.columns.iter().map(|it| assumed_length(&it.ty, tuning)).fold(0, i64::saturating_add);
    Sizer { tuning, width, basis: None, is_blind: false }.selection(selection).rows
}

/// The rows and columns by which the optimizer orders joins.
pub fn weighed_scan(request: &ScanRequest, tuning: &Tuning) -> Stats {
    let counted =
        request.selection.parts.iter().filter_map(|part| part.stats.rows.positive()).fold(0, i64::saturating_add);
    let rows =
        if tuning.release.orders_joins_by_guesses() { optimizer_rows(request.selection, tuning) } else { counted };
    let mut stats = Stats::new(rows, 0);
    let is_fetched = tuning.fetch_column_stats || tuning.release.orders_joins_by_unfetched_columns();
    scan_columns::add(&mut stats, request, request.selection.columns.as_ref().filter(|_| is_fetched), rows, tuning);
    stats
}

/// What Hive divides a size by to guess the rows (`estimateRowSizeFromSchema`).
fn row_width(request: &ScanRequest, tuning: &Tuning) -> i64 {
    let table = &request.selection.table;
    let length = |column: &Column| request.length(&column.name, &column.ty, tuning);
    if !tuning.release.measures_whole_rows() {
        let read = request.stored();
        return read.map(|it| request.length(it.name, it.ty, tuning)).fold(0, i64::saturating_add);
    }
    let deleted_mark = tuning.release.marks_deleted_rows().then_some(DataType::Boolean);
    let hidden =
        hidden_columns().into_iter().map(|(_, ty)| ty).chain(deleted_mark).map(|ty| assumed_length(&ty, tuning));
    table.all_columns().map(length).chain(hidden).fold(0, i64::saturating_add)
}

struct Sizer<'a> {
    tuning: &'a Tuning,
    width: i64,
    basis: Option<Basis>,
    /// Whether Hive would list a location that we know nothing of.
    is_blind: bool,
}

impl Sizer<'_> {
    fn selection(&mut self, selection: &Selection) -> Stats {
        match selection.parts.as_slice() {
            [whole] if !selection.table.is_partitioned() => self.table(whole),
            parts if self.tuning.release.sizes_each_partition() => self.each_partition(parts),
            parts => self.all_partitions(parts),
        }
    }

    fn table(&mut self, whole: &Part) -> Stats {
        let believes_zero = self.tuning.release.believes_zero_rows();
        let bytes = self.size(whole);
        let rows = match whole.stats.rows.stored().unwrap_or(-1) {
            rows if (rows < 0 || rows == 0 && !believes_zero) && self.width > 0 => bytes / self.width,
            rows => rows,
        };
        Stats::new(if rows == 0 || rows == -1 && believes_zero { 1 } else { rows }, bytes)
    }

    fn each_partition(&mut self, parts: &[Part]) -> Stats {
        let sizes: Vec<i64> = parts.iter().map(|part| self.size(part)).collect();
        self.sum(parts, &sizes)
    }

    fn all_partitions(&mut self, parts: &[Part]) -> Stats {
        let is_scaled = self.tuning.release.scales_partition_files();
        let factor = if is_scaled { f64::from(self.tuning.deserialization_factor) } else { 1.0 };
        let any = |has: fn(&Part) -> Option<i64>| {
            self.tuning.fetch_partition_stats && parts.iter().any(|it| has(it).is_some())
        };
        let (has_raw, has_total) = (any(|it| it.stats.raw_bytes.positive()), any(|it| it.stats.total_bytes.positive()));
        let lists = !has_raw && !has_total && (self.tuning.estimate_stats || !is_scaled);
        self.basis = Some(if has_raw {
            Basis::RawSize
        } else if has_total {
            Basis::TotalSize
        } else {
            Basis::Listing
        });
        let size = |part: &Part| match has_raw {
            true => part.stats.raw_bytes.positive().unwrap_or(0),
            false => {
                (if lists { self.listed(part) } else { part.stats.total_bytes.positive().unwrap_or(0) } as f64 * factor)
                    as i64
            }
        };
        let sizes: Vec<i64> = parts.iter().map(size).collect();
        let total = sizes.iter().copied().fold(0, i64::saturating_add);
        // 2.3 applies the factor to the sum, and then adds the partitions up again without it.
        if !is_scaled && (self.width == 0 || !self.tuning.fetch_partition_stats) {
            let counted = parts.iter().filter_map(|part| part.stats.rows.positive()).fold(0, i64::saturating_add);
            let rows = if self.width == 0 { counted } else { total / self.width };
            let bytes = if self.width == 0 { self.deserialized(total) } else { total };
            let mut stats = Stats::new(rows.max(1), bytes);
            if self.tuning.fetch_partition_stats && parts.iter().any(|part| part.stats.rows.positive().is_none()) {
                stats.basic_state = stats.basic_state.min(State::Partial);
            }
            return stats;
        }
        self.sum(parts, &sizes)
    }

    /// Fills in each partition's rows from its size, or its size from its rows.
    fn sum(&self, parts: &[Part], sizes: &[i64]) -> Stats {
        let (mut rows, mut bytes, mut is_partial) = (0_i64, 0_i64, false);
        for (part, &size) in parts.iter().zip(sizes) {
            let counted = part.stats.rows.positive();
            let part_rows = counted.unwrap_or(size.max(0) / self.width.max(1));
            rows = rows.saturating_add(part_rows);
            bytes = bytes.saturating_add(if size > 0 { size } else { part_rows.saturating_mul(self.width) });
            is_partial |=
                if self.tuning.release.marks_guessed_partitions() { counted.is_none() } else { part_rows == 0 };
        }
        if rows == 0 && self.tuning.release.guesses_rows_from_sum() {
            rows = bytes / self.width.max(1);
        }
        let mut stats = Stats::new(rows.max(1), bytes);
        if is_partial {
            stats.basic_state = stats.basic_state.min(State::Partial);
        }
        stats
    }

    /// The size of a table, or from 4.0 of one partition.
    fn size(&mut self, part: &Part) -> i64 {
        let falls_back = self.tuning.estimate_stats || !self.tuning.release.can_refuse_file_sizes();
        let (bytes, basis) = match (part.stats.raw_bytes.positive(), part.stats.total_bytes.positive()) {
            (Some(raw), _) => (raw, Basis::RawSize),
            _ if !falls_back => (part.stats.raw_bytes.stored().unwrap_or(-1), Basis::RawSize),
            (None, Some(total)) => (self.deserialized(total), Basis::TotalSize),
            (None, None) => {
                let listed = self.listed(part);
                (self.deserialized(listed), Basis::Listing)
            }
        };
        self.basis = Some(if self.basis.is_none_or(|so_far| so_far == basis) { basis } else { Basis::Mixed });
        bytes
    }

    fn listed(&mut self, part: &Part) -> i64 {
        let size = part.file_bytes();
        self.is_blind |= size.is_none();
        size.unwrap_or(0)
    }

    /// In 32-bit floating point, as Java multiplies a long by a float.
    fn deserialized(&self, bytes: i64) -> i64 {
        (bytes as f32 * self.tuning.deserialization_factor) as i64
    }
}
