//! A running metastore as a source.

mod batch_size;
mod convert;
mod definitions;
mod job;
mod partitions;
mod stalls;
mod survey;

use std::collections::HashSet;
use std::sync::Arc;

use super::{About, Captured, Depth, Error, FileSystems, Reason, Result, Sink, Source};
use crate::base::secret::redact;
use crate::catalog::{Selection, Table, TableName};
use crate::metastore::{self, Client, Options, Server};
use definitions::Definition;
use survey::Survey;

/// Above this many partitions in one request, the metastore refuses it.
const PARTITION_LIMIT: &str = "hive.metastore.limit.partition.request";

pub struct Live {
    server: Arc<Server>,
    files: Arc<FileSystems>,
    /// Connections that are not in use.
    idle: Vec<Client>,
    partition_limit: Option<usize>,
    /// The tables whose stored columns stand in for their SerDe's.
    doubtful_columns: HashSet<TableName>,
}

impl Live {
    pub fn new(server: Arc<Server>, files: FileSystems) -> Self {
        Self { server, files: files.into(), idle: Vec::new(), partition_limit: None, doubtful_columns: HashSet::new() }
    }

    fn client(&mut self) -> &mut Client {
        if self.idle.is_empty() {
            self.idle.push(Client::new(self.server.clone()));
        }
        &mut self.idle[0]
    }

    fn options(&self) -> &Options {
        &self.server.options
    }

    /// Notes what is in doubt about a table, for its selections.
    fn admit(&mut self, Definition { table, has_doubtful_columns }: Definition) -> Arc<Table> {
        if has_doubtful_columns {
            self.doubtful_columns.insert(table.name.clone());
        }
        table.into()
    }

    fn read_all(&mut self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_, Captured>) -> Result<()> {
        self.server.await_restarts();
        Survey::new(self, depth, &|_| true, sink).read_all(tables)
    }
}

impl Source for Live {
    fn about(&mut self, keys: &[&str]) -> Result<About> {
        let client = self.client();
        let version = client.version()?;
        let values = client.config_values(&[keys, &[PARTITION_LIMIT]].concat())?;
        let settings = values.into_iter().map(|(key, value)| (key.clone(), redact(&key, value))).collect();
        let version_basis = match version.as_deref() {
            Some(metastore::ANY_3) => "the metastore's release, or else 3.0, which has the same calls",
            other => super::version_basis(other),
        };
        let mut about =
            About { label: client.endpoint().to_string(), version, version_basis, settings, ..About::default() };
        self.partition_limit = about.settings.remove(PARTITION_LIMIT).and_then(|limit| limit.trim().parse().ok());
        Ok(about)
    }

    fn notes(&self) -> Vec<String> {
        self.files.notes()
    }

    fn databases(&mut self) -> Result<Vec<String>> {
        Ok(self.client().databases()?)
    }

    fn table_names(&mut self, database: &str) -> Result<Option<Vec<String>>> {
        Ok(self.client().table_names(database)?)
    }

    fn table(&mut self, name: &TableName) -> Result<Option<Arc<Table>>> {
        Ok(definitions::one(self.client(), name)?.map(|definition| self.admit(definition)))
    }

    fn select(&mut self, table: &Arc<Table>, keep: &dyn Fn(&str) -> bool, depth: &Depth) -> Result<Selection> {
        let mut outcome = None;
        let mut sink = |table| {
            outcome = Some(table);
            Ok(())
        };
        Survey::new(self, depth, keep, &mut sink).read_one(table.clone())?;
        let reason = match outcome {
            Some(Ok(Captured { selection, .. })) => return Ok(selection),
            Some(Err(unreadable)) => unreadable.reason,
            None => Reason::Dropped,
        };
        Err(Error::Unreadable { table: table.name.clone(), reason: reason.to_string() })
    }

    fn survey(&mut self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_>) -> Result<()> {
        self.read_all(tables, depth, &mut |table| sink(table.map(|it| it.selection)))
    }

    fn capture(&mut self, tables: Vec<TableName>, sink: &mut Sink<'_, Captured>) -> Result<()> {
        self.read_all(tables, &Depth::EVERYTHING, sink)
    }
}
