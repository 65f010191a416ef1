//! The names that the user may have meant, for a table or database that is not there.

use std::sync::Arc;

use crate::base::text::near_names;
use crate::catalog::{Table, TableName};
use crate::source::{Catalog, Error, Result};

/// Looking for a table in other databases costs a call for each, so it is done on small metastores only.
const MOST_DATABASES_SEARCHED: usize = 20;

impl Catalog {
    /// The error for a table that is not there names those that the user may have meant.
    pub fn require(&self, name: &TableName) -> Result<Arc<Table>> {
        match self.find(name)? {
            Some(table) => Ok(table),
            None if self.notes.is_some() => Err(Error::NoSuchTable { table: name.clone(), near: Vec::new() }),
            None => {
                let near = self.kept.hints.at(name).get(|| self.near_tables(name))?;
                Err(Error::NoSuchTable { table: name.clone(), near })
            }
        }
    }

    pub fn require_table_names(&self, database: &str) -> Result<Arc<[String]>> {
        let fetch = || Ok(self.source().table_names(database)?.map(Arc::from));
        self.kept.table_names.at(&database.to_owned()).get(fetch)?.ok_or_else(|| {
            let databases = self.databases().unwrap_or_default();
            let near = near_names(database, databases.iter().map(String::as_str)).into_iter().map(str::to_owned);
            Error::NoSuchDatabase { database: database.to_owned(), near: near.collect() }
        })
    }

    fn near_tables(&self, name: &TableName) -> Result<Vec<String>> {
        let siblings = self.require_table_names(&name.database)?;
        let near = near_names(&name.name, siblings.iter().map(String::as_str));
        let mut near: Vec<String> = near.into_iter().map(|table| format!("{}.{table}", name.database)).collect();
        // These are only hints, so a database that we may not read is passed over.
        let databases = if near.is_empty() { self.databases().unwrap_or_default() } else { Arc::default() };
        if databases.len() <= MOST_DATABASES_SEARCHED {
            let elsewhere = databases.iter().map(|database| TableName::new(database, &name.name));
            near.extend(elsewhere.filter(|it| matches!(self.find(it), Ok(Some(_)))).map(|it| it.to_string()));
        }
        Ok(near)
    }
}
