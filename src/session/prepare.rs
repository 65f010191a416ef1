//! Binds a table's scan or a statement to the source's tables.

use std::sync::{Arc, LazyLock};

use chrono::NaiveDate;
use regex_lite::Regex;

use super::filled::Filled;
use super::made::Entry;
use super::{Cause, Error, Result, Script, Session};
use crate::base::Span;
use crate::base::text::pattern;
use crate::catalog::{Table, TableName, Usual};
use crate::hql::ast::{self, Statement};
use crate::hql::{self, Piece, Placeholder, Problem};
use crate::plan::{self, Context, Failure, Found, Missing, Prepared, Tables};
use crate::settings::Tuning;
use crate::source;

/// Answers the planner's questions, and keeps a failure of the source apart from a fault in the statement.
struct Lookup<'a> {
    session: &'a mut Session,
    tuning: &'a Tuning,
    failure: Option<source::Error>,
    missing: Option<TableName>,
}

impl Tables for Lookup<'_> {
    fn find(&mut self, name: &TableName) -> std::result::Result<Found, Missing> {
        match self.session.made.get(name) {
            Some(Entry::Table(own)) => return Ok(Found::Table(own.table.clone())),
            Some(Entry::View(view)) => return Ok(Found::ScriptView(view.clone())),
            Some(Entry::Unknown) => return Err(Missing::Undefined),
            Some(Entry::Dropped) => {
                self.missing = Some(name.clone());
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
        self.session.catalog.require(name).map(Found::Table).map_err(|error| {
            let message = error.to_string();
            self.missing = Some(name.clone());
            self.failure =
                Some(error).filter(|it| matches!(it, source::Error::Metastore(_) | source::Error::Snapshot { .. }));
            Missing::Absent(message)
        })
    }

    fn usual(&mut self, table: &Arc<Table>) -> Option<Arc<Usual>> {
        self.session.usual(table, self.tuning).map_err(|error| self.failure = Some(error)).ok()
    }

    fn job_day(&mut self, placeholder: &Placeholder) -> NaiveDate {
        self.session.made.job_day(placeholder)
    }
}

impl Session {
    /// The inner error says why a valid statement has no plan.
    pub(super) fn prepare_table(
        &mut self,
        table: &Arc<Table>,
        filter: Option<&str>,
        tuning: &Tuning,
    ) -> Result<std::result::Result<Prepared, String>> {
        let Some(filter) = filter else {
            return self.prepare(&plan::whole_table_query(&table.name, None), tuning, None);
        };
        let script = Script::new("--where", filter.to_owned());
        let piece = Piece::whole(filter);
        let filled = Filled::new(&script, &piece, &piece.text, &self.settings)?;
        let filter =
            parse_filter(filled.text()).map_err(|problem| filled.locate(Cause::Syntax, problem, &self.used_values))?;
        self.prepare(&plan::whole_table_query(&table.name, Some(filter)), tuning, Some(&filled))
    }

    pub(super) fn prepare(
        &mut self,
        statement: &Statement,
        tuning: &Tuning,
        written: Option<&Filled>,
    ) -> Result<std::result::Result<Prepared, String>> {
        let (database, now, is_traced) = (self.database.clone(), self.now, self.is_traced);
        let mut lookup = Lookup { session: self, tuning, failure: None, missing: None };
        let context = Context { database: &database, tuning, now, is_traced };
        match (plan::prepare(statement, &mut lookup, &context), lookup.failure) {
            (_, Some(failure)) => Err(failure.into()),
            (Ok(prepared), _) => Ok(Ok(prepared)),
            (Err(Failure::Unplannable(reason)), _) => Ok(Err(reason)),
            (Err(Failure::Invalid(problem)), _) => Err(match written {
                Some(filled) => {
                    filled.locate(lookup.missing.map_or(Cause::Meaning, Cause::NoSuchTable), problem, &self.used_values)
                }
                None => Error::Request(problem.message),
            }),
        }
    }
}

fn parse_filter(text: &str) -> std::result::Result<ast::Expr, Problem> {
    static BARE_DATE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?:[=<>(,]|(?i:between|and)\s)\s*(\d{4}-\d\d-\d\d)(?:$|[\s),])"));
    let is_quoted = |at: usize| text[..at].matches(['\'', '"']).count() % 2 == 1;
    let date =
        text.contains('-').then(|| BARE_DATE.captures(text)?.get(1)).flatten().filter(|date| !is_quoted(date.start()));
    match date {
        Some(date) => Err(Problem::new(
            Span::new(date.start(), date.end()),
            "without quotes this is a subtraction; quote the date, and the whole filter for the shell",
        )),
        None => hql::parse_expression(text),
    }
}
