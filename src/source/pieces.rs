//! A source that gives a table piece by piece, so that the catalog can keep each piece.

use std::sync::Arc;

use super::error::Result;
use crate::catalog::{ColumnSummary, Depth, Part, Predicate, Table, TableName};

/// Some of a table's partitions. None for a table that has none.
#[derive(Clone, Copy)]
pub struct Chosen<'a> {
    /// As `Pieces::partition_names` gave them.
    pub all: &'a [Box<str>],
    /// In order.
    pub positions: &'a [usize],
}

impl Chosen<'_> {
    pub fn names(&self) -> Vec<String> {
        self.positions.iter().map(|&at| self.all[at].to_string()).collect()
    }
}

pub trait Pieces: Sync {
    /// How many requests may wait for a server at once. 0 if there is no server.
    fn connections(&self) -> usize {
        0
    }

    /// Those of some tables in one database that one request gives. Any may be left out.
    fn tables(&self, _names: &[TableName]) -> Result<Vec<Arc<Table>>> {
        Ok(Vec::new())
    }

    /// What the source cannot show of the table.
    fn gaps(&self, table: &Table) -> Result<Vec<String>>;

    /// In order.
    fn partition_names(&self, table: &Arc<Table>) -> Result<Vec<Box<str>>>;

    /// In order, at least those that pass `filter`, and not all. None unless that is quicker than to name all.
    fn some_partition_names(&self, _table: &Table, _filter: &Predicate) -> Result<Option<Vec<Box<str>>>> {
        Ok(None)
    }

    /// Those that are still there, with their listings, or the one part of a table without partitions.
    fn parts(&self, table: &Arc<Table>, chosen: Chosen, depth: &Depth) -> Result<Vec<Part>>;

    /// With `singles_out`, a column that the metastore cannot combine does not hide the others.
    fn summary(
        &self,
        table: &Arc<Table>,
        chosen: Chosen,
        columns: &[String],
        singles_out: bool,
    ) -> Result<ColumnSummary>;
}
