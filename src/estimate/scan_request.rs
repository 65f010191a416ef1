//! What is asked about a scan, and the figures that an answer may rest on.

use super::ColumnKey;
use super::widths::assumed_length;
use crate::catalog::{DataType, Selection};
use crate::settings::Tuning;

/// A column that a query reads.
#[derive(Clone, Debug)]
pub struct ScanColumn<'a> {
    pub key: ColumnKey,
    pub name: &'a str,
    pub ty: &'a DataType,
    /// As opposed to a partition key or a hidden column.
    pub is_stored: bool,
}

/// A scan, with what the way that Hive came to it changes about its size.
pub struct ScanRequest<'a> {
    pub selection: &'a Selection,
    pub read: &'a [ScanColumn<'a>],
    /// Text columns that a filter fixes, with the constant's length. Hive's older rules take that as their width.
    pub fixed_lengths: &'a [(String, i64)],
    /// Whether the cost-based optimizer has fetched, or invented, the column statistics already.
    pub has_cached_columns: bool,
}

impl ScanRequest<'_> {
    /// The columns that are read from the files.
    pub(super) fn stored(&self) -> impl Iterator<Item = &ScanColumn<'_>> {
        self.read.iter().filter(|it| it.is_stored)
    }

    pub(super) fn length(&self, name: &str, ty: &DataType, tuning: &Tuning) -> i64 {
        self.fixed_lengths
            .iter()
            .find(|(fixed, _)| fixed == name)
            .map_or_else(|| assumed_length(ty, tuning), |(_, length)| *length)
    }
}

/// The figure that a believed size comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    RawSize,
    /// Times the deserialization factor.
    TotalSize,
    /// Times the deserialization factor.
    Listing,
    /// Raw sizes where partitions have them, and file sizes for the others.
    Mixed,
    /// Rows times the widths of the columns.
    Columns,
    InventedColumns,
    /// The size from the basic statistics, plus rows times widths: Hive adds them for a partitioned table.
    SizePlusColumns,
    /// The bytes on disk, with no factor.
    Files,
    /// `totalSize` in place of a listing that we cannot make.
    TotalSizeForFiles,
    /// What Hive expects the query of a CTE to write.
    Materialized,
    /// As a pasted plan shows it.
    Explained,
    /// What the job will read depends on a placeholder that has no value.
    Unforeseen,
    Nothing,
}
