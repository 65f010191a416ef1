//! One interface for the catalogs that answer over a network. Batches, workers and the accounting for each table and
//! partition are written once, on top of it.

use std::collections::HashMap;
use std::time::Duration;

use crate::catalog::{
    ColumnSummary, Depth, KeyKind, Keys, Part, Predicate, StatsByColumn, Table, TableName, aggregate_columns,
};
use crate::metastore::Error;
use crate::source::{About, KeysFor};

pub type Reply<T> = Result<T, Error>;

pub struct Definition {
    pub table: Table,
    /// Whether its stored columns stand in for its SerDe's.
    pub has_doubtful_columns: bool,
}

/// A connection, which one thread uses at a time. Where a reply is an `Option`, None means that the table or the
/// database is not there.
pub trait Link: Send {
    fn about(&mut self, keys: KeysFor) -> Reply<About>;

    /// The most partitions that one request may name.
    fn partition_limit(&mut self) -> Reply<Option<usize>>;

    fn databases(&mut self) -> Reply<Vec<String>>;

    fn table_names(&mut self, database: &str) -> Reply<Option<Vec<String>>>;

    fn materialized_views(&mut self, _database: &str) -> Reply<Vec<String>> {
        Ok(Vec::new())
    }

    fn table(&mut self, name: &TableName) -> Reply<Option<Definition>>;

    /// Any may be left out.
    fn tables(&mut self, database: &str, names: &[String]) -> Reply<Vec<Definition>>;

    fn keys(&mut self, table: &TableName, kinds: &[KeyKind]) -> Reply<Keys>;

    fn partition_names(&mut self, table: &Table) -> Reply<Option<Vec<String>>>;

    /// At least those that pass `filter`, where that spares the listing of others. None if all must be asked for.
    fn some_partition_names(&mut self, _table: &Table, _filter: &Predicate) -> Reply<Option<Vec<String>>> {
        Ok(None)
    }

    /// In any order, and any may be left out. With `slim`, the figures are all that is needed.
    fn partitions(&mut self, table: &Table, names: &[String], slim: bool, depth: &Depth) -> Reply<Option<Vec<Part>>>;

    fn table_stats(&mut self, table: &Table, columns: &[String]) -> Reply<Option<StatsByColumn>>;

    /// By the names of those partitions that have any.
    fn partition_stats(
        &mut self,
        table: &Table,
        names: &[String],
        columns: &[String],
    ) -> Reply<Option<Vec<(String, StatsByColumn)>>>;

    /// The statistics of these partitions together. Unless the catalog has a call for that, they are combined here.
    fn combined_stats(&mut self, table: &Table, names: &[String], columns: &[String]) -> Reply<Option<ColumnSummary>> {
        let Some(found) = self.partition_stats(table, names, columns)? else { return Ok(None) };
        let (found, none) = (HashMap::<_, _>::from_iter(found), StatsByColumn::new());
        let each: Vec<_> = names.iter().map(|name| found.get(name).unwrap_or(&none)).collect();
        Ok(Some(aggregate_columns(&each, columns)))
    }

    /// How long the server took over the last call.
    fn last_wait(&self) -> Duration;

    /// The next call opens a new connection.
    fn disconnect(&mut self) {}

    /// From now on a server that is down is waited for, since the work is too long to start again.
    fn await_restarts(&self) {}

    /// What the reading so far has had to do without.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}
