//! Plans a statement, or a table's scan, on the source's tables as the script has left them.

use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use super::error::Result;
use super::filled::Filled;
use super::lookup::Lookup;
use super::{Cause, Error, Script, Session};
use crate::base::Span;
use crate::base::text::pattern;
use crate::catalog::{Predicate, Selection, Table};
use crate::hql::ast::{self, Statement};
use crate::hql::{self, Piece, Problem};
use crate::plan::{self, Context, Failure, Planned, Prepared, Read};
use crate::settings::Tuning;

/// A statement that is bound, with what it reads.
pub(super) struct Loaded {
    pub prepared: Prepared,
    pub selections: Vec<Selection>,
    /// With its name, where a daily table is asked about as a whole.
    pub usual_period: Option<(String, Selection)>,
}

/// The error says why a valid statement has no plan.
pub(super) type Work<T = Loaded> = std::result::Result<T, String>;

impl Session {
    /// `written` is the text that an error points into.
    pub(super) fn load(&mut self, statement: &Statement, tuning: &Tuning, written: Option<&Filled>) -> Result<Work> {
        let planned = self.in_context(tuning, written, |lookup, context| plan::plan(statement, lookup, context))?;
        Ok(planned.map(|Planned { prepared, selections }| Loaded { prepared, selections, usual_period: None }))
    }

    /// What a statement would read. Nothing is loaded.
    pub(super) fn reads(
        &mut self,
        statement: &Statement,
        tuning: &Tuning,
        written: Option<&Filled>,
    ) -> Result<Work<Vec<Read>>> {
        self.in_context(tuning, written, |lookup, context| Ok(plan::prepare(statement, lookup, context)?.reads))
    }

    /// The filter of a query of one table, as it is written.
    pub(super) fn filter(
        &mut self,
        query: &Statement,
        tuning: &Tuning,
        written: Option<&Filled>,
    ) -> Result<Work<Predicate>> {
        self.in_context(tuning, written, |lookup, context| plan::written_filter(query, lookup, context))
    }

    /// Gives `then` a query of the whole table, or of the partitions that `filter` selects, and the filter's text.
    pub(super) fn with_scan<T>(
        &mut self,
        table: &Arc<Table>,
        filter: Option<&str>,
        then: impl FnOnce(&mut Self, &Statement, Option<&Filled>) -> Result<T>,
    ) -> Result<T> {
        let Some(filter) = filter else { return then(self, &plan::whole_table_query(&table.name, None), None) };
        let script = Script::new("--where", filter.to_owned());
        let piece = Piece::whole(filter);
        let filled = Filled::new(&script, &piece, &piece.text, &self.settings)?;
        let filter =
            parse_filter(filled.text()).map_err(|problem| filled.locate(Cause::Syntax, problem, &self.used_values))?;
        then(self, &plan::whole_table_query(&table.name, Some(filter)), Some(&filled))
    }

    fn in_context<T>(
        &mut self,
        tuning: &Tuning,
        written: Option<&Filled>,
        step: impl FnOnce(&mut Lookup, &Context) -> std::result::Result<T, Failure>,
    ) -> Result<Work<T>> {
        let (database, now, is_traced) = (self.database.clone(), self.now, self.is_traced);
        let context = Context { database: &database, tuning, now, is_traced };
        let (cause, problem) = match step(&mut Lookup { session: self, tuning }, &context) {
            Ok(done) => return Ok(Ok(done)),
            Err(Failure::Unplannable(reason)) => return Ok(Err(reason)),
            Err(Failure::Unreadable(error)) => {
                return Err(error
                    .downcast()
                    .map_or_else(|other| Error::Request(other.to_string()), |it| Error::Source(*it)));
            }
            Err(Failure::Invalid(problem)) => (Cause::Meaning, problem),
            Err(Failure::NoSuchTable(name, problem)) => (Cause::NoSuchTable(name), problem),
        };
        Err(match written {
            Some(filled) => filled.locate(cause, problem, &self.used_values),
            None => Error::Request(problem.message),
        })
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
