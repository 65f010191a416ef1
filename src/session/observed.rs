//! Matches the runs and sizes that the user gives to the stages of a plan.

use super::error::Result;
use super::{Error, Request};
use crate::advice::Forecast;
use crate::advice::observed::{self, Observation, Seen};
use crate::base::number::counted;
use crate::paste::Run;
use crate::paste::failure::Process;
use crate::report::advise as report;
use crate::settings::Tuning;

/// Figures from another query's run would be worse than none.
pub(super) fn check_runs<'a>(
    request: &Request,
    unused: usize,
    statements: impl Iterator<Item = &'a report::Statement>,
) -> Result<()> {
    let has_run = |it: &&report::Statement| {
        it.failures().next().is_some() || it.stages.iter().any(|stage| stage.reducers.is_some())
    };
    let shuffling = statements.filter(has_run).count();
    if request.runs.is_empty() || unused == 0 && shuffling == request.runs.len() {
        return Ok(());
    }
    let (runs, statements) = (counted(request.runs.len(), "run"), counted(shuffling, "statement"));
    Err(Error::Request(format!(
        "--observed shows {runs}, and there are reducers in {statements}; give one run for each, in order"
    )))
}

/// What is known of each stage from outside.
pub(super) fn seen(
    forecast: &Forecast,
    request: &Request,
    runs: &mut dyn Iterator<Item = &Run>,
    tuning: &Tuning,
) -> Result<Observation> {
    let stages = &forecast.stages;
    let shuffles = || (0..stages.len()).filter(|&at| stages[at].reduce().is_some());
    let may_have_run = shuffles().next().is_some() || !stages.is_empty() && is_failure_of_mappers(&request.runs);
    let run = may_have_run.then(|| runs.next()).flatten();
    if let Some(line) = run.and_then(|run| run.second_totals) {
        return Err(Error::Request(format!(
            "--observed shows the counters of a second run at line {line}; keep the `Query ID` line above each run"
        )));
    }
    let mut seen =
        run.map_or_else(|| vec![Seen::default(); stages.len()], |run| observed::of_run(run, forecast, tuning));
    let names = || shuffles().map(|at| stages[at].name.as_str()).collect::<Vec<_>>().join(", ");
    if let Some(foreign) = run.and_then(|run| {
        let failed = run.failures.iter().filter_map(|it| it.vertex.as_ref());
        run.vertices
            .keys()
            .chain(failed)
            .find(|name| name.starts_with("Reducer") && stages.iter().all(|it| it.name != **name))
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
    Ok(Observation { stages: seen, failures: run.map(|run| run.failures.clone()).unwrap_or_default() })
}

/// A statement without reducers takes no run, unless the only one has failed and shows none either.
fn is_failure_of_mappers(runs: &[Run]) -> bool {
    let [run] = runs else { return false };
    let shows_reducers = run.vertices.keys().any(|name| name.starts_with("Reducer") || name.ends_with("reduce"))
        || run.failures.iter().any(|it| it.process == Process::Reducer);
    !run.failures.is_empty() && !shows_reducers
}
