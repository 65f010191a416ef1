//! Advises on tables, statements and pasted plans.

use super::error::Result;
use super::load::Work;
use super::observed::check_runs;
use super::request::Request;
use super::task::Task;
use super::{Error, Script, Session};
use crate::base::parallel::map_meanwhile;
use crate::paste::Run;
use crate::report::advise as report;
use crate::report::advise::Subject;
use crate::settings::Tuning;

impl Session {
    /// Advice that is safe before any query on the table, or on the partitions that `filter` selects.
    pub fn advise_table(&mut self, name: &str, filter: Option<&str>, request: &Request) -> Result<report::Statement> {
        if request.runs.len() > 1 {
            return Err(Error::Request("--observed shows several runs; for a table, give just one".into()));
        }
        let table = self.table_named(name)?;
        let tuning = Tuning::read(&self.settings)?;
        let mut work =
            self.with_scan(&table, filter, |session, query, written| session.load(query, &tuning, written))?;
        let is_whole = filter.is_none() && request.runs.is_empty() && request.shuffle_sizes.is_empty();
        if let Some(loaded) = work.as_mut().ok().filter(|_| is_whole) {
            loaded.usual_period = if let [table] = &loaded.selections[..] { table.usual_period() } else { None };
        }
        self.task(Subject::Table(table.name.clone()), tuning, request).advise(&work, request, &mut request.runs.iter())
    }

    /// The stages of each statement, without advice.
    pub fn plan_script(&mut self, script: &Script, request: &Request) -> Result<Vec<Work<Vec<report::StageView>>>> {
        self.load_ahead(std::slice::from_ref(script));
        let mut plans = Vec::new();
        self.run(script, &mut |session, step| {
            let (task, work) = session.task_of_step(&step?, &script.name, request)?;
            plans.push(work.map(|loaded| task.stages(&loaded)));
            Ok(())
        })?;
        Ok(plans)
    }

    /// A statement that Hive would refuse gives an error in its place, and the others are still planned.
    pub fn advise_script(&mut self, script: &Script, request: &Request) -> Result<Vec<Result<report::Statement>>> {
        self.load_ahead(std::slice::from_ref(script));
        let mut runs = request.runs.iter();
        let advise = |loaded: Result<(Task, Work)>, runs: &mut dyn Iterator<Item = &Run>| match loaded {
            Ok((task, work)) => task.advise(&work, request, runs).map(Ok),
            Err(refusal) => Ok(Err(refusal)),
        };
        // Which run is a statement's own shows only when those before it are planned. One statement needs no workers.
        let (outcome, advised) = if request.runs.is_empty() && script.text.matches(';').count() > 1 {
            map_meanwhile(
                |take| self.load_each(script, request, take),
                |loaded| advise(loaded, &mut std::iter::empty()),
            )
        } else {
            let mut advised = Vec::new();
            (self.load_each(script, request, &mut |loaded| advised.push(advise(loaded, &mut runs))), advised)
        };
        // A fault in the advice on an earlier statement comes before one in a later statement.
        let statements = advised.into_iter().collect::<Result<Vec<_>>>()?;
        outcome?;
        // A statement that failed has taken no run, and its own error says more.
        if statements.iter().all(|it| it.is_ok()) {
            check_runs(request, runs.len(), statements.iter().flatten())?;
        }
        Ok(statements)
    }

    /// Hands over each statement with all that it reads, or the fault for which Hive would refuse it.
    fn load_each(
        &mut self,
        script: &Script,
        request: &Request,
        take: &mut dyn FnMut(Result<(Task, Work)>),
    ) -> Result<()> {
        self.run(script, &mut |session, step| {
            match step.and_then(|step| session.task_of_step(&step, &script.name, request)) {
                Err(error) if !matches!(error, Error::Statement(_)) => return Err(error),
                loaded => take(loaded),
            }
            Ok(())
        })
    }
}
