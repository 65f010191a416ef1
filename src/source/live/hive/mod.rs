//! A Hive metastore as a catalog.

mod convert;
mod keys;

use std::time::Duration;

use super::link::{Definition, Link, Reply};
use crate::base::secret::redact;
use crate::catalog::{
    ColumnSummary, Depth, KeyKind, Keys, Part, StatsByColumn, Table, TableKind, TableName, aggregate_columns,
};
use crate::metastore::{self, Client, Error, Fault};
use crate::source::{About, KeysFor, version_basis};
use crate::thrift::api;

/// Above this many partitions in one request, the metastore refuses it.
const PARTITION_LIMIT: &str = "hive.metastore.limit.partition.request";
/// With one of these, a SerDe takes its columns from there, whatever the metastore has stored.
const SCHEMA_KEYS: [&str; 3] = ["avro.schema.literal", "avro.schema.url", "serialization.class"];
/// Hive names all of a query's partitions in one request for their combined statistics. PostgreSQL takes no more
/// than 32,767 values in a statement, so above this we ask in pieces and combine the answers.
const MOST_PARTITIONS_COMBINED: usize = 20_000;

pub struct Hive(pub Client);

impl Hive {
    /// With the columns that Hive itself would see.
    fn define(&mut self, wire: api::Table) -> Reply<Definition> {
        let mut table = convert::table(wire);
        if !has_columns_of_its_serde(&table) {
            return Ok(Definition { table, has_doubtful_columns: false });
        }
        // Hive 3 refuses this unless metastore.storage.schema.reader.impl is set.
        let fields = match self.0.fields(&table.name.database, &table.name.name) {
            Err(Error { fault: Fault::Refused { .. }, .. }) => Vec::new(),
            fields => fields?.unwrap_or_default(),
        };
        let has_doubtful_columns = fields.is_empty();
        if !has_doubtful_columns {
            table.columns = convert::columns(fields);
        }
        Ok(Definition { table, has_doubtful_columns })
    }
}

pub fn has_columns_of_its_serde(table: &Table) -> bool {
    let is_set = |key: &&str| table.parameters.contains_key(*key) || table.storage.serde_parameters.contains_key(*key);
    table.kind() == TableKind::Files
        && table.storage.serde.is_some()
        && (table.columns.is_empty() || SCHEMA_KEYS.iter().any(is_set))
}

impl Link for Hive {
    fn about(&mut self, keys: KeysFor) -> Reply<About> {
        let version = self.0.version()?;
        let values = self.0.config_values(&keys(version.as_deref()))?;
        let settings = values.into_iter().map(|(key, value)| (key.clone(), redact(&key, value))).collect();
        let version_basis = match version.as_deref() {
            Some(metastore::ANY_3) => "the metastore's release, or else 3.0, which has the same calls",
            other => version_basis(other),
        };
        Ok(About { label: self.0.endpoint().to_string(), version, version_basis, settings, ..About::default() })
    }

    fn partition_limit(&mut self) -> Reply<Option<usize>> {
        Ok(self.0.config_values(&[PARTITION_LIMIT])?.first().and_then(|(_, value)| value.trim().parse().ok()))
    }

    fn databases(&mut self) -> Reply<Vec<String>> {
        self.0.databases()
    }

    fn table_names(&mut self, database: &str) -> Reply<Option<Vec<String>>> {
        self.0.table_names(database)
    }

    fn materialized_views(&mut self, database: &str) -> Reply<Vec<String>> {
        self.0.materialized_views(database)
    }

    fn table(&mut self, name: &TableName) -> Reply<Option<Definition>> {
        self.0.table(&name.database, &name.name)?.map(|wire| self.define(wire)).transpose()
    }

    fn tables(&mut self, database: &str, names: &[String]) -> Reply<Vec<Definition>> {
        self.0.tables(database, names)?.into_iter().map(|wire| self.define(wire)).collect()
    }

    fn keys(&mut self, table: &TableName, kinds: &[KeyKind]) -> Reply<Keys> {
        keys::fetch(&mut self.0, table, kinds)
    }

    fn partition_names(&mut self, table: &Table) -> Reply<Option<Vec<String>>> {
        self.0.partition_names(&table.name.database, &table.name.name)
    }

    fn partitions(&mut self, table: &Table, names: &[String], slim: bool, depth: &Depth) -> Reply<Option<Vec<Part>>> {
        let TableName { database, name } = &table.name;
        let wire = match slim {
            true => self.0.partition_parameters(database, name, names, crate::catalog::keys::LIKE_NO_FIGURE)?,
            false => self.0.partitions(database, name, names)?,
        };
        Ok(wire.map(|wire| convert::partitions(table, wire, depth)))
    }

    fn table_stats(&mut self, table: &Table, columns: &[String]) -> Reply<Option<StatsByColumn>> {
        Ok(self.0.table_column_stats(&table.name.database, &table.name.name, columns)?.map(convert::column_stats))
    }

    fn partition_stats(
        &mut self,
        table: &Table,
        names: &[String],
        columns: &[String],
    ) -> Reply<Option<Vec<(String, StatsByColumn)>>> {
        let found = self.0.partition_column_stats(&table.name.database, &table.name.name, names, columns)?;
        Ok(found
            .map(|it| it.part_stats.0.into_iter().map(|(name, wire)| (name, convert::column_stats(wire))).collect()))
    }

    fn combined_stats(&mut self, table: &Table, names: &[String], columns: &[String]) -> Reply<Option<ColumnSummary>> {
        let TableName { database, name } = &table.name;
        let (mut pieces, mut is_partial) = (Vec::<StatsByColumn>::new(), false);
        for names in names.chunks(MOST_PARTITIONS_COMBINED) {
            let Some(combined) = self.0.combined_column_stats(database, name, names, columns)? else { return Ok(None) };
            is_partial |= combined.parts_found != names.len() as i64;
            pieces.push(convert::column_stats(combined.col_stats));
        }
        let columns = match <[_; 1]>::try_from(pieces) {
            Ok([only]) => only,
            Err(pieces) => aggregate_columns(&pieces.iter().collect::<Vec<_>>(), columns).columns,
        };
        Ok(Some(ColumnSummary { columns, is_partial, refused: Vec::new() }))
    }

    fn last_wait(&self) -> Duration {
        self.0.last_wait
    }

    fn disconnect(&mut self) {
        self.0.disconnect()
    }

    fn await_restarts(&self) {
        self.0.await_restarts()
    }
}
