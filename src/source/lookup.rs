//! Finds a table or database, or the names that the user may have meant.

use std::sync::Arc;

use super::{Error, Result, Source};
use crate::base::text::near_names;
use crate::catalog::{Table, TableName};

/// Looking for a table in other databases costs a call for each, so it is done on small metastores only.
const MOST_DATABASES_SEARCHED: usize = 20;

pub fn require_table(source: &mut dyn Source, name: &TableName) -> Result<Arc<Table>> {
    if let Some(table) = source.table(name)? {
        return Ok(table);
    }
    let siblings = require_table_names(source, &name.database)?;
    let near = near_names(&name.name, siblings.iter().map(String::as_str));
    let mut near: Vec<String> = near.into_iter().map(|table| format!("{}.{table}", name.database)).collect();
    // These are only hints, so a database that we may not read is passed over.
    let databases = if near.is_empty() { source.databases().unwrap_or_default() } else { Vec::new() };
    if databases.len() <= MOST_DATABASES_SEARCHED {
        let elsewhere = databases.iter().map(|database| TableName::new(database, &name.name));
        near.extend(elsewhere.filter(|it| matches!(source.table(it), Ok(Some(_)))).map(|it| it.to_string()));
    }
    Err(Error::NoSuchTable { table: name.clone(), near })
}

pub fn require_table_names(source: &mut dyn Source, database: &str) -> Result<Vec<String>> {
    if let Some(names) = source.table_names(database)? {
        return Ok(names);
    }
    let databases = source.databases().unwrap_or_default();
    let near = near_names(database, databases.iter().map(String::as_str)).into_iter().map(str::to_owned).collect();
    Err(Error::NoSuchDatabase { database: database.to_owned(), near })
}
