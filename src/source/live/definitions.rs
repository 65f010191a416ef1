//! Fetches a batch of tables, and accounts for each name.

use std::collections::HashSet;

use super::link::{Definition, Link, Reply};
use crate::catalog::TableName;
use crate::source::{Reason, Unreadable};

/// An answer for each name. The batch call leaves tables out without a word, so one that is missing counts as
/// dropped only if the metastore no longer names it.
pub fn many(link: &mut dyn Link, database: &str, names: &[String]) -> Reply<Vec<Result<Definition, Unreadable>>> {
    let mut missing: HashSet<TableName> = names.iter().map(|name| TableName::new(database, name)).collect();
    let found = link.tables(database, names)?.into_iter().filter(|it| missing.remove(&it.table.name));
    let mut answers: Vec<_> = found.map(Ok).collect();
    if missing.is_empty() {
        return Ok(answers);
    }
    let still_named = link.table_names(database)?.unwrap_or_default();
    let still_named: HashSet<TableName> = still_named.iter().map(|name| TableName::new(database, name)).collect();
    for table in missing {
        answers.push(match still_named.contains(&table) {
            true => link.table(&table)?.ok_or_else(|| Unreadable { table, reason: withheld() }),
            false => Err(Unreadable { table, reason: Reason::Dropped }),
        });
    }
    Ok(answers)
}

pub fn withheld() -> Reason {
    Reason::Failed("the metastore names it, and then says that it is not there; check your rights to it".into())
}
