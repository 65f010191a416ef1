//! Plans a script for `check`, and keeps only what is worth saying.

use std::collections::HashSet;
use std::sync::Arc;

use super::error::Result;
use super::load::Loaded;
use super::request::Aims;
use super::run::Step;
use super::{Cause, Error, Located, Request, Script, Session};
use crate::advice::{self, Case, Future};
use crate::base::Span;
use crate::catalog::TableName;
use crate::hql;
use crate::lint::{File, Finding, Rule};
use crate::plan::Stage;
use crate::report::lint::Unjudged;
use crate::review::{self, Comment};
use crate::rules::Severity;
use crate::settings::Settings;
use crate::source::Kind;

/// How far a script is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Syntax,
    Plans,
}

#[derive(Default)]
pub struct Review {
    findings: Vec<Finding>,
    statements: usize,
    unjudged: Vec<Unjudged>,
    /// The tables and views that the scripts make.
    made: HashSet<TableName>,
    /// Those that they name and that are not there.
    missing: Vec<(TableName, Box<Located>)>,
}

impl Review {
    pub fn and(mut self, other: Self) -> Self {
        self.findings.extend(other.findings);
        self.statements += other.statements;
        self.unjudged.extend(other.unjudged);
        self.made.extend(other.made);
        self.missing.extend(other.missing);
        self
    }

    /// Gives the findings, the number of statements, and those among them that were not judged.
    pub fn conclude(mut self) -> (Vec<Finding>, usize, Vec<Unjudged>) {
        for (table, at) in std::mem::take(&mut self.missing) {
            // A job in several files passes tables from one to the next, and may drop them at its end.
            if self.made.contains(&table) {
                self.pass_over(&at, format!("{table} is made by another script, and is not there now."));
            } else {
                self.refuse(Rule::UnknownTable, &at);
            }
        }
        self.unjudged.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        (self.findings, self.statements, self.unjudged)
    }

    fn pass_over(&mut self, at: &Located, reason: String) {
        self.unjudged.push(Unjudged { file: at.file.clone(), line: at.position.line, reason });
    }

    fn refuse(&mut self, rule: Rule, at: &Located) {
        self.findings.push(Finding { is_refused: true, ..finding(rule, Severity::Error, at) });
    }

    fn note_error(&mut self, error: Error) -> Result<()> {
        let at = match error {
            Error::Statement(at) => at,
            // Lint reports the line, and the statements after it are planned without it.
            Error::Settings(_) => return Ok(()),
            other => return Err(other),
        };
        self.statements += 1;
        match at.cause.clone() {
            // Lint reports the first, and the second is no fault.
            Cause::Client | Cause::Unfilled => self.pass_over(&at, at.message.clone()),
            Cause::Syntax => self.refuse(Rule::BadStatement, &at),
            Cause::Meaning => self.refuse(Rule::InvalidStatement, &at),
            Cause::NoSuchTable(table) => self.missing.push((table, at)),
        }
        Ok(())
    }
}

fn finding(rule: Rule, severity: Severity, at: &Located) -> Finding {
    let file = Arc::new(File { name: at.file.as_str().into(), text: at.text.clone() });
    Finding { excerpt: at.excerpt.clone(), ..Finding::new(rule, severity, file, at.span, at.message.clone()) }
}

impl Session {
    /// Plans need tables.
    pub fn deepest(&self) -> Depth {
        if self.catalog.about.kind == Kind::Nothing { Depth::Syntax } else { Depth::Plans }
    }

    pub fn review(mut self, script: &Script, depth: Depth, aims: Aims) -> Result<Review> {
        let (mut review, request) = (Review::default(), Request { aims, ..Request::default() });
        self.run(script, &mut |session, step| {
            let judged = match step {
                Ok(_) if depth == Depth::Syntax => Ok(()),
                step => step.and_then(|step| session.judge(step, script, &request, &mut review)),
            };
            judged.or_else(|error| review.note_error(error))
        })?;
        review.made = self.made.created().cloned().collect();
        Ok(review)
    }

    fn judge(&mut self, step: Step, script: &Script, request: &Request, review: &mut Review) -> Result<()> {
        let (task, work) = self.task_of_step(&step, &script.name, request)?;
        review.statements += 1;
        let first_word = Span::within(hql::keyword(step.filled.text()), step.filled.text());
        let place = |span: Option<Span>, message| step.filled.located(span.unwrap_or(first_word), message);
        let Loaded { prepared, selections, .. } = match &work {
            Ok(loaded) => loaded,
            Err(reason) => {
                review.pass_over(&place(None, String::new()), format!("The plan is unknown: {reason}."));
                return Ok(());
            }
        };
        let (settings, tuning, goal) = (&task.settings, &task.tuning, task.goal);
        let forecast = |it: &Settings, tuning: &_, future| task.forecast(prepared, selections, (it, tuning), future);
        let now = forecast(settings, tuning, Future::TODAY);
        let case = Case { forecast: &now, outcomes: &advice::outcomes(&now, tuning, goal), settings, tuning, goal };
        let advise = || advice::advise(&now, &forecast, settings, tuning, goal);
        for Comment { rule, severity, span, message } in review::comments(prepared, selections, case, &advise) {
            review.findings.push(finding(rule, severity, &place(span, message)));
        }
        let is_unsized = |(stage, likely): &(&Stage, &Option<_>)| stage.reduce().is_some() && likely.is_none();
        let unsized_stage = now.stages.iter().zip(&now.likely).find(is_unsized);
        let doubt = now.blind_spots.first().cloned();
        if let Some(reason) =
            doubt.or(unsized_stage.map(|(stage, _)| format!("The size of {} is unknown.", stage.name)))
        {
            review.pass_over(&place(None, String::new()), reason);
        }
        Ok(())
    }
}
