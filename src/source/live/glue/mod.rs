//! AWS Glue as a catalog.

mod convert;
mod expression;
mod pages;
mod partitions;
mod shared;
mod statistics;

pub use shared::Glue;

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::hive::has_columns_of_its_serde;
use super::link::{Definition, Link, Reply};
use crate::base::lock;
use crate::catalog::{Depth, KeyKind, Keys, Part, PartReader, Predicate, StatsByColumn, Table, TableName};
use crate::glue::{Action, Answer, wire};
use crate::source::{About, KeysFor};

/// For a page of databases or of tables.
const MOST_IN_PAGE: usize = 100;
/// Beyond this many, a table that a listing has brought is fetched again when it is wanted.
const MOST_TABLES_HELD: usize = 20_000;

/// Glue runs no SerDe.
fn define(table: Table) -> Definition {
    Definition { has_doubtful_columns: has_columns_of_its_serde(&table), table }
}

impl Link for Arc<Glue> {
    fn about(&mut self, _: KeysFor) -> Reply<About> {
        let version_basis = "assumed, as on EMR 6 and 7: Glue names no release";
        Ok(About { label: self.service.label.clone(), version: Some("3.1".into()), version_basis, ..About::default() })
    }

    fn partition_limit(&mut self) -> Reply<Option<usize>> {
        Ok(Some(partitions::MOST_AT_ONCE))
    }

    fn databases(&mut self) -> Reply<Vec<String>> {
        let mut names = Vec::new();
        let take = |page: Vec<wire::Database>| names.extend(page.into_iter().map(|it| it.name));
        match pages::all(&self.service, Action::GetDatabases, json!({ "MaxResults": MOST_IN_PAGE }), take)? {
            Answer::Given(()) => Ok(names),
            Answer::NotFound(error) | Answer::Invalid(error) | Answer::Unserved(error) => Err(error),
        }
    }

    fn table_names(&mut self, database: &str) -> Reply<Option<Vec<String>>> {
        let mut names = Vec::new();
        let take = |page: Vec<wire::Table>| {
            let mut held = lock(&self.tables);
            for wire in page {
                let name = TableName::new(database, &wire.name);
                names.push(name.name.clone());
                held.remove(&name);
                // Only `GetTable` follows a link to another catalog.
                if held.len() < MOST_TABLES_HELD && wire.target_table.is_none() {
                    held.insert(name.clone(), convert::table(name, wire));
                }
            }
        };
        let request = json!({ "DatabaseName": database, "MaxResults": MOST_IN_PAGE });
        Ok(pages::all(&self.service, Action::GetTables, request, take)?.found()?.map(|()| names))
    }

    fn table(&mut self, name: &TableName) -> Reply<Option<Definition>> {
        let request = json!({ "DatabaseName": name.database, "Name": name.name });
        let reply: Option<wire::OneTable> = self.service.call(Action::GetTable, request)?.found()?;
        Ok(reply.map(|it| define(convert::table(name.clone(), it.table))))
    }

    fn tables(&mut self, database: &str, names: &[String]) -> Reply<Vec<Definition>> {
        let mut found = Vec::new();
        for name in names.iter().map(|name| TableName::new(database, name)) {
            let held = lock(&self.tables).remove(&name);
            found.extend(held.map_or_else(|| self.table(&name), |table| Ok(Some(define(table))))?);
        }
        Ok(found)
    }

    fn keys(&mut self, _: &TableName, _: &[KeyKind]) -> Reply<Keys> {
        Ok(Keys::whole(Vec::new()))
    }

    fn partition_names(&mut self, table: &Table) -> Reply<Option<Vec<String>>> {
        self.all_names(table)
    }

    fn some_partition_names(&mut self, table: &Table, filter: &Predicate) -> Reply<Option<Vec<String>>> {
        self.filtered_names(table, filter)
    }

    fn partitions(&mut self, table: &Table, names: &[String], _: bool, depth: &Depth) -> Reply<Option<Vec<Part>>> {
        let mut reader = PartReader::default();
        let part = |it: convert::Partition| depth.part(&mut reader, table, it.name, it.location, &it.parameters);
        Ok(self.by_names(table, names)?.map(|found| found.into_iter().map(part).collect()))
    }

    fn table_stats(&mut self, table: &Table, columns: &[String]) -> Reply<Option<StatsByColumn>> {
        self.of_table(table, columns)
    }

    fn partition_stats(
        &mut self,
        table: &Table,
        names: &[String],
        columns: &[String],
    ) -> Reply<Option<Vec<(String, StatsByColumn)>>> {
        self.of_partitions(table, names, columns).map(Some)
    }

    /// Glue sizes its pages itself, so no batch need shrink.
    fn last_wait(&self) -> Duration {
        Duration::ZERO
    }

    fn notes(&self) -> Vec<String> {
        self.experience.notes()
    }
}
