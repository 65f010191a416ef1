//! Answers the planner's questions: from what the script has made, or else from the source.

use std::sync::Arc;

use chrono::NaiveDate;

use super::Session;
use super::made::Entry;
use crate::catalog::{Depth, KeyKind, Keys, Selection, Table, TableName, Usual};
use crate::hql::Placeholder;
use crate::plan::{Catalog, Found, Missing, Read, Tables, Unreadable};
use crate::settings::Tuning;
use crate::source;

pub(super) struct Lookup<'a> {
    pub session: &'a mut Session,
    pub tuning: &'a Tuning,
}

impl Tables for Lookup<'_> {
    fn find(&mut self, name: &TableName) -> Result<Found, Missing> {
        match self.session.made.get(name) {
            Some(Entry::Table(own)) => return Ok(Found::Table(own.table.clone())),
            Some(Entry::View(view)) => return Ok(Found::ScriptView(view.clone())),
            Some(Entry::Unknown) => return Err(Missing::Undefined),
            Some(Entry::Dropped) => {
                let message = format!(
                    "there is no table `{name}` here, after the script's DROP or RENAME; check the name, and the order of the statements"
                );
                return Err(Missing::Absent(message));
            }
            None => {}
        }
        // A table's name is in lower case, and a variable's need not be.
        if let Some((_, lower)) = Placeholder::first_in(&name.database) {
            return Err(Missing::Unfilled(Placeholder::first_in(&self.session.database).map_or(lower, |(_, it)| it)));
        }
        self.session.catalog.require(name).map(Found::Table).map_err(|error| match error {
            source::Error::Metastore(_) | source::Error::Snapshot { .. } => Missing::Unreadable(error.into()),
            _ => Missing::Absent(error.to_string()),
        })
    }

    fn keys(&mut self, table: &Table, kinds: &[KeyKind]) -> Result<Keys, Unreadable> {
        Ok(self.session.catalog.keys(table, kinds)?)
    }

    fn usual(&mut self, table: &Arc<Table>) -> Result<Option<Arc<Usual>>, Unreadable> {
        Ok(Some(self.session.usual(table, self.tuning)?))
    }

    fn materialized_views(&mut self, database: &str) -> Result<Vec<Arc<Table>>, Unreadable> {
        let mut views = self.session.catalog.materialized_views(database)?;
        views.retain(|view| !matches!(self.session.made.get(&view.name), Some(Entry::Dropped)));
        Ok(views)
    }

    fn job_day(&mut self, placeholder: &Placeholder) -> NaiveDate {
        self.session.made.job_day(placeholder)
    }
}

impl Catalog for Lookup<'_> {
    fn select(&mut self, read: &Read, depth: &Depth) -> Result<Selection, Unreadable> {
        Ok(self.session.select_as_left(read, depth, self.tuning)?)
    }
}
