//! What a statement of SQL does to the session.

use std::sync::Arc;

use super::ddl::Outcome;
use super::error::Result;
use super::filled::Filled;
use super::load::{Loaded, Work};
use super::made::Entry;
use super::run::Step;
use super::task::Task;
use super::{Cause, Request, Session};
use crate::advice::Future;
use crate::hql;
use crate::hql::ast::Statement;
use crate::plan::{Destination, ScriptView};
use crate::report::advise::Subject;
use crate::settings::Tuning;

impl Session {
    /// Loads what the statement reads, and notes what it writes.
    pub(super) fn task_of_step(&mut self, step: &Step, script: &Arc<str>, request: &Request) -> Result<(Task, Work)> {
        let &Step { ref statement, ref filled, line, ref sourced, span } = step;
        let tuning = Tuning::read(&self.settings)?;
        let work = self.load(statement, &tuning, Some(filled));
        let subject =
            Subject::Statement { verb: statement.verb(), line, script: script.clone(), sourced: sourced.clone(), span };
        let task = self.task(subject, tuning, request);
        let outcomes = match (statement, &work) {
            (Statement::Write(_) | Statement::Modify(_), Ok(Ok(loaded))) => outcomes(&task, loaded),
            _ => Vec::new(),
        };
        self.finish(statement, &outcomes, &tuning);
        Ok((task, work?))
    }

    /// Gives back a statement that has a plan.
    pub(super) fn carry_out_sql(&mut self, filled: &Filled) -> Result<Option<Statement>> {
        let statement = match hql::parse_statement(filled.text()) {
            Ok(statement) => statement,
            Err(problem) => {
                for (name, change) in hql::changes_in(filled.text()) {
                    self.change(self.full_name(&name), change)?;
                }
                return Err(filled.locate(Cause::Syntax, problem, &self.used_values));
            }
        };
        match statement {
            Statement::Use(database) => {
                self.database = database;
                self.used_values.extend(filled.values());
            }
            Statement::CreateView { name, columns, query, if_not_exists } => {
                let name = self.full_name(&name);
                if !(if_not_exists && self.may_exist(&name)?) {
                    let view = ScriptView { query, columns, database: self.database.clone() };
                    self.made.create(name, Entry::View(view.into()), false);
                    self.used_values.extend(filled.values());
                }
            }
            Statement::CreateTable(new) => self.create_table(&new)?,
            Statement::Drop(name) => _ = self.made.remove(&self.full_name(&name)),
            Statement::DropDatabase(name) => self.made.drop_database(name),
            Statement::Change(name, change) => self.change(self.full_name(&name), change)?,
            Statement::Other => {}
            planned => return Ok(Some(planned)),
        }
        Ok(None)
    }
}

/// What a statement that reads no data that we know of writes is not nothing, but unknown.
fn outcomes(task: &Task, Loaded { prepared, selections, .. }: &Loaded) -> Vec<Outcome> {
    let forecast = task.forecast(prepared, selections, (&task.settings, &task.tuning), Future::TODAY);
    let is_sure = forecast.blind_spots.is_empty() && !prepared.has_open_placeholder();
    let has_input = is_sure || selections.iter().all(|it| !it.parts.is_empty());
    let outcome = |destination: Destination| {
        let written = forecast.flows.written.values().find(|it| it.write.position == destination.position);
        let written = written.filter(|it| has_input && (is_sure || it.rows >= 1.0)).cloned();
        Outcome { destination, written, is_sure }
    };
    prepared.destinations(selections).into_iter().map(outcome).collect()
}
