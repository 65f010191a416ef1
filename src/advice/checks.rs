//! What every change of settings must pass, whichever adviser proposes it. `docs/advice.md` gives the reasons.

use super::case::Case;
use super::change::Change;
use super::futures::Future;
use super::goal::Goal;
use super::likely::Evidence;
use super::reducers::{BAND, Load};
use super::{Fit, Forecast, Forecaster, Outcome, resources};
use crate::base::Engine;
use crate::estimate::shrunk;
use crate::lint;
use crate::settings::{Settings, Tuning};

pub struct Trial<'a> {
    pub before: Case<'a>,
    pub after: Case<'a>,
    pub changes: &'a [Change],
    pub forecaster: Forecaster<'a>,
    /// Whether the job fails without the changes. There is then no run that they could make worse.
    pub is_cure: bool,
}

type Check = fn(&Trial) -> bool;

/// These need no more than today's counts.
const OF_COUNTS: [Check; 5] = [
    takes_surplus_by_the_floor,
    cuts_only_on_evidence,
    joins_only_on_evidence,
    only_gains_while_unsure,
    keeps_the_output,
];
const OF_SETTINGS: [Check; 3] = [pairs_nothing_harmful, passes_our_lint, starves_no_future];

impl Trial<'_> {
    pub fn passes_by_counts(&self) -> bool {
        OF_COUNTS.iter().all(|check| check(self))
    }

    pub fn passes(&self) -> bool {
        self.passes_by_counts() && OF_SETTINGS.iter().all(|check| check(self))
    }

    /// The outcomes of each stage that both plans have.
    fn pairs(&self) -> impl Iterator<Item = (&Outcome, &Outcome)> {
        let counterparts = self.before.forecast.counterparts(self.after.forecast);
        let pair = |(before, at): (usize, Option<usize>)| {
            self.before.outcomes[before].as_ref().zip(self.after.outcomes[at?].as_ref())
        };
        counterparts.into_iter().enumerate().filter_map(pair)
    }

    /// Whether the reducer keys could start fewer reducers for some size.
    fn may_cut(&self) -> bool {
        let before = self.before.tuning;
        !only_adds_reducers(before, &with_reducers_of(before, self.after.tuning), self.before.goal)
    }

    fn changes_reducer_keys(&self) -> bool {
        with_reducers_of(self.after.tuning, self.before.tuning) != *self.after.tuning
    }
}

/// `plan` with the reducer keys of `counts`.
fn with_reducers_of(plan: &Tuning, counts: &Tuning) -> Tuning {
    Tuning {
        bytes_per_reducer: counts.bytes_per_reducer,
        max_reducers: counts.max_reducers,
        auto_parallelism: counts.auto_parallelism,
        min_factor: counts.min_factor,
        max_factor: counts.max_factor,
        auto_threshold: counts.auto_threshold,
        ..*plan
    }
}

/// Whether every shuffle, of any believed size, starts as many reducers under `after`, and Tez merges none of them
/// beyond the band. Such a change starves nothing in any future.
pub fn only_adds_reducers(before: &Tuning, after: &Tuning, goal: Goal) -> bool {
    let is_auto = |it: &Tuning| it.engine == Engine::Tez && it.auto_parallelism;
    let factor = |it: &Tuning| if is_auto(it) { it.max_factor.max(1.0) } else { 1.0 };
    let merges_within_band = !is_auto(after) || after.bytes_per_reducer as f64 <= goal.target as f64 * BAND.1;
    before == after
        || with_reducers_of(before, after) == *after
            && after.bytes_per_reducer <= before.bytes_per_reducer
            && after.max_reducers >= before.max_reducers
            && factor(after) >= factor(before)
            && (!is_auto(after) || after.max_factor >= 1.0)
            && merges_within_band
}

/// On Tez a start is lowered only for surplus that merging cannot take away: on an edge that does not merge, or under
/// a `bytes.per.reducer` that is itself below the band.
fn takes_surplus_by_the_floor(trial: &Trial) -> bool {
    let Case { forecast, outcomes, tuning, goal, .. } = trial.before;
    let has_surplus = |load: &Load| outcomes[load.stage].as_ref().and_then(|it| it.fit) == Some(Fit::TooMany);
    !trial.may_cut()
        || (tuning.bytes_per_reducer as f64) < goal.target as f64 * BAND.0
        || Load::all(forecast, goal).iter().any(|load| !load.adapts(tuning) && has_surplus(load))
}

/// Nothing adds reducers while a job runs, so a start is lowered only where every size is measured, or follows from
/// column statistics. Before an unknown query it never is.
fn cuts_only_on_evidence(trial: &Trial) -> bool {
    let before = &trial.before;
    let is_strong = |evidence| [Evidence::Counters, Evidence::Given, Evidence::ColumnStats].contains(&evidence);
    let is_known =
        |load: &Load| load.designed.is_some() || load.likely.as_ref().is_some_and(|it| is_strong(it.evidence));
    !trial.may_cut() || !before.goal.is_for_table && Load::all(before.forecast, before.goal).iter().all(is_known)
}

/// When a shuffle is done away with, Hive sizes the others anew, and may join in another order. With no row counts
/// we cannot tell what those that stay will then carry.
fn joins_only_on_evidence(trial: &Trial) -> bool {
    let Trial { before, after, .. } = trial;
    let shuffles = |case: &Case| case.forecast.stages.iter().filter(|it| it.reduce().is_some()).count();
    let is_guess = |load: &Load| {
        load.designed.is_none() && load.likely.as_ref().is_none_or(|it| it.evidence == Evidence::FileSize)
    };
    trial.is_cure || shuffles(after) >= shuffles(before) || !Load::all(after.forecast, after.goal).iter().any(is_guess)
}

/// Where we lack the data or doubt the plan, no stage may lose a reducer, at its start or by merging.
fn only_gains_while_unsure(trial: &Trial) -> bool {
    let before = &trial.before;
    if trial.is_cure || before.forecast.is_sure() {
        return true;
    }
    let gains = |(was, is): (&Outcome, &Outcome)| {
        is.reducers.start >= was.reducers.start && is.likely_to_run >= was.likely_to_run
    };
    !trial.may_cut() && trial.pairs().all(gains)
}

/// A write leaves as many files as before, unless they are the trouble or a starved stage needs it. If the user has
/// chosen their number, it stays even then.
fn keeps_the_output(trial: &Trial) -> bool {
    let Trial { before, after, .. } = trial;
    if trial.is_cure || resources::change_of_files(before, after).is_none() {
        return true;
    }
    let relieves = trial.pairs().any(|(was, is)| was.fit == Some(Fit::TooFew) && is.likely_to_run > was.likely_to_run);
    let is_about_files = trial.changes.iter().any(|it| it.is_about_files)
        || trial.changes_reducer_keys() && resources::has_misfit_writer(before);
    !resources::are_files_chosen(before) && (is_about_files || relieves)
}

/// Settings that Hive refuses together, or under which it is reported to lose rows.
fn pairs_nothing_harmful(trial: &Trial) -> bool {
    let harms = |Case { forecast, settings, tuning, .. }: &Case| {
        let is_on = |key| settings.value(key) == Some(true);
        let distinct_calls =
            forecast.stages.iter().filter_map(|it| Some(it.reduce()?.distinct_calls)).max().unwrap_or(0);
        [
            is_on(resources::SKEW_JOIN) && is_on(resources::PARALLEL),
            // Hive's compiler can crash on a skewed join beside another join.
            is_on(resources::SKEW_JOIN) && forecast.joins.len() > 1,
            tuning.skewed_groups && forecast.most_grouping_sets > tuning.most_sets_in_one_job.max(0) as usize,
            tuning.skewed_groups && (distinct_calls > 1 || distinct_calls > 0 && !tuning.map_aggregation),
        ]
    };
    harms(&trial.before).into_iter().zip(harms(&trial.after)).all(|(was, is)| was || !is)
}

fn passes_our_lint(trial: &Trial) -> bool {
    let mut changed = trial.changes.iter();
    !changed.any(|it| lint::objects_to(it.key, &it.value, trial.after.settings))
        && !adds_conflict(trial.before.settings, trial.after.settings)
}

pub fn adds_conflict(before: &Settings, after: &Settings) -> bool {
    let found = lint::conflicts(after);
    !found.is_empty() && {
        let earlier = lint::conflicts(before);
        found.iter().any(|(rule, severity)| !earlier.iter().any(|(same, was)| same == rule && was >= severity))
    }
}

/// In no future may a reducer get more than twice the target and more than it would get without the change.
fn starves_no_future(trial: &Trial) -> bool {
    let Trial { before, after, forecaster, .. } = trial;
    let is_harmless = |future: Future| {
        let plan = |settings| future.session(settings).map(|(it, tuning)| (forecaster(&it, &tuning, future), tuning));
        let ends: &[End] = if future.has_true_range() { &[End::High, End::Middle] } else { &[End::Middle] };
        let is_overloaded = |(forecast, tuning): &(Forecast, Tuning)| {
            let mut each = ends.iter().flat_map(|&end| bytes_each(forecast, tuning, end, before.goal)).flatten();
            each.any(|bytes| is_too_much(bytes, before.goal))
        };
        // The untuned plan matters only as an excuse.
        let Some(tuned) = plan(after.settings).filter(is_overloaded) else { return true };
        let Some(untuned) = plan(before.settings) else { return true };
        !ends.iter().any(|&end| starves(&untuned, &tuned, end, before.goal))
    };
    let is_same_plan = before.forecast.counterparts(after.forecast).into_iter().eq((0..after.outcomes.len()).map(Some));
    trial.is_cure
        || is_same_plan && only_adds_reducers(before.tuning, after.tuning, before.goal)
        || Future::all(before.tuning).all(is_harmless)
}

/// Of a size's range. Its low end can starve nothing that the others do not.
#[derive(Clone, Copy)]
enum End {
    Middle,
    High,
}

/// A stage that only the tuned plan has is held against the worst of the other.
fn starves(untuned: &(Forecast, Tuning), tuned: &(Forecast, Tuning), end: End, goal: Goal) -> bool {
    let [was, is] = [untuned, tuned].map(|(forecast, tuning)| bytes_each(forecast, tuning, end, goal));
    let worst = was.iter().flatten().copied().fold(0.0, f64::max);
    let mut stages = is.iter().zip(tuned.0.counterparts(&untuned.0));
    stages.any(|(is, at)| {
        let was = at.and_then(|at| was[at]).unwrap_or(worst);
        is.is_some_and(|is| is_too_much(is, goal) && is > was)
    })
}

fn is_too_much(bytes_of_reducer: f64, goal: Goal) -> bool {
    bytes_of_reducer > goal.target as f64 * BAND.1
}

/// For each stage with reducers, the real bytes of one.
fn bytes_each(forecast: &Forecast, tuning: &Tuning, end: End, goal: Goal) -> Vec<Option<f64>> {
    let mut each = vec![None; forecast.stages.len()];
    for load in Load::all(forecast, goal) {
        let Some(range) = load.likely.as_ref().map(|it| it.bytes) else { continue };
        let real = match end {
            End::Middle => range.mid,
            End::High => range.high,
        };
        // A later MapReduce job is sized by the files that it really gets.
        let Some(reducers) = load.reducers(tuning).or_else(|| crate::estimate::reducers(Some(real), tuning)) else {
            continue;
        };
        let running = if load.adapts(tuning) { shrunk(reducers, real, tuning) } else { reducers.start };
        each[load.stage] = Some(real as f64 / f64::from(running.max(1)));
    }
    each
}
