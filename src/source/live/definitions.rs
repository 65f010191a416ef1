//! Fetches the definitions of tables, with the columns that Hive itself would see.

use std::collections::HashSet;

use super::convert;
use crate::catalog::{Table, TableKind, TableName};
use crate::metastore::{Client, Error, Fault};
use crate::source::{Reason, Unreadable};
use crate::thrift::api;

/// With one of these, a SerDe takes its columns from there, whatever the metastore has stored.
const SCHEMA_KEYS: [&str; 3] = ["avro.schema.literal", "avro.schema.url", "serialization.class"];

pub const DOUBTFUL_COLUMNS: &str =
    "its columns come from its SerDe's schema, which the metastore would not read; the stored ones may be out of date";

pub struct Definition {
    pub table: Table,
    pub has_doubtful_columns: bool,
}

pub fn one(client: &mut Client, name: &TableName) -> Result<Option<Definition>, Error> {
    client.table(&name.database, &name.name)?.map(|wire| define(client, wire)).transpose()
}

/// Those that the batch call returns.
pub fn some(client: &mut Client, database: &str, names: &[String]) -> Result<Vec<Definition>, Error> {
    client.tables(database, names)?.into_iter().map(|wire| define(client, wire)).collect()
}

/// An answer for each name. The batch call leaves tables out without a word, so one that is missing counts as
/// dropped only if the metastore no longer names it.
pub fn many(
    client: &mut Client,
    database: &str,
    names: &[String],
) -> Result<Vec<Result<Definition, Unreadable>>, Error> {
    let mut missing: HashSet<TableName> = names.iter().map(|name| TableName::new(database, name)).collect();
    let found = some(client, database, names)?.into_iter().filter(|it| missing.remove(&it.table.name));
    let mut answers: Vec<_> = found.map(Ok).collect();
    if missing.is_empty() {
        return Ok(answers);
    }
    let still_named = client.table_names(database)?.unwrap_or_default();
    let still_named: HashSet<TableName> = still_named.iter().map(|name| TableName::new(database, name)).collect();
    for table in missing {
        answers.push(match still_named.contains(&table) {
            true => one(client, &table)?.ok_or_else(|| Unreadable { table, reason: withheld() }),
            false => Err(Unreadable { table, reason: Reason::Dropped }),
        });
    }
    Ok(answers)
}

pub fn withheld() -> Reason {
    Reason::Failed("the metastore names it, and then says that it is not there; check your rights to it".into())
}

fn define(client: &mut Client, wire: api::Table) -> Result<Definition, Error> {
    let mut table = convert::table(wire);
    if !has_columns_of_its_serde(&table) {
        return Ok(Definition { table, has_doubtful_columns: false });
    }
    // Hive 3 refuses this unless metastore.storage.schema.reader.impl is set.
    let fields = match client.fields(&table.name.database, &table.name.name) {
        Err(Error { fault: Fault::Refused { .. }, .. }) => Vec::new(),
        fields => fields?.unwrap_or_default(),
    };
    let has_doubtful_columns = fields.is_empty();
    if !has_doubtful_columns {
        table.columns = convert::columns(fields);
    }
    Ok(Definition { table, has_doubtful_columns })
}

fn has_columns_of_its_serde(table: &Table) -> bool {
    let is_set = |key: &&str| table.parameters.contains_key(*key) || table.storage.serde_parameters.contains_key(*key);
    table.kind() == TableKind::Files
        && table.storage.serde.is_some()
        && (table.columns.is_empty() || SCHEMA_KEYS.iter().any(is_set))
}
