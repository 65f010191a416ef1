//! A running metastore as a source.

mod batch_size;
mod convert;
mod job;
mod survey;

use std::sync::Arc;

use super::{About, Depth, Error, FileSystems, Result, Sink, Source};
use crate::base::secret::redact;
use crate::catalog::{Selection, Table, TableName};
use crate::metastore::{Client, Options, Server};
use survey::Survey;

/// Above this many partitions in one request, the metastore refuses it.
const PARTITION_LIMIT: &str = "hive.metastore.limit.partition.request";

pub struct Live {
    server: Arc<Server>,
    files: Arc<FileSystems>,
    /// Connections that are not in use.
    idle: Vec<Client>,
    partition_limit: Option<usize>,
}

impl Live {
    pub fn new(server: Arc<Server>, files: FileSystems) -> Self {
        Self { server, files: files.into(), idle: Vec::new(), partition_limit: None }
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
}

impl Source for Live {
    fn about(&mut self, keys: &[&str]) -> Result<About> {
        let client = self.client();
        let version = client.version()?;
        let values = client.config_values(&[keys, &[PARTITION_LIMIT]].concat())?;
        let settings = values.into_iter().map(|(key, value)| (key.clone(), redact(&key, value))).collect();
        let mut about =
            About { label: client.endpoint().to_string(), version, version_basis: super::REPORTED, settings };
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
        Ok(self.client().table(&name.database, &name.name)?.map(convert::table).map(Arc::new))
    }

    fn select(&mut self, table: &Arc<Table>, keep: &dyn Fn(&str) -> bool, depth: &Depth) -> Result<Selection> {
        let mut outcome = None;
        let mut sink = |table| {
            outcome = Some(table);
            Ok(())
        };
        Survey::new(self, depth, keep, &mut sink).read_one(table.clone())?;
        let unreadable = match outcome {
            Some(Ok(selection)) => return Ok(selection),
            Some(Err(unreadable)) => unreadable.reason,
            None => super::DROPPED.to_owned(),
        };
        Err(Error::Unreadable { table: table.name.clone(), reason: unreadable })
    }

    fn survey(&mut self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_>) -> Result<()> {
        self.server.await_restarts();
        Survey::new(self, depth, &|_| true, sink).read_all(tables)
    }
}
