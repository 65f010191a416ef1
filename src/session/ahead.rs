//! Rehearses scripts to learn what they read, so that the catalog can fetch it in batches.
//!
//! The first rehearsal only parses, and finds the tables. The second binds the statements on tables with partitions,
//! and finds the partitions. Neither reports a fault: the real run meets it again.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::error::Result;
use super::run::Step;
use super::{Error, Script, Session};
use crate::base::parallel::map_in_parallel;
use crate::catalog::{Table, TableName};
use crate::hql::tables::Named;
use crate::settings::Tuning;

impl Session {
    /// Makes the scripts quicker to run, and changes nothing in what they give.
    pub fn load_ahead(&self, scripts: &[Script]) {
        if !self.catalog.is_remote() {
            return;
        }
        let rehearsal = Session { catalog: self.catalog.rehearsal().into(), ..self.clone() };
        let read: Vec<Vec<TableName>> = map_in_parallel(scripts, |script| rehearsal.clone().tables_read(script));
        if read.iter().map(Vec::len).sum::<usize>() < 2 || !self.catalog.load_tables(&rehearsal.catalog) {
            return;
        }
        let names: BTreeSet<&TableName> = read.iter().flatten().collect();
        let tables: Vec<Arc<Table>> = names.into_iter().filter_map(|name| rehearsal.stored(name)).collect();
        let fetches_columns = Tuning::read(&self.settings).is_ok_and(|it| it.fetches_column_stats());
        if !self.catalog.load_outlines(&tables, fetches_columns) {
            return;
        }
        let with_partitions = scripts.iter().zip(&read).filter(|(_, read)| rehearsal.any_has_partitions(read));
        map_in_parallel(with_partitions, |(script, _)| {
            _ = rehearsal
                .clone()
                .run(script, &mut |session, step| step.map_or(Ok(()), |it| session.note_partitions(&it)));
        });
        self.catalog.load_partitions(&rehearsal.catalog);
    }

    /// The catalog notes these, and the tables that the script writes or asks about.
    fn tables_read(&mut self, script: &Script) -> Vec<TableName> {
        let mut read = Vec::new();
        _ = self.run(script, &mut |session, step| {
            let Ok(Step { statement, .. }) = step else { return Ok(()) };
            let named = Named::in_statement(&statement);
            for table in named.read.iter().chain(&named.written) {
                session.stored(&session.full_name(table));
            }
            read.extend(named.read.iter().map(|table| session.full_name(table)));
            session.finish(&statement, &[], &Tuning::read(&session.settings)?);
            Ok(())
        });
        read
    }

    fn note_partitions(&mut self, step: &Step) -> Result<()> {
        let tuning = Tuning::read(&self.settings)?;
        let read: Vec<TableName> =
            Named::in_statement(&step.statement).read.iter().map(|it| self.full_name(it)).collect();
        if self.any_has_partitions(&read)
            && let Err(error @ Error::Source(_)) = self.load(&step.statement, &tuning, Some(&step.filled))
        {
            return Err(error);
        }
        self.finish(&step.statement, &[], &tuning);
        Ok(())
    }

    /// None for a table of the script's own.
    fn stored(&self, name: &TableName) -> Option<Arc<Table>> {
        (!self.made.hides(name)).then(|| self.catalog.find(name).ok()?).flatten()
    }

    fn any_has_partitions(&self, tables: &[TableName]) -> bool {
        tables.iter().filter_map(|name| self.stored(name)).any(|table| table.keeps_partitions())
    }
}
