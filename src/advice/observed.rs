//! Figures from a real run, or from the user, in place of our estimates.

use std::collections::BTreeSet;

use super::Forecast;
use super::likely::{Evidence, Likely, Range};
use crate::base::Engine;
use crate::estimate::{Reason, reducers, shrunk};
use crate::paste::failure::Failure;
use crate::paste::{Run, Traffic};
use crate::plan::{Stage, Work};
use crate::settings::Tuning;

/// Tomorrow's input is not quite today's.
const DRIFT: f64 = 1.1;
/// For a size that is worked out from records or tasks, or is a share of a total.
const DERIVED_SPREAD: f64 = 1.5;

/// What is known of one stage.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seen {
    pub tasks: Option<i64>,
    pub records: Option<i64>,
    /// Only if a counter gave exactly this.
    pub bytes: Option<i64>,
    likely: Option<(Range, Evidence)>,
    /// What a later MapReduce job's count shows of the files that it read.
    believed: Option<i64>,
}

/// What is known of a statement from outside.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    pub stages: Vec<Seen>,
    pub failures: Vec<Failure>,
}

impl Observation {
    /// What a run would show with so many times the data.
    pub fn grown(&self, growth: f64) -> Self {
        let times = |bytes: i64| (bytes as f64 * growth) as i64;
        let range = |it: Range| Range { low: times(it.low), mid: times(it.mid), high: times(it.high) };
        let grown = |it: &Seen| Seen {
            likely: it.likely.map(|(bytes, evidence)| (range(bytes), evidence)),
            believed: it.believed.map(times),
            ..it.clone()
        };
        Self { stages: self.stages.iter().map(grown).collect(), failures: self.failures.clone() }
    }
}

impl Seen {
    pub fn given(bytes: i64) -> Self {
        Self { likely: Some((Range::within(bytes as f64, DRIFT), Evidence::Given)), ..Self::default() }
    }
}

/// An entry for each stage. `tuning` is taken to be what the run had.
pub fn of_run(run: &Run, forecast: &Forecast, tuning: &Tuning) -> Vec<Seen> {
    let stages = &forecast.stages;
    let mut consumers = vec![0; stages.len()];
    stages.iter().flat_map(|stage| &stage.inputs).for_each(|&input| consumers[input] += 1);
    let seen_of = |stage: &Stage| {
        let Traffic { records, bytes } = received(run, stage, stages, &consumers);
        // MapReduce counts the mappers of a whole job, which may read several tables.
        let is_shared = tuning.engine == Engine::MapReduce && stage.reduce().is_none() && has_sibling(stage, stages);
        let tasks = run.vertices.get(&stage.name).and_then(|it| it.tasks).filter(|_| !is_shared);
        Seen { tasks, records, bytes, ..Seen::default() }
    };
    let mut seen: Vec<Seen> = stages.iter().map(seen_of).collect();
    let shuffles: Vec<usize> = (0..stages.len()).filter(|&at| stages[at].reduce().is_some()).collect();
    if let [only] = shuffles[..] {
        let others =
            (0..stages.len()).filter(|&at| at != only).try_fold(0_i64, |sum, at| sum.checked_add(seen[at].tasks?));
        seen[only].tasks =
            seen[only].tasks.or(run.tasks.zip(others).map(|(all, others)| all - others).filter(|&it| it > 0));
        seen[only].bytes = seen[only].bytes.or(run.bytes.filter(|_| stages.len() == 2));
    }

    let by_records = |at: usize, seen: &Seen| {
        let likely = forecast.likely[at].as_ref()?;
        Some(likely.bytes.mid as f64 * seen.records.map_or(1.0, |records| records as f64 / likely.records.max(1.0)))
    };
    let expected: f64 = shuffles.iter().filter_map(|&at| by_records(at, &seen[at])).sum();
    for &at in &shuffles {
        let derived = |bytes: f64, evidence| Some((Range::within(bytes, DERIVED_SPREAD), evidence));
        seen[at].likely = match (seen[at].bytes, run.bytes, by_records(at, &seen[at])) {
            (Some(bytes), ..) => Some((Range::within(bytes as f64, DRIFT), Evidence::Counters)),
            (_, Some(total), Some(own)) if expected > 0.0 => {
                derived(total as f64 * own / expected, Evidence::ShareOfCounters)
            }
            (_, _, Some(own)) if seen[at].records.is_some() => derived(own, Evidence::Records),
            _ => seen[at].tasks.and_then(|tasks| by_tasks(tasks, at, forecast, tuning)),
        };
        if stages[at].reduce().is_some_and(|it| it.is_sized_at_run_time) {
            seen[at].believed =
                seen[at].tasks.map(|tasks| ((tasks as f64 - 0.5) * tuning.bytes_per_reducer as f64) as i64);
        }
    }
    seen
}

/// What the counters show of a stage's own shuffle. A sender's total says nothing of it if others get a part too.
fn received(run: &Run, stage: &Stage, stages: &[Stage], consumers: &[usize]) -> Traffic {
    let senders: BTreeSet<usize> = stage.reduce().iter().flat_map(|it| it.senders.iter().copied()).collect();
    let of_sender = |&at: &usize| {
        let Some(sender) = run.vertices.get(&stages[at].name) else { return Traffic::default() };
        let own = sender.sent_to.get(&stage.name).copied().unwrap_or_default();
        Traffic { records: own.records.or(sender.records_out.filter(|_| consumers[at] == 1)), ..own }
    };
    let sum = |a: Option<i64>, b: Option<i64>| Some(a?.saturating_add(b?));
    let each = senders.iter().map(of_sender);
    let sent = each.reduce(|a, b| Traffic { records: sum(a.records, b.records), bytes: sum(a.bytes, b.bytes) });
    let counted = run.vertices.get(&stage.name).map(|it| it.received).filter(|it| *it != Traffic::default());
    counted.or(sent).unwrap_or_default()
}

/// Whether the reducers that a map stage feeds get rows from another too.
fn has_sibling(stage: &Stage, stages: &[Stage]) -> bool {
    let mut all_senders = stages.iter().filter_map(|it| Some(&it.reduce()?.senders));
    all_senders.any(|senders| senders.len() > 1 && senders.iter().any(|&at| stages[at].name == stage.name))
}

/// The sizes for which Tez would have merged its reducers down to this many. At the floor that is only a bound.
fn by_tasks(tasks: i64, at: usize, forecast: &Forecast, tuning: &Tuning) -> Option<(Range, Evidence)> {
    let planned = forecast.stages[at]
        .reduce()?
        .reducers
        .filter(|it| tuning.engine == Engine::Tez && i64::from(it.start) > tasks)?;
    let bytes = |wanted: i32| i64::from(wanted).saturating_mul(tuning.bytes_per_reducer);
    let mut fitting =
        (1..=planned.start.min(100_000)).filter(|&wanted| i64::from(shrunk(planned, bytes(wanted), tuning)) == tasks);
    let first = fitting.next()?;
    let (least, most) = (bytes(first - 1), bytes(fitting.next_back().unwrap_or(first)));
    let own =
        forecast.likely[at].as_ref().map_or(Range { low: least, mid: least.midpoint(most), high: most }, |it| it.bytes);
    let [low, mid, high] = [own.low, own.mid, own.high].map(|figure| figure.clamp(least, most));
    let is_refuted = mid != own.mid;
    Some((
        if is_refuted { Range { low: least, mid: least.midpoint(most), high: most } } else { Range { low, mid, high } },
        Evidence::Tasks,
    ))
}

/// Puts what was seen of `original`'s stages into the stages of `forecast` that do the same work.
pub fn apply(observation: &Observation, original: &Forecast, mut forecast: Forecast, tuning: &Tuning) -> Forecast {
    forecast.failures.clone_from(&observation.failures);
    for (seen, at) in
        observation.stages.iter().zip(original.counterparts(&forecast)).filter_map(|(seen, at)| Some((seen, at?)))
    {
        if let Some((bytes, evidence)) = seen.likely {
            let own = forecast.likely[at].take();
            forecast.likely[at] = Some(Likely { bytes, evidence, ..own.unwrap_or(Likely::of_size(bytes, evidence)) });
        }
        if let (Work::Reduce(reduce), Some(_)) = (&mut forecast.stages[at].work, seen.believed)
            && reduce.reducers.is_none_or(|it| it.reason != Reason::Design)
        {
            (reduce.believed_bytes, reduce.reducers) = (seen.believed, reducers(seen.believed, tuning));
        }
    }
    forecast
}
