//! A running metastore as a source.

mod batch_size;
mod convert;
mod definitions;
mod job;
mod keys;
mod partitions;
mod pieces;
mod pool;
mod stalls;
mod survey;

use std::collections::HashSet;
use std::sync::{Arc, Mutex, OnceLock};

use super::{About, Captured, FileSystems, KeysFor, Reading, Result, Sink, Source};
use crate::base::lock;
use crate::base::secret::redact;
use crate::catalog::{Depth, KeyKind, Keys, Table, TableName};
use crate::metastore::{self, Options, Server};
use definitions::{DOUBTFUL_COLUMNS, Definition};
use pool::Pool;
use survey::Survey;

/// Above this many partitions in one request, the metastore refuses it.
const PARTITION_LIMIT: &str = "hive.metastore.limit.partition.request";

pub struct Live {
    server: Arc<Server>,
    files: Arc<FileSystems>,
    pool: Arc<Pool>,
    partition_limit: OnceLock<Option<usize>>,
    /// The tables whose stored columns stand in for their SerDe's.
    doubtful_columns: Mutex<HashSet<TableName>>,
}

impl Live {
    pub fn new(server: Arc<Server>, files: FileSystems) -> Self {
        let (partition_limit, doubtful_columns) = Default::default();
        Self { pool: Pool::new(&server).into(), server, files: files.into(), partition_limit, doubtful_columns }
    }

    fn options(&self) -> &Options {
        &self.server.options
    }

    /// Notes what is in doubt about a table, for its selections.
    fn admit(&self, Definition { table, has_doubtful_columns }: Definition) -> Arc<Table> {
        if has_doubtful_columns {
            lock(&self.doubtful_columns).insert(table.name.clone());
        }
        table.into()
    }

    fn gaps_of(&self, table: &TableName) -> Vec<String> {
        Vec::from_iter(lock(&self.doubtful_columns).contains(table).then(|| DOUBTFUL_COLUMNS.to_owned()))
    }

    fn partition_limit(&self) -> Result<Option<usize>> {
        if let Some(&limit) = self.partition_limit.get() {
            return Ok(limit);
        }
        let values = self.pool.with(|client| client.config_values(&[PARTITION_LIMIT]))?;
        Ok(*self.partition_limit.get_or_init(|| values.first()?.1.trim().parse().ok()))
    }

    fn read_all(&self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_, Captured>) -> Result<()> {
        self.server.await_restarts();
        Survey::new(self, depth, self.partition_limit()?, sink).read_all(tables)
    }
}

impl Source for Live {
    fn about(&self, keys: KeysFor) -> Result<About> {
        self.pool.with(|client| {
            let version = client.version()?;
            let values = client.config_values(&keys(version.as_deref()))?;
            let settings = values.into_iter().map(|(key, value)| (key.clone(), redact(&key, value))).collect();
            let version_basis = match version.as_deref() {
                Some(metastore::ANY_3) => "the metastore's release, or else 3.0, which has the same calls",
                other => super::version_basis(other),
            };
            Ok(About { label: client.endpoint().to_string(), version, version_basis, settings, ..About::default() })
        })
    }

    fn notes(&self) -> Vec<String> {
        self.files.notes()
    }

    fn databases(&self) -> Result<Vec<String>> {
        Ok(self.pool.with(|client| client.databases())?)
    }

    fn table_names(&self, database: &str) -> Result<Option<Vec<String>>> {
        Ok(self.pool.with(|client| client.table_names(database))?)
    }

    fn materialized_views(&self, database: &str) -> Result<Vec<String>> {
        Ok(self.pool.with(|client| client.materialized_views(database))?)
    }

    fn table(&self, name: &TableName) -> Result<Option<Arc<Table>>> {
        Ok(self.pool.with(|client| definitions::one(client, name))?.map(|definition| self.admit(definition)))
    }

    fn keys(&self, table: &TableName, kinds: &[KeyKind]) -> Result<Keys> {
        Ok(self.pool.with(|client| keys::fetch(client, table, kinds))?)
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
