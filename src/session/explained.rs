//! Advises on plans that the user has pasted.

use super::error::Result;
use super::observed::check_runs;
use super::{Error, Request, Script, Session};
use crate::advice::Forecast;
use crate::paste::explain::{Explained, Role};
use crate::paste::{self, Run};
use crate::report::advise as report;
use crate::report::advise::Subject;
use crate::settings::{Origin, Settings, Tuning, key};

impl Session {
    /// Takes the stages from the output of EXPLAIN, after any SET lines that the paste shows before it.
    pub fn advise_explained(&mut self, paste: &Script, request: &Request) -> Result<Vec<report::Statement>> {
        let plans =
            paste::explain::read(&paste.text).map_err(|problem| Error::Request(format!("{} {problem}", paste.name)))?;
        let listing = paste::read_settings(&paste.text);
        listing.unread.iter().for_each(|problem| problem.note_in(&mut self.settings, &paste.name));
        let (mut entries, mut runs) = (listing.entries.iter().peekable(), request.runs.iter());
        let mut statements = Vec::new();
        for plan in &plans {
            while let Some(entry) = entries.next_if(|it| it.line < plan.line) {
                entry.apply(&mut self.settings, &paste.name);
            }
            self.settings.set(
                key::ENGINE,
                plan.engine.key(),
                Origin::File { name: paste.name.clone(), line: plan.line },
            )?;
            let task = self.task(Subject::Explained { line: plan.line }, Tuning::read(&self.settings)?, request);
            // A query that was explained in both styles ran once.
            let run = match &request.runs[..] {
                [only] => Some(only),
                _ => plan.vertices.iter().any(|it| it.role == Role::Reduce).then(|| runs.next()).flatten(),
            };
            let run = run.map(|run| renumbered(run, plan)).transpose()?;
            let forecast = |_: &Settings, tuning: &Tuning, _| Forecast::of_explained(plan, tuning);
            statements.push(task.report(&forecast, None, request, &mut run.iter())?);
        }
        if request.runs.len() > 1 {
            check_runs(request, runs.len(), statements.iter())?;
        }
        Ok(statements)
    }
}

/// A plan counts MapReduce's jobs without reducers too, and those that may not run.
fn renumbered(run: &Run, plan: &Explained) -> Result<Run> {
    let message = "--observed shows a MapReduce stage that this plan lacks; give the EXPLAIN of the query that ran";
    run.numbered_as(&plan.jobs).ok_or_else(|| Error::Request(message.to_owned()))
}
