//! A catalog that answers over a network, as a source.

mod batch_size;
mod definitions;
mod glue;
mod hive;
mod job;
mod link;
mod partitions;
mod pieces;
mod pool;
mod stalls;
mod survey;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock};

use super::ledger::{Iceberg, Kept};
use super::{About, Captured, FileSystems, KeysFor, Reading, Record, Result, Sink, Source};
use crate::base::lock;
use crate::catalog::{Depth, KeyKind, Keys, Table, TableName};
use crate::glue::Service;
use crate::metastore::{Client, Server};
use glue::Glue;
use hive::Hive;
use link::Definition;
use pool::Pool;
use survey::Survey;

const DOUBTFUL_COLUMNS: &str =
    "its columns come from its SerDe's schema, which the metastore would not read; the stored ones may be out of date";

pub struct Live {
    pool: Arc<Pool>,
    files: Arc<FileSystems>,
    partition_limit: OnceLock<Option<usize>>,
    /// The tables whose stored columns stand in for their SerDe's.
    doubtful_columns: Mutex<HashSet<TableName>>,
    /// Of the Iceberg tables that were asked for by name, as of their last definition.
    records: Mutex<HashMap<TableName, Record>>,
    manifests: Arc<Mutex<Kept>>,
}

impl Live {
    pub fn of_hive(server: &Arc<Server>, files: FileSystems) -> Self {
        Self::new(Pool::new(server.options.connections, || Box::new(Hive(Client::new(server.clone())))), files)
    }

    pub fn of_glue(service: Service, files: FileSystems) -> Self {
        let (connections, glue) = (service.connections, Glue::new(service));
        Self::new(Pool::new(connections, || Box::new(glue.clone())), files)
    }

    fn new(pool: Pool, files: FileSystems) -> Self {
        let (partition_limit, doubtful_columns, records, manifests) = Default::default();
        Self { pool: pool.into(), files: files.into(), partition_limit, doubtful_columns, records, manifests }
    }

    /// Notes what is in doubt about a table, for its selections.
    fn admit(&self, Definition { mut table, has_doubtful_columns }: Definition) -> Table {
        // An entry that a migration or a crawler made may still have keys, and the catalog has no partitions for them.
        if table.is_iceberg() {
            table.columns.append(&mut table.partition_keys);
        }
        if has_doubtful_columns {
            lock(&self.doubtful_columns).insert(table.name.clone());
        }
        table
    }

    /// As `admit`, and reads the metadata of an Iceberg table. A survey leaves that to its workers.
    fn open(&self, definition: Definition) -> Result<Arc<Table>> {
        let mut table = self.admit(definition);
        if table.is_iceberg() {
            let record = Iceberg::open(&mut table, &self.files, Some(self.manifests.clone()))?;
            lock(&self.records).insert(table.name.clone(), record);
        }
        Ok(table.into())
    }

    fn gaps_of(&self, table: &TableName) -> Vec<String> {
        Vec::from_iter(lock(&self.doubtful_columns).contains(table).then(|| DOUBTFUL_COLUMNS.to_owned()))
    }

    fn partition_limit(&self) -> Result<Option<usize>> {
        if let Some(&limit) = self.partition_limit.get() {
            return Ok(limit);
        }
        let limit = self.pool.with(|link| link.partition_limit())?;
        Ok(*self.partition_limit.get_or_init(|| limit))
    }

    fn read_all(&self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_, Captured>) -> Result<()> {
        self.pool.with(|link| link.await_restarts());
        Survey::new(self, depth, self.partition_limit()?, sink).read_all(tables)
    }
}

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
