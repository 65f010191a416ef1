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
mod source;
mod stalls;
mod survey;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock};

use super::error::Result;
use super::ledger::{Iceberg, Kept};
use super::{FileSystems, Record};
use crate::base::lock;
use crate::catalog::{Table, TableName};
use crate::glue::Service;
use crate::metastore::{Client, Server};
use glue::Glue;
use hive::Hive;
use link::Definition;
use pool::Pool;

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
        Self {
            pool: pool.into(),
            files: files.into(),
            partition_limit: Default::default(),
            doubtful_columns: Default::default(),
            records: Default::default(),
            manifests: Default::default(),
        }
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
}
