//! Figures from a real run, or from the user, in place of our estimates.

use super::Forecast;
use super::likely::{Evidence, Likely, Range};
use crate::base::Engine;
use crate::estimate::{Reason, reducers, shrunk};
use crate::paste::{Run, Vertex};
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

impl Seen {
    pub fn given(bytes: i64) -> Self {
        Self { likely: Some((Range::within(bytes as f64, DRIFT), Evidence::Given)), ..Self::default() }
    }
}

/// An entry for each stage. `tuning` is taken to be what the run had.
pub fn of_run(run: &Run, forecast: &Forecast, tuning: &Tuning) -> Vec<Seen> {
    let stages = &forecast.stages;
    let vertex = |stage: &Stage| run.vertices.get(&stage.name);
    let sent = |stage: &Stage, figure: &dyn Fn(&Vertex) -> Option<i64>| {
        let each = stage.reduce()?.senders.iter().map(|&at| figure(vertex(&stages[at])?));
        each.reduce(|a, b| Some(a?.saturating_add(b?)))?
    };
    let mut seen: Vec<Seen> = (stages.iter())
        .map(|stage| Seen {
            tasks: vertex(stage).and_then(|it| it.tasks),
            records: sent(stage, &|it| it.records_out),
            bytes: sent(stage, &|it| it.bytes_to.get(&stage.name).copied().or(it.bytes_out)),
            ..Seen::default()
        })
        .collect();
    let shuffles: Vec<usize> = (0..stages.len()).filter(|&at| stages[at].reduce().is_some()).collect();
    if let [only] = shuffles[..] {
        let others = (0..stages.len()).filter(|&at| at != only).map(|at| seen[at].tasks).sum::<Option<i64>>();
        seen[only].tasks = seen[only].tasks.or(run.tasks.zip(others).map(|(all, others)| all - others));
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
pub fn apply(seen: &[Seen], original: &Forecast, mut forecast: Forecast, tuning: &Tuning) -> Forecast {
    for (seen, at) in seen.iter().zip(original.counterparts(&forecast)).filter_map(|(seen, at)| Some((seen, at?))) {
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
