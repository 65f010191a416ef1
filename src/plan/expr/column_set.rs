//! Whatever can say if it has a column.

use super::column::Column;
use crate::estimate::{ByKey, ColumnKey};

pub trait ColumnSet {
    fn has(&self, column: &Column) -> bool;
}

impl ColumnSet for [Column] {
    fn has(&self, column: &Column) -> bool {
        self.contains(column)
    }
}

impl ColumnSet for Vec<Column> {
    fn has(&self, column: &Column) -> bool {
        self.contains(column)
    }
}

impl ColumnSet for Vec<ColumnKey> {
    fn has(&self, column: &Column) -> bool {
        self.contains(&column.key)
    }
}

impl ColumnSet for ByKey<'_, Column> {
    fn has(&self, column: &Column) -> bool {
        self.position(column.key).is_some()
    }
}

impl<T: ColumnSet + ?Sized> ColumnSet for &T {
    fn has(&self, column: &Column) -> bool {
        (**self).has(column)
    }
}
