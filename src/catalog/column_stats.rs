//! Statistics of single columns.

use std::collections::BTreeMap;

pub type StatsByColumn = BTreeMap<String, ColumnStats>;

/// A column's least or greatest value. Dates are days since 1970, and timestamps seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    Whole(i64),
    Real(f64),
}

impl Bound {
    pub fn as_f64(self) -> f64 {
        match self {
            Bound::Whole(value) => value as f64,
            Bound::Real(value) => value,
        }
    }

    pub fn as_i64(self) -> i64 {
        match self {
            Bound::Whole(value) => value,
            Bound::Real(value) => value as i64,
        }
    }
}

/// Which figures there are depends on the column's type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnStats {
    pub nulls: i64,
    /// From a sketch, so it can exceed the rows. NULL is not counted.
    pub distinct: Option<i64>,
    pub low: Option<Bound>,
    pub high: Option<Bound>,
    /// Over all rows, with a NULL as 0.
    pub mean_length: Option<f64>,
    pub longest: Option<i64>,
    pub trues: Option<i64>,
    pub falses: Option<i64>,
}

/// Column statistics for a table, or combined over some of its partitions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnSummary {
    pub columns: StatsByColumn,
    /// Whether some of the partitions lack some of the columns.
    pub is_partial: bool,
    /// Columns that the metastore failed to combine. Hive plans a query that reads one of them with no column
    /// statistics at all. A metastore on Derby fails for any column with over 99,999 distinct values.
    pub refused: Vec<String>,
}

impl ColumnSummary {
    pub fn refused(columns: &[String]) -> Self {
        Self { refused: columns.to_vec(), ..Self::default() }
    }

    /// Takes in what `other` says of these columns.
    pub fn add(&mut self, other: &Self, columns: &[String]) {
        let found = other.columns.iter().filter(|(name, _)| columns.contains(name));
        self.columns.extend(found.map(|(name, stats)| (name.clone(), stats.clone())));
        self.refused.extend(other.refused.iter().filter(|name| columns.contains(name)).cloned());
        self.is_partial |= other.is_partial;
    }
}
