//! What a run calls for that failed or hangs for another cause than memory.

use super::{SKEW_JOIN, writes};
use crate::advice::change::Change;
use crate::advice::remarks::remedy_for_hot_key;
use crate::advice::{Case, Remark};
use crate::base::{Engine, Purpose};
use crate::paste::failure::{Cause, Failure};
use crate::plan::Reduce;
use crate::settings::key;

const SORTER: &str = "tez.runtime.sorter.class";
const CHECK_THE_KEYS: &str = "If so many partitions are a surprise, check that the partition keys come last in the SELECT, \
                              in the order of the PARTITION clause.";

pub fn changes(case: &Case) -> Vec<Change> {
    let of = |failure: &Failure| match failure.cause {
        Cause::PartitionsOfTask | Cause::Partitions => higher_limits(failure, case),
        Cause::Files => Vec::from_iter(writes::gathering(case)),
        Cause::SorterStall => {
            vec![Change::new(SORTER, "LEGACY", "Tez's older sorter has one thread, and does not stall.")]
        }
        Cause::HotReducer => Vec::from_iter(spreading(failure, case)),
        _ => Vec::new(),
    };
    case.forecast.failures.iter().flat_map(of).collect()
}

/// `case` is the statement as it ran.
pub fn remarks(case: &Case) -> Vec<Remark> {
    let of = |failure: &Failure| match failure.cause {
        Cause::PartitionsOfTask | Cause::Partitions => Some(Remark::note(CHECK_THE_KEYS.to_owned())),
        Cause::Files if writes::gathering(case).is_none() => Some(Remark::trouble(format!(
            "Write fewer partitions at a time, or with fewer tasks. Raise {} only if that many files are meant.",
            writes::MOST_FILES
        ))),
        Cause::HotReducer if spreading(failure, case).is_none() => {
            let reduce = hot_stage(failure, case);
            let key = reduce.map(|it| it.key_names.join(", ")).filter(|it| !it.is_empty()).unwrap_or("its key".into());
            Some(Remark::trouble(format!(
                "More reducers do nothing for a hot key. Count the rows by {key} to find it; most often it is NULL or a \
                 default, whose rows can be left out or handled apart. {}.",
                reduce.map_or("Otherwise add a salt to it", remedy_for_hot_key)
            )))
        }
        _ => None,
    };
    case.forecast.failures.iter().filter_map(of).collect()
}

/// A task's log shows only that it passed its limit, so that goes up to the statement's.
fn higher_limits(failure: &Failure, case: &Case) -> Vec<Change> {
    let likely = case.forecast.flows.written.values().filter_map(|it| it.partitions).fold(0.0, f64::max);
    let seen = failure.counts.map_or(0, |it| it.used) as f64;
    let round = 10_f64.powf((likely.max(seen).max(1.0) * 2.0).log10().ceil()) as i32;
    let (of_statement, of_task) = (case.tuning.most_partitions, case.tuning.most_partitions_of_task);
    let is_passed = failure.cause == Cause::Partitions || likely.max(seen) > f64::from(of_statement);
    let limit = if is_passed { round.max(of_statement) } else { of_statement };
    let why = "The run made more dynamic partitions than this allows.";
    let for_statement = (limit > of_statement).then(|| Change::new(key::MOST_PARTITIONS, limit, why));
    let for_task = (failure.cause == Cause::PartitionsOfTask && limit > of_task)
        .then(|| Change::new(key::MOST_PARTITIONS_OF_TASK, limit, why));
    for_statement.into_iter().chain(for_task).collect()
}

/// MapReduce's log does not name the stage, which is known only if there is just one.
fn hot_stage<'a>(failure: &Failure, case: &Case<'a>) -> Option<&'a Reduce> {
    let named = case.forecast.stages.iter().filter(|it| failure.vertex.as_ref().is_none_or(|name| *name == it.name));
    let mut reduces = named.filter_map(|it| it.reduce());
    reduces.next().filter(|_| reduces.next().is_none())
}

fn spreading(failure: &Failure, case: &Case) -> Option<Change> {
    let (tuning, why) = (case.tuning, "One reducer got most of the rows, and this spreads them.");
    let key = match hot_stage(failure, case)?.purpose {
        Purpose::GroupBy if case.forecast.collects_rows => return None,
        Purpose::GroupBy if !tuning.map_aggregation => key::MAP_AGGREGATION,
        Purpose::GroupBy => key::SKEWED_GROUPS,
        Purpose::Join if tuning.engine != Engine::Tez && matches!(&case.forecast.joins[..], [it] if !it.is_outer) => {
            SKEW_JOIN
        }
        _ => return None,
    };
    (case.settings.value(key) == Some(false)).then(|| Change::new(key, true, why))
}
