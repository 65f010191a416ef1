//! A source that many sessions share, and that is asked for each thing once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{About, Depth, Result, Source, require_table};
use crate::catalog::{Selection, Table, TableName};

pub struct Catalog {
    pub about: About,
    source: Mutex<Box<dyn Source>>,
    tables: Mutex<HashMap<TableName, Arc<Table>>>,
}

impl Catalog {
    /// `keys` are the settings of interest.
    pub fn open(mut source: Box<dyn Source>, keys: &[&str]) -> Result<Self> {
        Ok(Self { about: source.about(keys)?, source: source.into(), tables: Mutex::default() })
    }

    /// For work that goes through whole databases, and keeps nothing.
    pub fn source(&self) -> MutexGuard<'_, Box<dyn Source>> {
        self.source.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn find(&self, name: &TableName) -> Result<Option<Arc<Table>>> {
        self.source().table(name)
    }

    /// The error for a table that is not there names those that the user may have meant.
    pub fn require(&self, name: &TableName) -> Result<Arc<Table>> {
        let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        if !tables.contains_key(name) {
            tables.insert(name.clone(), require_table(self.source().as_mut(), name)?);
        }
        Ok(tables[name].clone())
    }

    /// The partitions whose names `keep` accepts, or the whole of a table that has none.
    pub fn select(&self, table: &Arc<Table>, keep: &dyn Fn(&str) -> bool, depth: &Depth) -> Result<Selection> {
        self.source().select(table, keep, depth)
    }

    /// The names of a table's partitions, in order.
    pub fn partition_names(&self, table: &Arc<Table>) -> Result<Arc<[Box<str>]>> {
        let depth = Depth { parameters: false, list: super::List::None, columns: super::Columns::None };
        Ok(self.select(table, &|_| true, &depth)?.parts.into_iter().map(|part| part.name).collect())
    }
}
