//! The tables and views that a script has made, for its later statements.

use std::sync::Arc;

use super::{Result, Session};
use crate::advice::likely::Written;
use crate::catalog::{Selection, Table};
use crate::hql::ast::{NewTable, Statement, Target};
use crate::plan::{ScriptView, define_table};
use crate::settings::Tuning;

#[derive(Clone)]
pub(super) enum Made {
    View(Arc<ScriptView>),
    /// Either may be unknown.
    Table {
        definition: Option<Arc<Table>>,
        contents: Option<Selection>,
    },
}

impl Session {
    /// Notes the tables that a planned statement has made or filled. `written` lacks those of unknown size.
    pub(super) fn finish(&mut self, statement: &Statement, written: &[Written], tuning: &Tuning) {
        let Statement::Write(write) = statement else { return };
        for (target, _) in &write.inserts {
            let (name, earlier) = match target {
                Target::NewTable(new) => (self.full_name(&new.name), None),
                Target::Table { name, .. } => match self.made.remove(&self.full_name(name)) {
                    Some(Made::Table { definition, contents }) => (self.full_name(name), Some((definition, contents))),
                    _ => continue,
                },
                Target::Directory => continue,
            };
            let (definition, contents) = earlier.unwrap_or_default();
            let own = written.iter().find(|it| it.write.table.as_ref().is_some_and(|table| table.name == name));
            let definition = definition.or_else(|| own?.write.table.clone());
            self.made.insert(
                name,
                Made::Table { definition, contents: own.and_then(|it| it.as_selection(contents.as_ref(), tuning)) },
            );
        }
    }

    pub(super) fn note_new_table(&mut self, new: &NewTable) -> Result<()> {
        let table = define_table(new, &self.database);
        if self.made.contains_key(&table.name) || self.catalog.find(&table.name)?.is_some() {
            return Ok(());
        }
        let model = match new.like.as_ref().map(|like| self.full_name(like)) {
            Some(like) if let Some(Made::Table { definition, .. }) = self.made.get(&like) => definition.clone(),
            Some(like) => self.catalog.find(&like)?,
            None => Some(Arc::new(table.clone())).filter(|it| !it.columns.is_empty()),
        };
        let definition = model.map(|model| Arc::new(Table { name: table.name.clone(), ..(*model).clone() }));
        self.made.insert(table.name, Made::Table { definition, contents: None });
        Ok(())
    }
}
