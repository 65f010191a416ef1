//! Advises on tables, statements and pasted plans.

use super::script::Filled;
use super::{Aims, Error, Made, Result, Script, Session};
use crate::advice::observed::{self, Seen};
use crate::advice::{self, Fit, Forecast, Forecaster, Outcome};
use crate::base::Engine;
use crate::base::number::counted;
use crate::catalog::Selection;
use crate::hql::Piece;
use crate::hql::ast::Statement;
use crate::paste::{self, Run};
use crate::plan::Prepared;
use crate::report::advise::{self as report, Findings, Subject, Trial};
use crate::rules::{self, Finding, RULES, Severity, Thresholds};
use crate::settings::{Origin, Settings, Tuning, key};
use crate::source::{Columns, Depth, List};

/// Hive's size counts as wrong when it is off by this factor.
const TOLERATED_ERROR: i64 = 2;

/// What the user asks of `advise`, and what they know of real runs.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub aims: Aims,
    /// Each a key, and the values to try for it.
    pub what_if: Vec<(String, Vec<String>)>,
    /// One for each statement that runs a job, in order.
    pub runs: Vec<Run>,
    /// Real bytes for a named stage, or else for the largest shuffle.
    pub shuffle_sizes: Vec<(Option<String>, i64)>,
}

/// A statement with the settings at its place in the script.
struct Task {
    subject: Subject,
    settings: Settings,
    tuning: Tuning,
    goal: advice::Goal,
}

/// A statement that is bound, with what it reads.
struct Loaded {
    prepared: Prepared,
    selections: Vec<Selection>,
}

/// The error says why there is no plan.
type Work = std::result::Result<Loaded, String>;

impl Session {
    /// Advice that is safe before any query on the table, or on the partitions that `filter` selects.
    pub fn advise_table(&mut self, name: &str, filter: Option<&str>, request: &Request) -> Result<report::Statement> {
        let table = self.table_named(name)?;
        let tuning = Tuning::read(&self.settings)?;
        let prepared = self.prepare_table(&table, filter, &tuning)?;
        let work = self.load(prepared, &tuning, request)?;
        self.task(Subject::Table(table.name.clone()), tuning, request).advise(
            &work,
            request,
            &mut request.runs.last().into_iter(),
        )
    }

    /// A statement that Hive would refuse gives an error in its place, and the others are still planned.
    pub fn advise_script(&mut self, script: &Script, request: &Request) -> Result<Vec<Result<report::Statement>>> {
        let (mut statements, mut runs) = (Vec::new(), request.runs.iter());
        for (piece, line) in script.pieces()? {
            match self.task_of_piece(script, &piece, line, request) {
                Ok(None) => {}
                Ok(Some((task, work))) => statements.push(Ok(task.advise(&work, request, &mut runs)?)),
                Err(error @ Error::Statement(_)) => statements.push(Err(error)),
                Err(other) => return Err(other),
            }
        }
        check_runs(request, runs.len(), statements.iter().flatten())?;
        Ok(statements)
    }

    /// Takes the stages from the output of EXPLAIN, after any SET lines that the paste shows before it.
    pub fn advise_explained(&mut self, paste: &Script, request: &Request) -> Result<Vec<report::Statement>> {
        let plans =
            paste::explain::read(&paste.text).map_err(|problem| Error::Request(format!("{} {problem}", paste.name)))?;
        let (mut assignments, mut runs) =
            (paste::read_assignments(&paste.text).into_iter().peekable(), request.runs.iter());
        let mut statements = Vec::new();
        for plan in &plans {
            while let Some(set) = assignments.next_if(|it| it.line < plan.line) {
                self.settings.set(&set.key, &set.value, Origin::File { name: paste.name.clone(), line: set.line })?;
            }
            self.settings.set(
                key::ENGINE,
                plan.engine.key(),
                Origin::File { name: paste.name.clone(), line: plan.line },
            )?;
            let task = self.task(Subject::Explained { line: plan.line }, Tuning::read(&self.settings)?, request);
            // A query that was explained in both styles ran once.
            let mut same_run = request.runs.iter();
            let runs = if request.runs.len() == 1 { &mut same_run } else { &mut runs };
            statements.push(task.report(&|_, tuning| Forecast::of_explained(plan, tuning), None, request, runs)?);
        }
        Ok(statements)
    }

    fn task_of_piece(
        &mut self,
        script: &Script,
        piece: &Piece,
        line: usize,
        request: &Request,
    ) -> Result<Option<(Task, Work)>> {
        let filled: Filled = self.fill(script, piece, line)?;
        let Some(statement) = self.step(&filled)? else { return Ok(None) };
        let tuning = Tuning::read(&self.settings)?;
        let prepared = self.prepare(&statement, &tuning, Some(&filled));
        let work = prepared.and_then(|prepared| self.load(prepared, &tuning, request));
        let task = self.task(Subject::Statement { verb: statement.verb(), line, span: piece.span }, tuning, request);
        let written = match (&statement, &work) {
            (Statement::Write(_), Ok(Ok(loaded))) => {
                task.forecast(loaded, &task.settings, &tuning).flows.written.into_values().collect()
            }
            _ => Vec::new(),
        };
        self.finish(&statement, &written, &tuning);
        Ok(Some((task, work?)))
    }

    fn task(&self, subject: Subject, tuning: Tuning, request: &Request) -> Task {
        let goal = self.goal(request.aims, matches!(subject, Subject::Table(_)));
        Task { subject, settings: self.settings.clone(), tuning, goal }
    }

    fn load(
        &mut self,
        prepared: std::result::Result<Prepared, String>,
        tuning: &Tuning,
        request: &Request,
    ) -> Result<Work> {
        // What a trial value would make Hive look at is read too.
        let is_by_files = tuning.engine == Engine::MapReduce || request.what_if.iter().any(|(it, _)| it == key::ENGINE);
        let wants_columns = tuning.fetch_column_stats && tuning.engine != Engine::MapReduce
            || !request.what_if.is_empty()
            || prepared.as_ref().is_ok_and(|it| it.orders_joins);
        // Our own estimate wants column statistics even where Hive does not fetch them.
        let columns = if wants_columns { Columns::Named } else { Columns::NamedIfMarked };
        let list = if is_by_files { List::All } else { List::Unsized };
        let mut selections = Vec::new();
        for read in prepared.iter().flat_map(|prepared| &prepared.reads) {
            let depth = Depth { parameters: false, list, columns: columns(read.columns.clone()) };
            selections.push(match self.made.get(&read.table.name) {
                Some(Made::Table { contents: Some(contents), .. }) => contents.clone(),
                _ => self.source.select(&read.table, &read.partition_test(), &depth)?,
            });
        }
        Ok(prepared.map(|prepared| Loaded { prepared, selections }))
    }
}

/// Figures from another query's run would be worse than none.
fn check_runs<'a>(
    request: &Request,
    unused: usize,
    statements: impl Iterator<Item = &'a report::Statement>,
) -> Result<()> {
    let shuffling = statements.filter(|it| it.stages.iter().any(|stage| stage.reducers.is_some())).count();
    if request.runs.is_empty() || unused == 0 && shuffling == request.runs.len() {
        return Ok(());
    }
    let (runs, statements) = (counted(request.runs.len(), "run"), counted(shuffling, "statement"));
    Err(Error::Request(format!(
        "--observed shows {runs}, and there are reducers in {statements}; give one run for each, in order"
    )))
}

impl Task {
    fn forecast(&self, Loaded { prepared, selections }: &Loaded, settings: &Settings, tuning: &Tuning) -> Forecast {
        Forecast::of_plan(prepared.plan(selections, tuning), selections, settings, tuning, self.goal.slots)
    }

    fn advise(self, work: &Work, request: &Request, runs: &mut dyn Iterator<Item = &Run>) -> Result<report::Statement> {
        match work {
            Ok(loaded) => {
                self.report(&|settings, tuning| self.forecast(loaded, settings, tuning), Some(loaded), request, runs)
            }
            Err(reason) => Ok(report::Statement::unplanned(self.subject, self.tuning.engine, reason.clone())),
        }
    }

    /// A pasted plan has nothing `loaded`.
    fn report(
        &self,
        forecast: Forecaster,
        loaded: Option<&Loaded>,
        request: &Request,
        runs: &mut dyn Iterator<Item = &Run>,
    ) -> Result<report::Statement> {
        let Self { settings, tuning, goal, .. } = self;
        let own = forecast(settings, tuning);
        let seen = seen(&own, request, runs, tuning)?;
        let informed =
            |settings: &Settings, tuning: &Tuning| observed::apply(&seen, &own, forecast(settings, tuning), tuning);
        let now = observed::apply(&seen, &own, own.clone(), tuning);
        let advice = advice::advise(&now, &informed, settings, tuning, *goal);
        let mut trials = Vec::new();
        for (key, value) in
            request.what_if.iter().flat_map(|(key, values)| values.iter().map(move |value| (key, value)))
        {
            let settings = settings.with(key, value, Origin::Flag("--what-if"))?;
            let tuning = Tuning::read(&settings)?;
            let forecast = informed(&settings, &tuning);
            trials.push(Trial::new(key, value, &forecast, &advice::outcomes(&forecast, &tuning, *goal)));
        }
        let repairs = match loaded {
            Some(Loaded { prepared, selections })
                if tuning.engine != Engine::MapReduce && is_misled(&now, &advice.now) =>
            {
                misleading_stats(prepared, selections, tuning)
            }
            _ => Vec::new(),
        };
        let findings = Findings { own: &own, now: &now, seen: &seen, advice: &advice, settings, tuning };
        Ok(report::Statement::new(self.subject.clone(), &findings, repairs, trials))
    }
}

/// What is known of each stage from outside.
fn seen(
    forecast: &Forecast,
    request: &Request,
    runs: &mut dyn Iterator<Item = &Run>,
    tuning: &Tuning,
) -> Result<Vec<Seen>> {
    let stages = &forecast.stages;
    let shuffles = || (0..stages.len()).filter(|&at| stages[at].reduce().is_some());
    let run = shuffles().next().and_then(|_| runs.next());
    let mut seen =
        run.map_or_else(|| vec![Seen::default(); stages.len()], |run| observed::of_run(run, forecast, tuning));
    let names = || shuffles().map(|at| stages[at].name.as_str()).collect::<Vec<_>>().join(", ");
    if let Some(foreign) = run.and_then(|run| {
        run.vertices.keys().find(|name| name.starts_with("Reducer") && stages.iter().all(|it| it.name != **name))
    }) {
        return Err(Error::Request(format!(
            "--observed shows a {foreign}, and this plan has {}; give the run's own settings, or its EXPLAIN with --plan",
            names()
        )));
    }
    for (name, bytes) in request.shuffle_sizes.iter().filter(|_| shuffles().next().is_some()) {
        let at = match name {
            Some(name) => shuffles().find(|&at| stages[at].name.eq_ignore_ascii_case(name)),
            None => shuffles().rev().max_by_key(|&at| forecast.likely[at].as_ref().map(|it| it.bytes.mid)),
        };
        seen[at.ok_or_else(|| {
            Error::Request(format!("--shuffle-size names no stage of this plan, which has {}", names()))
        })?] = Seen::given(*bytes);
    }
    Ok(seen)
}

fn is_misled(forecast: &Forecast, outcomes: &[Option<Outcome>]) -> bool {
    forecast.stages.iter().zip(&forecast.likely).zip(outcomes).any(|((stage, likely), outcome)| {
        let is_off = |(believed, likely): (i64, i64)| believed.max(likely) / TOLERATED_ERROR > believed.min(likely);
        stage.reduce().is_some_and(|reduce| {
            outcome.as_ref().is_none_or(|now| now.fit != Some(Fit::Fine))
                || reduce.believed_bytes.zip(likely.as_ref().map(|it| it.bytes.mid)).is_some_and(is_off)
        })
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
