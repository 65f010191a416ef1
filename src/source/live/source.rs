//! A live catalog behind the trait that all sources share.

use std::sync::Arc;

use super::survey::Survey;
use crate::base::lock;
use crate::catalog::{Depth, KeyKind, Keys, Table, TableName};
use crate::source::{About, Captured, KeysFor, Live, Reading, Record, Result, Sink, Source};

impl Source for Live {
    fn about(&self, keys: KeysFor) -> Result<About> {
        Ok(self.pool.with(|link| link.about(keys))?)
    }

    fn notes(&self) -> Vec<String> {
        [self.pool.with(|link| link.notes()), self.files.notes()].concat()
    }

    fn databases(&self) -> Result<Vec<String>> {
        Ok(self.pool.with(|link| link.databases())?)
    }

    fn table_names(&self, database: &str) -> Result<Option<Vec<String>>> {
        Ok(self.pool.with(|link| link.table_names(database))?)
    }

    fn materialized_views(&self, database: &str) -> Result<Vec<String>> {
        Ok(self.pool.with(|link| link.materialized_views(database))?)
    }

    fn table(&self, name: &TableName) -> Result<Option<Arc<Table>>> {
        self.pool.with(|link| link.table(name))?.map(|definition| self.open(definition)).transpose()
    }

    fn keys(&self, table: &TableName, kinds: &[KeyKind]) -> Result<Keys> {
        Ok(self.pool.with(|link| link.keys(table, kinds))?)
    }

    fn record(&self, table: &Table) -> Result<Record> {
        Ok(lock(&self.records).get(&table.name).cloned().unwrap_or_else(Record::absent))
    }

    fn reading(&self) -> Reading<'_> {
        Reading::InPieces(self)
    }

    fn survey(&self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_>) -> Result<()> {
        self.read_all(tables, depth, &mut |table| sink(table.map(|it| it.selection)))
    }

    fn capture(&self, tables: Vec<TableName>, sink: &mut Sink<'_, Captured>) -> Result<()> {
        self.read_all(tables, &Depth::EVERYTHING, sink)
    }
}

impl Live {
    fn read_all(&self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_, Captured>) -> Result<()> {
        self.pool.with(|link| link.await_restarts());
        Survey::new(self, depth, self.partition_limit()?, sink).read_all(tables)
    }
}
