//! What a statement of SQL does to the session.

use std::sync::Arc;

use super::filled::Filled;
use super::load::Work;
use super::script::Step;
use super::task::Task;
use super::{Cause, Made, Request, Result, Session};
use crate::advice::Future;
use crate::hql;
use crate::hql::ast::Statement;
use crate::plan::ScriptView;
use crate::report::advise::Subject;
use crate::settings::Tuning;

impl Session {
    /// Loads what the statement reads, and notes what it writes.
    pub(super) fn task_of_step(&mut self, step: &Step, script: &Arc<str>, request: &Request) -> Result<(Task, Work)> {
        let &Step { ref statement, ref filled, line, ref sourced, span } = step;
        let tuning = Tuning::read(&self.settings)?;
        let prepared = self.prepare(statement, &tuning, Some(filled));
        let work = prepared.and_then(|prepared| self.load(prepared, &tuning));
        let subject =
            Subject::Statement { verb: statement.verb(), line, script: script.clone(), sourced: sourced.clone(), span };
        let task = self.task(subject, tuning, request);
        let written = match (statement, &work) {
            (Statement::Write(_), Ok(Ok(loaded))) => task
                .forecast(&loaded.prepared, &loaded.selections, (&task.settings, &tuning), Future::TODAY)
                .flows
                .written
                .into_values()
                .collect(),
            _ => Vec::new(),
        };
        self.finish(statement, &written, &tuning);
        Ok((task, work?))
    }

    /// Gives back a statement that has a plan.
    pub(super) fn carry_out_sql(&mut self, filled: &Filled) -> Result<Option<Statement>> {
        let statement = hql::parse_statement(filled.text());
        match statement.map_err(|problem| filled.locate(Cause::Syntax, problem, &self.used_values))? {
            Statement::Use(database) => {
                self.database = database;
                self.used_values.extend(filled.values());
            }
            Statement::CreateView { name, columns, query } => {
                let view = Made::View(Arc::new(ScriptView { query, columns, database: self.database.clone() }));
                self.made.insert(self.full_name(&name), view);
                self.used_values.extend(filled.values());
            }
            // `IF NOT EXISTS` is the usual form, and a table that is made anew is filled much as it was before.
            Statement::CreateTable(new) => self.note_new_table(&new)?,
            Statement::Drop(name) => _ = self.made.remove(&self.full_name(&name)),
            Statement::Other => {}
            planned => return Ok(Some(planned)),
        }
        Ok(None)
    }
}
