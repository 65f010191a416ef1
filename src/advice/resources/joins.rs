//! Map joins that are just missed or will not fit, skewed keys, and partitions that a join fails to skip.

use super::hash_tables;
use super::memory::{MAP_JOIN_SHARES, Yarn};
use crate::advice::change::{Change, Proposal};
use crate::advice::{Case, Remark};
use crate::base::Engine;
use crate::base::number::{counted, size};
use crate::plan::operators::Method;
use crate::plan::{JoinInput, JoinSummary};
use crate::settings::key;
use crate::settings::memory::{Container, DEFAULT_CONTAINER, is_llap};

pub const SKEW_JOIN: &str = "hive.optimize.skewjoin";
const SPARK_PRUNING: &str = "hive.spark.dynamic.partition.pruning";
const SPARK_PRUNING_FOR_MAP_JOINS: &str = "hive.spark.dynamic.partition.pruning.map.join.only";
const SPARK_PRUNING_BYTES: &str = "hive.spark.dynamic.partition.pruning.max.data.size";
const ROUND_THRESHOLDS: [i64; 14] = {
    const MB: i64 = 1_000_000;
    [
        10 * MB,
        20 * MB,
        30 * MB,
        50 * MB,
        80 * MB,
        100 * MB,
        150 * MB,
        200 * MB,
        250 * MB,
        500 * MB,
        800 * MB,
        1000 * MB,
        1500 * MB,
        2000 * MB,
    ]
};
/// Hive's rows count as far too few when even our lowest figure is this many times theirs.
const SHRUNK_BY: f64 = 5.0;

pub fn proposals(case: &Case) -> Vec<Proposal> {
    let of_size =
        too_large(case).map_or_else(|| Proposal::of(just_missed(case).unwrap_or_default()), |it| Proposal::cure([it]));
    vec![of_size, Proposal::of(skewed(case)), Proposal::of(pruning_on_spark(case))]
}

/// A join as it would be with one input streamed and the others in memory.
struct Hashing<'a> {
    streamed: &'a JoinInput,
    join: &'a JoinSummary,
    believed: i64,
    likely: i64,
    at_most: i64,
}

impl<'a> Hashing<'a> {
    fn of(join: &'a JoinSummary, case: &Case) -> Option<Self> {
        let big = match join.method {
            Method::MapJoin { big, .. } | Method::ConditionalMapJoin { big } => big,
            Method::Shuffle => (0..join.inputs.len())
                .filter(|&at| join.inputs[at].can_stream)
                .max_by_key(|&at| join.inputs[at].weight.unwrap_or(i64::MAX))?,
            Method::SortMerge { .. } => return None,
        };
        let held = || join.inputs.iter().enumerate().filter(|(at, _)| *at != big).map(|(_, input)| input);
        let sum = |of: &dyn Fn(&JoinInput) -> Option<i64>| {
            held().try_fold(0, |sum: i64, it| Some(sum.saturating_add(of(it)?)))
        };
        let (whole, likely) = (sum(&|it| it.weight)?, sum(&|it| Some(hash_tables::bytes(it.shuffle, case)?.0))?);
        // A task of a bucket map join holds one bucket.
        let believed = if let Method::MapJoin { bytes, .. } = join.method { bytes.min(whole) } else { whole };
        let likely = if believed < whole { (likely as f64 * believed as f64 / whole as f64) as i64 } else { likely };
        let at_most = sum(&|it| Some(hash_tables::bytes(it.shuffle, case)?.1))?;
        Some(Self { streamed: &join.inputs[big], join, believed, likely, at_most })
    }

    /// Of the tables in memory.
    fn names(&self, case: &Case) -> String {
        case.forecast.tables_of(self.join.inputs.iter().filter(|it| it.shuffle != self.streamed.shuffle), 3)
    }
}

/// The MiB of a task's container, if anyone has chosen them.
fn container(case: &Case) -> Option<i64> {
    Container::all(case.tuning.engine, case.settings).first()?.chosen_size(case.settings)
}

/// The map joins that a task cannot hold, each with a sentence that says so.
fn overfull<'a>(case: &Case<'a>) -> Vec<(&'a JoinSummary, Hashing<'a>, String)> {
    let megabytes = container(case).unwrap_or(Yarn::of(case.settings).ceiling());
    let is_hashed = |join: &&JoinSummary| matches!(join.method, Method::MapJoin { .. }) && !is_llap(case.settings);
    let described = |join: &'a JoinSummary| {
        let it = Hashing::of(join, case).filter(|it| it.likely > hash_tables::room(megabytes, true, case))?;
        let stage = case.forecast.stages.iter().position(|stage| stage.operators.iter().any(|op| op.id == join.id));
        let room = hash_tables::room(megabytes, stage.is_none_or(|at| hash_tables::sorts(at, case)), case);
        let why = format!(
            "Hive believes that the hash table of {} takes {}, but it is likely to take {}, and a task can spare {}.",
            it.names(case),
            size(it.believed),
            size(it.likely),
            size(room)
        );
        (it.likely > room).then_some((join, it, why))
    };
    case.forecast.joins.iter().filter(is_hashed).filter_map(described).collect()
}

pub fn hash_tables_too_large<'a>(case: &Case<'a>) -> Vec<(&'a JoinSummary, String)> {
    overfull(case).into_iter().map(|(join, _, why)| (join, why)).collect()
}

fn too_large(case: &Case) -> Option<Change> {
    let (_, worst, why) = overfull(case).into_iter().min_by_key(|(_, it, _)| it.believed)?;
    let change = match worst.believed {
        ..1000 => Change::new(key::MAP_JOINS, false, why),
        believed => Change::new(key::MAP_JOIN_BYTES, round_below(believed), why),
    };
    Some(Change { is_final: true, ..change })
}

/// With one digit, and far enough below to hold when the table shrinks a little.
fn round_below(bytes: i64) -> i64 {
    let (lower, unit) = (bytes / 2, 10_i64.pow((bytes / 2).max(1).ilog10()));
    lower / unit * unit
}

/// For want of a higher threshold, or because map joins are off.
fn just_missed(case: &Case) -> Option<Vec<Change>> {
    let megabytes = container(case).unwrap_or(DEFAULT_CONTAINER);
    let room = ((megabytes << 20) as f64 * MAP_JOIN_SHARES.1) as i64;
    let spare = hash_tables::room(megabytes, true, case) as f64;
    let is_possible =
        case.forecast.is_sure() && (case.tuning.sure_map_joins || case.tuning.engine != Engine::MapReduce);
    let shuffled = case.forecast.joins.iter().filter(|join| is_possible && join.method == Method::Shuffle);
    let missed: Vec<Hashing> = shuffled
        .filter_map(|join| Hashing::of(join, case))
        .filter(|it| it.believed > case.tuning.map_join_bytes || !case.tuning.map_joins)
        .collect();
    // Somewhat more than is needed, so that a table may grow.
    let threshold = |it: &Hashing| {
        let round = ROUND_THRESHOLDS.into_iter().find(|&round| round > it.believed / 10 * 11).unwrap_or(i64::MAX);
        round.max(case.tuning.map_join_bytes)
    };
    // A table may grow until Hive's size of it meets the threshold, and must fit then too.
    let fits = |it: &Hashing, threshold: i64| it.at_most as f64 * threshold as f64 / it.believed as f64 <= spare;
    let is_safe =
        |threshold: i64| threshold <= room && missed.iter().all(|it| it.believed > threshold || fits(it, threshold));
    let saved = |it: &Hashing| case.forecast.flows.of(it.streamed.shuffle).map_or(0, |likely| likely.bytes.mid);
    let worthwhile = missed.iter().filter(|it| saved(it) > case.goal.target.max(it.likely.saturating_mul(4)));
    let best = worthwhile.filter(|it| is_safe(threshold(it))).max_by_key(|it| it.believed)?;
    let why = format!(
        "A map join is just missed: Hive counts {} for {}, which is likely to take {} in memory. It saves a shuffle of {}.",
        size(best.believed),
        best.names(case),
        size(best.likely),
        size(saved(best))
    );
    let is_raised = threshold(best) > case.tuning.map_join_bytes;
    let raised = is_raised.then(|| Change::new(key::MAP_JOIN_BYTES, threshold(best), &why));
    Some(raised.into_iter().chain((!case.tuning.map_joins).then(|| Change::new(key::MAP_JOINS, true, &why))).collect())
}

/// Tez ignores the setting, and so does an outer join.
fn skewed(case: &Case) -> Option<Change> {
    let is_possible = case.tuning.engine != Engine::Tez && case.settings.value(SKEW_JOIN) == Some(false);
    let joins = case.forecast.joins.iter().filter(|it| is_possible && it.method == Method::Shuffle && !it.is_outer);
    let inputs = joins.flat_map(|join| &join.inputs).filter_map(|input| case.forecast.flows.of(input.shuffle));
    let hot = inputs.map(|likely| likely.largest_key_bytes()).max().filter(|bytes| bytes / 2 > case.goal.target)?;
    Some(Change::new(
        SKEW_JOIN,
        true,
        format!("One key of a join has at least {}; this joins it in a job of its own.", size(hot)),
    ))
}

fn pruning_on_spark(case: &Case) -> Option<Change> {
    let is_on = |key| case.settings.value(key) == Some(true);
    if case.tuning.engine != Engine::Spark || is_on(SPARK_PRUNING) {
        return None;
    }
    let most = case.settings.value::<i64>(SPARK_PRUNING_BYTES)?;
    let change = |join: &JoinSummary| {
        let (pruned, (table, key)) = join.inputs.iter().find_map(|it| Some((it, it.joined_partition_key.as_ref()?)))?;
        let mut others = join.inputs.iter().filter(|it| it.shuffle != pruned.shuffle);
        others.find(|it| it.is_filtered && it.weight.is_some_and(|bytes| bytes <= most))?;
        // Beside a map join it costs no second reading of the small table.
        let is_free = matches!(join.method, Method::MapJoin { .. })
            && case.settings.value::<bool>(SPARK_PRUNING_FOR_MAP_JOINS).is_some();
        let setting = if is_free { SPARK_PRUNING_FOR_MAP_JOINS } else { SPARK_PRUNING };
        let why =
            format!("{table} is joined on its partition key {key}, so the other side's filter can skip partitions.");
        (!is_on(setting)).then(|| Change::new(setting, true, why))
    };
    case.forecast.joins.iter().filter(|join| !join.is_outer).find_map(change)
}

pub fn remarks(case: &Case) -> Vec<Remark> {
    let joins = &case.forecast.joins;
    let lost = joins.iter().flat_map(|join| &join.inputs).filter_map(|input| {
        let (table, key) = input.kept_partition_key.as_ref()?;
        Some(format!(
            "The test of {key} in the ON clause skips no partition of {table}, since an outer join keeps all its rows. If only \
             those partitions are wanted, move the test to WHERE."
        ))
    });
    let shrunk = joins.iter().rev().find_map(|join| {
        let (believed, likely) = (join.believed_rows?, case.forecast.flows.joined_rows.get(&join.id)?);
        (likely.low as f64 > believed as f64 * SHRUNK_BY && likely.mid > 1_000_000).then(|| {
            format!(
                "Hive believes that the join of {} gives {}, and {} are likely, so its sizes after the join mean little. After a \
                 run, --observed gives the true figures.",
                case.forecast.tables_of(&join.inputs, 3),
                counted(believed, "row"),
                counted(likely.mid, "row")
            )
        })
    });
    lost.chain(shrunk).map(Remark::note).collect()
}
