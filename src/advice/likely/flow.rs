//! The rows between two operators.

use std::cell::LazyCell;

use super::Guess;
use super::shape::Shape;
use super::size::Evidence;
use crate::advice::DEFAULT_TARGET;
use crate::estimate::{ColumnKey, Keyed};
use crate::plan::descriptors::renamings;
use crate::plan::expr::{Column, Expr};

#[derive(Clone, Debug)]
pub struct Flow {
    pub rows: Guess,
    pub columns: Keyed<(ColumnKey, Shape)>,
    pub tasks: Guess,
    /// The share of its table's rows that is left, which a join on a unique key passes on to the other side.
    pub kept: Guess,
    /// Between the phases of a grouping, the rows that it will end with.
    pub groups: Option<Guess>,
    /// Rows that agree in these columns are in one task.
    pub spread_by: Option<Vec<ColumnKey>>,
    /// No two rows agree in these columns.
    pub unique_by: Option<Vec<ColumnKey>>,
    /// The PARTITION BY of the last window.
    pub window_by: Option<Vec<ColumnKey>>,
    /// After a write, the partitions that it fills.
    pub filled: Option<Filled>,
    pub evidence: Evidence,
}

/// None unless they are plain columns, and at least one.
pub fn keys_of(exprs: &[Expr]) -> Option<Vec<ColumnKey>> {
    exprs.iter().map(|expr| Some(expr.column()?.key)).collect::<Option<Vec<_>>>().filter(|keys| !keys.is_empty())
}

/// Whether `keys` are known, and all among `exprs`.
pub fn are_among<'a>(keys: &Option<Vec<ColumnKey>>, exprs: impl Iterator<Item = &'a Expr>) -> bool {
    let columns: Keyed<ColumnKey> = exprs.filter_map(Expr::column).map(|column| column.key).collect();
    keys.as_ref().is_some_and(|keys| keys.iter().all(|&key| columns.find(key).is_some()))
}

impl Flow {
    pub fn new(rows: Guess, columns: Vec<(ColumnKey, Shape)>, tasks: Guess, evidence: Evidence) -> Self {
        let kept = Guess::exactly(1.0);
        Self {
            rows,
            columns: columns.into(),
            tasks,
            kept,
            groups: None,
            spread_by: None,
            unique_by: None,
            window_by: None,
            filled: None,
            evidence,
        }
    }

    pub fn shape(&self, column: &Column) -> Option<&Shape> {
        self.columns.find(column.key).map(|(_, shape)| shape)
    }

    pub fn shape_mut(&mut self, column: &Column) -> Option<&mut Shape> {
        self.columns.value_mut(column.key)
    }

    /// Follows the lists of columns through an operator that passes on `items`.
    pub fn rename(&mut self, items: &[(Column, Expr)]) {
        let renamings = LazyCell::new(|| renamings(items));
        let renamed = |key: ColumnKey| renamings.find(key).map(|(_, new)| *new);
        for list in [&mut self.spread_by, &mut self.unique_by, &mut self.window_by] {
            *list = list.take().and_then(|keys| keys.into_iter().map(renamed).collect());
        }
    }

    /// Notes that a row may now be there several times.
    pub fn repeat_rows(&mut self) {
        (self.unique_by, self.window_by) = (None, None);
        self.columns.iter_mut().for_each(|(_, shape)| shape.repeats = 1.0);
    }
}

/// The settings decide, and advice changes those, so it may be anything up to the stock cap.
pub fn reducers_for(bytes: f64) -> Guess {
    let suited = (bytes / DEFAULT_TARGET as f64).max(1.0);
    Guess::new((suited / 3.0).max(1.0), suited, (suited * 3.0).max(1009.0))
}

/// The partitions that a write fills.
#[derive(Clone, Copy, Debug)]
pub struct Filled {
    pub partitions: Guess,
    /// The partitions if they are known, or else the most that Hive allows.
    pub keys: f64,
    /// The most partitions that one task may write to.
    pub(super) most_of_task: f64,
}
