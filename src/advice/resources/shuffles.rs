//! When reducers start, skewed groups, and jobs that could run side by side.

use crate::advice::change::{Change, Proposal};
use crate::advice::{Case, Fit, Likely, Outcome, Remark};
use crate::base::number::{counted, grouped, size};
use crate::base::{Engine, Purpose};
use crate::plan::Stage;
use crate::settings::key;
use crate::settings::memory::is_llap;

const FIRST_START: &str = "tez.shuffle-vertex-manager.min-src-fraction";
const LAST_START: &str = "tez.shuffle-vertex-manager.max-src-fraction";
pub const START_FRACTIONS: [&str; 2] = [FIRST_START, LAST_START];
pub const PARALLEL: &str = "hive.exec.parallel";
/// Tez's master hears that a task is done before it hears of the task's size. If that one task is a quarter of the
/// senders or more, it may start the reducers unmerged.
const FEWEST_SENDERS: i64 = 4;
/// Grouping in the mappers is advised if it leaves less than one row of this many.
const LEAST_REDUCTION: f64 = 3.0;
const THREADS: &str = "hive.exec.parallel.thread.number";

pub fn proposals(case: &Case) -> Vec<Proposal> {
    let advisers = [gather_later, later_start, group_in_mappers, spread_groups, side_by_side];
    advisers.map(|changes| Proposal::of(changes(case))).into()
}

/// Hive adds a stage to a write that gathers the new rows' column statistics, and it can be the slowest.
fn gather_later(case: &Case) -> Vec<Change> {
    let overloaded = |(stage, outcome): (&Stage, &Option<Outcome>)| {
        let outcome = outcome.as_ref().filter(|it| matches!(it.fit, Some(Fit::TooFew | Fit::Skewed)))?;
        let (reduce, name, fullest) = (stage.reduce()?, &stage.name, size(outcome.fullest?));
        let effect = match reduce.purpose {
            Purpose::ColumnStatistics => format!(
                "{name} only gathers column statistics, and one reducer gets about {fullest} of that. This removes the stage"
            ),
            _ if reduce.is_held_by_statistics => format!(
                "{name} also gathers column statistics, so one reducer gets all of about {fullest}. This lets Hive size it"
            ),
            _ => return None,
        };
        let why = format!("{effect}; run ANALYZE .. FOR COLUMNS later if you want them.");
        Some(Change::new(key::GATHER_COLUMN_STATS, false, why))
    };
    case.forecast.stages.iter().zip(case.outcomes).find_map(overloaded).into_iter().collect()
}

/// The mappers that feed a stage, if only mappers do.
fn mappers_of(stage: &Stage, case: &Case) -> Option<i64> {
    stage.reduce()?.senders.iter().map(|&at| Some(case.forecast.mappers[at]?.mid)).sum()
}

fn later_start(case: &Case) -> Vec<Change> {
    let Some(slots) = case.goal.slots.filter(|_| case.tuning.engine == Engine::Tez) else { return Vec::new() };
    let crowding = case.forecast.stages.iter().zip(case.outcomes).find_map(|(stage, outcome)| {
        let (mappers, reducers) = (mappers_of(stage, case)?, outcome.as_ref()?.likely_to_run?);
        (mappers > 2 * i64::from(slots) && reducers > slots / 2).then_some((mappers, reducers))
    });
    // Before 4.0, Hive does not pass the fractions on to a stage with auto parallelism.
    let is_passed_on = !case.tuning.auto_parallelism || case.tuning.release.passes_start_fractions();
    let Some((mappers, reducers)) = crowding.filter(|_| is_passed_on) else { return Vec::new() };
    let why = format!(
        "{} would wait in slots that about {} still need.",
        counted(reducers, "reducer"),
        counted(mappers, "mapper")
    );
    let raised = [(FIRST_START, 0.9), (LAST_START, 0.95)]
        .into_iter()
        .filter(|(key, share)| case.settings.value::<f32>(key) < Some(*share));
    raised.map(|(key, share)| Change::new(key, share, &why)).collect()
}

/// An aggregate that keeps its rows, such as `collect_list`, gains nothing from it, and may be why it is off.
fn group_in_mappers(case: &Case) -> Vec<Change> {
    let saving = |(stage, likely): (&Stage, &Option<Likely>)| {
        let (reduce, likely) = (stage.reduce()?, likely.as_ref()?);
        let sent = likely.keys?.saturating_mul(mappers_of(stage, case)?) as f64;
        let sent = sent.min(likely.records * (1.0 - likely.null_share));
        let is_worthwhile = likely.bytes.mid > case.goal.target && likely.records > sent * LEAST_REDUCTION;
        (reduce.purpose == Purpose::GroupBy && reduce.distinct_calls == 0 && is_worthwhile).then(|| {
            let (name, rows) = (&stage.name, counted(likely.records as i64, "row"));
            format!("{name} gets {rows}. Mappers that group would send at most {}.", grouped(sent as i64))
        })
    };
    let is_free = !case.tuning.map_aggregation && !case.forecast.collects_rows;
    let why = case.forecast.stages.iter().zip(&case.forecast.likely).filter(|_| is_free).find_map(saving);
    Vec::from_iter(why.map(|why| Change::new(key::MAP_AGGREGATION, true, why)))
}

/// Without a hash table in the mappers, every row of a hot key goes to one reducer.
fn spread_groups(case: &Case) -> Vec<Change> {
    let groupings = || {
        case.forecast.stages.iter().zip(&case.forecast.likely).filter_map(|(stage, likely)| {
            Some((stage.reduce().filter(|it| it.purpose == Purpose::GroupBy)?, likely.as_ref()?))
        })
    };
    let hot = groupings().map(|(_, likely)| (likely.bytes.mid as f64 * likely.null_share) as i64).max();
    let why = |bytes| {
        format!("One reducer would get about {} of NULL keys; this spreads them in a stage of its own.", size(bytes))
    };
    hot.filter(|bytes| !case.tuning.skewed_groups && bytes / 2 > case.goal.target)
        .map(|bytes| Change::new(key::SKEWED_GROUPS, true, why(bytes)))
        .into_iter()
        .collect()
}

/// The stages with reducers that wait for no other such stage, by any path.
fn first_jobs(stages: &[Stage]) -> usize {
    let mut readers = vec![Vec::<usize>::new(); stages.len()];
    stages.iter().zip(0..).for_each(|(stage, at)| stage.inputs.iter().for_each(|&input| readers[input].push(at)));
    let jobs = || (0..stages.len()).filter(|&at| stages[at].reduce().is_some());
    let (mut waits, mut pending): (_, Vec<usize>) = (vec![false; stages.len()], jobs().collect());
    while let Some(at) = pending.pop() {
        pending.extend(readers[at].iter().filter(|&&reader| !std::mem::replace(&mut waits[reader], true)));
    }
    jobs().filter(|&at| !waits[at]).count()
}

fn side_by_side(case: &Case) -> Vec<Change> {
    let jobs = first_jobs(&case.forecast.stages);
    if case.tuning.engine != Engine::MapReduce || jobs < 2 {
        return Vec::new();
    }
    let why = format!("{jobs} jobs need nothing from each other.");
    let switch = (case.settings.value(PARALLEL) == Some(false)).then(|| Change::new(PARALLEL, true, &why));
    let threads = (case.settings.value::<i64>(THREADS) < Some(jobs as i64)).then(|| Change::new(THREADS, jobs, &why));
    switch.into_iter().chain(threads).collect()
}

pub fn remarks(case: &Case) -> Vec<Remark> {
    let stages = &case.forecast.stages;
    let jobs = stages.iter().filter(|stage| stage.reduce().is_some()).count();
    let engine = (case.tuning.engine == Engine::MapReduce && jobs > 1).then(|| {
        format!("This takes {jobs} MapReduce jobs, which pass their rows on through files. Tez would run it as one.")
    });
    let llap = (case.tuning.engine == Engine::Tez && is_llap(case.settings)).then(|| {
        "LLAP may start more reducers than are shown, and has no containers to size. Its daemons' memory is not judged."
            .to_owned()
    });
    let decision = |(stage, outcome): (&Stage, &Option<Outcome>)| {
        let is_adaptive =
            stage.reduce()?.is_sorted && outcome.as_ref().is_some_and(|it| it.reducers.lowest < it.reducers.start);
        let mappers = mappers_of(stage, case).filter(|_| is_adaptive && !case.goal.is_for_table)?;
        if mappers < FEWEST_SENDERS {
            let Outcome { reducers, likely_to_run, .. } = outcome.as_ref()?;
            return (*likely_to_run < Some(reducers.start / 2)).then(|| {
                let (name, start) = (&stage.name, counted(reducers.start, "reducer"));
                format!("{name}: with so few mappers, Tez at times decides before it has a size, and runs all {start}.")
            });
        }
        let [first, last] = [(FIRST_START, 0.25), (LAST_START, 0.75)].map(|(key, stock)| {
            case.settings.value::<f32>(key).filter(|_| case.tuning.release.passes_start_fractions()).unwrap_or(stock)
        });
        let tasks = |share: f32| grouped((mappers as f32 * share).ceil() as i64);
        Some(format!(
            "{}: Tez settles the count and starts reducers once {} are out, between {:.0}% and {:.0}% of the mappers (about {} to {} of {}).",
            stage.name,
            size(case.tuning.bytes_per_reducer),
            first * 100.0,
            last * 100.0,
            tasks(first),
            tasks(last),
            grouped(mappers)
        ))
    };
    stages
        .iter()
        .zip(case.outcomes)
        .find_map(decision)
        .into_iter()
        .chain(engine)
        .chain(llap)
        .map(Remark::note)
        .collect()
}
