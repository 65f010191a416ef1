//! What Hive believes about the rows that leave an operator.

use super::by_key::ColumnKey;
use super::widths::{REFERENCE, object_bytes};
use super::{HasKey, Keyed};
use crate::base::Release;
use crate::catalog::{Bound, DataType};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    None,
    Partial,
    Complete,
}

impl State {
    /// `Statistics.inferColumnStatsState`, in which the order matters.
    pub fn followed_by(self, next: State) -> State {
        match (self, next) {
            (State::None, next) => next,
            (State::Complete, State::Complete) => State::Complete,
            _ => State::Partial,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ColumnEstimate {
    pub key: ColumnKey,
    pub ty: DataType,
    pub mean_length: f64,
    pub distinct: i64,
    pub nulls: i64,
    pub trues: i64,
    pub falses: i64,
    pub range: Option<(Bound, Bound)>,
    pub is_invented: bool,
    /// Whether the scan took it for a primary key.
    pub is_unique: bool,
    /// Whether a filter has tested it.
    pub is_filtered: bool,
}

impl HasKey for ColumnEstimate {
    fn key(&self) -> ColumnKey {
        self.key
    }
}

impl ColumnEstimate {
    pub fn new(key: ColumnKey, ty: DataType, mean_length: f64, distinct: i64) -> Self {
        Self {
            key,
            ty,
            mean_length,
            distinct,
            nulls: Default::default(),
            trues: Default::default(),
            falses: Default::default(),
            range: Default::default(),
            is_invented: Default::default(),
            is_unique: Default::default(),
            is_filtered: Default::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stats {
    pub rows: i64,
    pub bytes: i64,
    pub basic_state: State,
    pub column_state: State,
    /// A column that Hive knows nothing of is left out, and so takes no bytes.
    pub columns: Keyed<ColumnEstimate>,
}

/// Which distinct counts shrink with the rows.
#[derive(Clone, Copy)]
pub enum Distinct<'a> {
    Keep,
    /// All of them up to 3.1; from 4.0, those of the columns named.
    Shrink(&'a [ColumnKey]),
}

impl Stats {
    pub fn new(rows: i64, bytes: i64) -> Self {
        Self { rows, bytes, basic_state: state_of(rows, bytes), column_state: State::None, columns: Vec::new().into() }
    }

    /// Whether Hive sizes by columns. If not, it scales the bytes with the rows.
    pub fn has_columns(&self) -> bool {
        self.basic_state.min(state_of(self.rows, self.bytes)) == State::Complete && self.column_state != State::None
    }

    pub fn column(&self, key: ColumnKey) -> Option<&ColumnEstimate> {
        self.columns.find(key)
    }

    pub fn resize(&mut self, rows: i64, bytes: i64, release: Release) {
        (self.rows, self.bytes) = (rows, bytes);
        let now = state_of(rows, bytes);
        self.basic_state = if release.forgets_partial_state() { now } else { now.min(self.basic_state) };
    }

    /// Changes the rows, and the bytes in proportion (`updateStats` without column statistics).
    pub fn scale(&mut self, rows: i64, release: Release) {
        let rows = at_least_one(rows);
        self.resize(rows, no_overflow((rows as f64 / self.rows as f64 * self.bytes as f64) as i64), release);
    }

    /// Changes the rows, and adds the bytes up from the columns (`updateStats` with column statistics).
    pub fn recount(&mut self, rows: i64, distinct: Distinct, release: Release) {
        let rows = at_least_one(rows);
        let ratio = rows as f64 / self.rows as f64;
        let is_selective = release.shrinks_tested_columns_only();
        for column in self.columns.iter_mut() {
            if matches!(distinct, Distinct::Shrink(tested) if ratio <= 1.0 && (!is_selective || tested.contains(&column.key)))
            {
                column.distinct = (ratio * column.distinct as f64).ceil() as i64;
            }
            column.is_filtered |= matches!(distinct, Distinct::Shrink(tested) if tested.contains(&column.key));
            column.nulls = (ratio * column.nulls as f64 + 0.5).floor() as i64;
            if release.caps_counts_at_rows() {
                (column.distinct, column.nulls) = (column.distinct.min(rows), column.nulls.min(rows));
            }
        }
        self.resize(rows, no_overflow(bytes_of_columns(rows, &self.columns)), release);
    }

    /// `recount` or `scale`, whichever these statistics allow.
    pub fn shrink(&mut self, rows: i64, tested: &[ColumnKey], release: Release) {
        if self.has_columns() {
            self.recount(rows, Distinct::Shrink(tested), release)
        } else {
            self.scale(rows, release)
        }
    }
}

fn state_of(rows: i64, bytes: i64) -> State {
    [State::None, State::Partial, State::Complete][usize::from(rows > 0) + usize::from(bytes > 0)]
}

/// Hive takes a negative figure for one that overflowed.
fn no_overflow(figure: i64) -> i64 {
    if figure < 0 { i64::MAX } else { figure }
}

pub fn at_least_one(rows: i64) -> i64 {
    no_overflow(rows).max(1)
}

/// `StatsUtils.getDataSizeFromColumnStats`. All of a column's NULLs together take the room of one value.
pub fn bytes_of_columns(rows: i64, columns: &[ColumnEstimate]) -> i64 {
    if rows <= 0 || columns.is_empty() {
        return rows.max(0).wrapping_mul(REFERENCE);
    }
    columns.iter().fold(0, |sum: i64, column| {
        let values = if column.nulls > 0 { (rows - column.nulls).saturating_add(1) } else { rows };
        sum.checked_add((values as f64 * object_bytes(&column.ty, column.mean_length)) as i64).unwrap_or(i64::MAX)
    })
}
