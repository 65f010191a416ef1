//! What a pasted description says, whichever form it had.

use crate::base::Release;
use crate::catalog::{Column, ColumnStats, Keys, Storage};

/// What one command showed of a table or a partition. What it did not show is None or empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    pub line: usize,
    pub database: Option<String>,
    pub table: Option<String>,
    /// The values of the keys, if it is of a partition.
    pub partition: Option<Vec<String>>,
    pub table_type: Option<String>,
    pub owner: Option<String>,
    pub created: Option<i64>,
    pub columns: Vec<Column>,
    pub partition_keys: Vec<Column>,
    pub storage: Storage,
    pub parameters: Vec<(String, String)>,
    pub view_text: Option<String>,
    pub keys: Keys,
    pub column_stats: Option<(Column, Option<ColumnStats>)>,
    /// The earliest release that prints this.
    pub release: Option<Release>,
    /// Whether it is Spark's view, which hides Hive's own figures.
    pub is_from_spark: bool,
}
