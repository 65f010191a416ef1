//! Plans tables and statements, and advises on them.

use std::sync::{Arc, LazyLock};

use regex_lite::Regex;

use super::script::Filled;
use super::{Aims, Error, Made, Result, Script, Session};
use crate::advice::{self, Advice, Fit};
use crate::base::{Engine, Span};
use crate::catalog::{Selection, Table, TableName};
use crate::hql::ast::{self, Statement};
use crate::hql::{self, Piece, Problem};
use crate::plan::{self, Context, Failure, Found, Plan, Prepared, Tables};
use crate::report::advise::{self as report, Subject};
use crate::rules::{self, Finding, RULES, Severity, Thresholds};
use crate::settings::Tuning;
use crate::source::{self, Columns, Depth, List};

/// Hive's size counts as wrong when it is off by this factor.
const TOLERATED_ERROR: i64 = 2;

/// Answers the planner's questions, and keeps a failure of the source apart from a fault in the statement.
struct Lookup<'a> {
    session: &'a mut Session,
    failure: Option<source::Error>,
}

impl Tables for Lookup<'_> {
    fn find(&mut self, name: &TableName) -> std::result::Result<Found, String> {
        match self.session.made.get(name) {
            Some(Made::Table) => return Ok(Found::ScriptTable),
            Some(Made::View { query, columns, database }) => {
                return Ok(Found::ScriptView {
                    query: query.clone(),
                    columns: columns.clone(),
                    database: database.clone(),
                });
            }
            None => {}
        }
        self.session.table(name).map(Found::Stored).map_err(|error| {
            let message = error.to_string();
            self.failure =
                Some(error).filter(|it| matches!(it, source::Error::Metastore(_) | source::Error::Snapshot { .. }));
            message
        })
    }
}

impl Session {
    /// Advice that is safe before any query on the table, or on the partitions that `filter` selects.
    pub fn advise_table(&mut self, name: &str, filter: Option<&str>, aims: Aims) -> Result<report::Statement> {
        let table = self.table_named(name)?;
        let tuning = Tuning::read(&self.settings)?;
        let subject = Subject::Table(table.name.clone());
        match self.prepare_table(&table, filter, &tuning)? {
            Ok(prepared) => self.advise(subject, &prepared, &tuning, aims),
            Err(reason) => Ok(report::Statement::unplanned(subject, tuning.engine, reason)),
        }
    }

    /// A statement that Hive would refuse gives an error in its place, and the others are still planned.
    pub fn advise_script(&mut self, script: &Script, aims: Aims) -> Result<Vec<Result<report::Statement>>> {
        let mut statements = Vec::new();
        for (piece, line) in script.pieces()? {
            match self.advise_piece(script, &piece, line, aims) {
                Ok(None) => {}
                Ok(Some(statement)) => statements.push(Ok(statement)),
                Err(error @ Error::Statement(_)) => statements.push(Err(error)),
                Err(other) => return Err(other),
            }
        }
        Ok(statements)
    }

    fn advise_piece(
        &mut self,
        script: &Script,
        piece: &Piece,
        line: usize,
        aims: Aims,
    ) -> Result<Option<report::Statement>> {
        let filled = self.fill(script, piece, line)?;
        let Some(statement) = self.step(&filled)? else { return Ok(None) };
        let tuning = Tuning::read(&self.settings)?;
        let subject = |verb| Subject::Statement { verb, line, span: piece.span };
        let (subject, prepared) = match &statement {
            Statement::Query(query) => (subject("SELECT"), self.prepare(query, &tuning, Some(&filled))),
            Statement::Modify(verb) => (subject(verb), Ok(Err(format!("{verb} is not modelled")))),
            _ => (subject("INSERT"), Ok(Err("writes are not modelled".to_owned()))),
        };
        self.finish(&statement);
        Ok(Some(match prepared? {
            Ok(prepared) => self.advise(subject, &prepared, &tuning, aims)?,
            Err(reason) => report::Statement::unplanned(subject, tuning.engine, reason),
        }))
    }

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
        let filled = self.fill(&script, &Piece { span: Span::new(0, filter.len()), text: filter.to_owned() }, 1)?;
        filled.require_variables()?;
        let filter = parse_filter(filled.text()).map_err(|problem| filled.locate(problem))?;
        self.prepare(&plan::whole_table_query(&table.name, Some(filter)), tuning, Some(&filled))
    }

    fn prepare(
        &mut self,
        query: &ast::Query,
        tuning: &Tuning,
        written: Option<&Filled>,
    ) -> Result<std::result::Result<Prepared, String>> {
        let (database, now) = (self.database.clone(), self.now);
        let mut lookup = Lookup { session: self, failure: None };
        match (plan::prepare(query, &mut lookup, &Context { database: &database, tuning, now }), lookup.failure) {
            (_, Some(failure)) => Err(failure.into()),
            (Ok(prepared), _) => Ok(Ok(prepared)),
            (Err(Failure::Unplannable(reason)), _) => Ok(Err(reason)),
            (Err(Failure::Invalid(problem)), _) => Err(match written {
                Some(filled) => filled.locate(problem),
                None => Error::Request(problem.message),
            }),
        }
    }

    fn advise(
        &mut self,
        subject: Subject,
        prepared: &Prepared,
        tuning: &Tuning,
        aims: Aims,
    ) -> Result<report::Statement> {
        let is_by_files = tuning.engine == Engine::MapReduce;
        let mut selections = Vec::new();
        for read in &prepared.reads {
            // Our own estimate wants column statistics even where Hive does not fetch them.
            let columns =
                if tuning.fetch_column_stats && !is_by_files { Columns::Named } else { Columns::NamedIfMarked };
            let depth = Depth {
                parameters: false,
                list: if is_by_files { List::All } else { List::Unsized },
                columns: columns(read.columns.clone()),
            };
            selections.push(self.source.select(&read.table, &read.partition_test(), &depth)?);
        }
        let plan = prepared.plan(&selections, tuning);
        let goal = self.goal(aims, matches!(subject, Subject::Table(_)));
        let advice = advice::advise(prepared, &plan, &selections, tuning, goal);
        let repairs = if !is_by_files && is_misled(&plan, &advice) {
            misleading_stats(prepared, &selections, tuning)
        } else {
            Vec::new()
        };
        Ok(report::Statement::new(subject, &plan, &advice, &repairs, &self.settings, tuning))
    }
}

fn parse_filter(text: &str) -> std::result::Result<ast::Expr, Problem> {
    static BARE_DATE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:[=<>(,]|(?i:between|and)\s)\s*(\d{4}-\d\d-\d\d)(?:$|[\s),])").expect("the pattern is valid")
    });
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

fn is_misled(plan: &Plan, advice: &Advice) -> bool {
    advice.shuffles.iter().any(|shuffle| {
        let believed = plan.stages[shuffle.stage].reduce().and_then(|reduce| reduce.believed_bytes);
        let is_off = |(believed, likely): (i64, i64)| believed.max(likely) / TOLERATED_ERROR > believed.min(likely);
        shuffle.now.as_ref().is_none_or(|now| now.fit != Some(Fit::Fine))
            || believed.zip(shuffle.likely.as_ref().map(|it| it.bytes.mid)).is_some_and(is_off)
    })
}

/// The findings that explain a wrong size.
fn misleading_stats(prepared: &Prepared, selections: &[Selection], tuning: &Tuning) -> Vec<Finding> {
    let thresholds = Thresholds::default();
    let mut findings: Vec<Finding> = Vec::new();
    for (read, selection) in prepared.reads.iter().zip(selections) {
        let subject = rules::Subject {
            selection,
            tuning,
            thresholds: &thresholds,
            full_scan: None,
            columns: Some(&read.columns),
        };
        for finding in RULES.iter().filter(|rule| rule.judges_stats).filter_map(|rule| rule.apply(&subject)) {
            if finding.misleads && finding.severity > Severity::Info && !findings.contains(&finding) {
                findings.push(finding);
            }
        }
    }
    findings
}
