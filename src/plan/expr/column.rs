//! A column of a plan, which is known by its key.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::catalog::DataType;
use crate::estimate::{ColumnKey, HasKey};

/// A column that some operator produces. Its key is the same wherever it is used.
#[derive(Clone, Debug)]
pub struct Column {
    pub key: ColumnKey,
    pub name: Arc<str>,
    pub ty: DataType,
    /// A partition key, hidden column or window result. Hive makes up statistics for these wherever it lacks them.
    pub is_virtual: bool,
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Column {}

impl Hash for Column {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl HasKey for Column {
    fn key(&self) -> ColumnKey {
        self.key
    }
}
