//! Whether a join needs its shuffle (`ConvertJoinMapJoin`, `SparkMapJoinOptimizer`, `CommonJoinTaskDispatcher`).
//!
//! The sizes are worked out before this is settled, so it changes none of them.

use super::buckets::{self, Buckets};
use super::traits::is_sorted;
use crate::base::Engine;
use crate::catalog::{DataType, Selection};
use crate::estimate::{Stats, bytes_on_disk, reducers};
use crate::hql::ast::JoinKind;
use crate::plan::operators::stats::of_expression;
use crate::plan::operators::{Graph, Id, Join, Kind, Method, Op};
use crate::plan::pass::Given;
use crate::settings::Tuning;

struct Case<'a> {
    join: &'a Join,
    /// Each a reduce sink.
    inputs: Vec<Op<'a>>,
    selections: &'a [Selection],
    tuning: &'a Tuning,
}

pub fn on_tez(graph: &mut Graph, given: Given) {
    let tuning = given.tuning;
    let all = (tuning.map_joins && tuning.bucket_map_joins).then(|| buckets::of_all(graph, given));
    convert(graph, given, |case| {
        let count = all.as_ref().and_then(|all| case.count_of_buckets(all)).unwrap_or(1);
        // Hive first tries with a share of the hash tables for each task, and gives up if that fails.
        let Some(shared) = case.if_allowed(|case| case.fitting(count)) else { return case.merged() };
        if count == 1 {
            return Some(shared);
        }
        if all.as_ref().is_some_and(|all| case.streams_buckets(shared, all)) {
            return Some(shared);
        }
        case.fitting(1)
    });
}

pub fn on_spark(graph: &mut Graph, given: Given) {
    convert(graph, given, |case| case.merged().or_else(|| case.if_allowed(Case::on_spark)));
}

pub fn on_map_reduce(graph: &mut Graph, given: Given) {
    convert(graph, given, |case| case.merged().or_else(|| case.if_allowed(Case::on_map_reduce)));
}

/// Joins nearer the tables go first. An input that is neither shuffled nor broadcast loses its sink.
fn convert(
    graph: &mut Graph,
    Given { tuning, selections, .. }: Given,
    mut choose: impl FnMut(&Case) -> Option<Method>,
) {
    for id in graph.order() {
        let op = Some(id).filter(|&id| graph.has(id)).map(|id| graph.get(id));
        let Some((op, Kind::Join(join))) = op.map(|op| (op, op.kind())) else { continue };
        let Some(method) = choose(&Case { join, inputs: op.parents().collect(), selections, tuning }) else {
            continue;
        };
        let is_direct = |at: usize| method.big() == Some(at) || matches!(method, Method::SortMerge { .. });
        let direct: Vec<Id> =
            op.parents().enumerate().filter(|(at, _)| is_direct(*at)).map(|(_, sink)| sink.id).collect();
        let beside = method.big().map_or(Vec::new(), |big| events_beside(op, big));
        beside.into_iter().for_each(|event| graph.remove_branch(event));
        direct.into_iter().for_each(|sink| graph.bypass(sink));
        if let Kind::Join(join) = graph.kind_mut(id) {
            join.method = method;
        }
    }
}

/// The events that go with the sink of a map join's big input: those that prune partitions by its rows, and the Bloom
/// filters from them for the other inputs (`removeCycleCreatingSemiJoinOps`).
fn events_beside(join: Op, big: usize) -> Vec<Id> {
    let is_hashed = |scan: Id| {
        let mut others = join.parents().enumerate().filter(|(at, _)| *at != big);
        others.any(|(_, input)| input.scans().any(|(it, _)| it.id == scan))
    };
    let goes = |op: &Op| matches!(op.kind(), Kind::Event(it) if !it.is_bloom_filter || is_hashed(it.scan));
    let selects = join.parent_at(big).parent().children().filter(|it| matches!(it.kind(), Kind::Select(_)));
    let ends = selects
        .flat_map(Op::children)
        .map(|it| it.only_child().filter(|_| it.kind().aggregate().is_some()).unwrap_or(it));
    ends.filter(goes).map(|it| it.id).collect()
}

/// The inputs that a map join may stream: those whose unmatched rows must come out, if any must.
fn preserved(join: &Join) -> Vec<usize> {
    let (mut inputs, mut is_open) = (vec![0], true);
    for (kind, right) in join.kinds.iter().zip(1..) {
        match kind {
            JoinKind::Full => return Vec::new(),
            JoinKind::Right => (inputs, is_open) = (vec![right], true),
            JoinKind::Inner => inputs.extend(is_open.then_some(right)),
            _ => is_open = false,
        }
    }
    inputs
}

/// Of several joins in one, Tez streams none if the last is an outer join.
pub fn streamable(join: &Join, tuning: &Tuning) -> Vec<usize> {
    let is_barred =
        tuning.engine == Engine::Tez && matches!(join.kinds[..], [_, .., last] if last.pads(0) || last.pads(1));
    if is_barred { Vec::new() } else { preserved(join) }
}

/// The size that an engine holds against the map-join threshold. MapReduce goes by the files, and so knows it only of
/// an input that is read straight from them.
pub fn weight(input: Op, selections: &[Selection], tuning: &Tuning) -> Option<i64> {
    let has = |test: fn(&Kind) -> bool| input.ancestors().filter(|it| it.id != input.id).any(|it| test(it.kind()));
    let scanned = |size: &dyn Fn(Op, usize) -> Option<i64>| {
        input.scans().try_fold(0, |sum: i64, (op, scan)| Some(sum.saturating_add(size(op, scan.read)?)))
    };
    let crosses_stages = |kind: &Kind| matches!(kind, Kind::ReduceSink(_) | Kind::Join(_));
    match tuning.engine {
        Engine::Tez => Some(hashed_bytes(input.stats()?, tuning)),
        Engine::Spark if !tuning.spark_joins_by_scans && !tuning.spark_joins_by_files => Some(input.stats()?.bytes),
        Engine::Spark if has(crosses_stages) || has(|kind| matches!(kind, Kind::Explode(_))) => Some(i64::MAX),
        Engine::Spark => scanned(&|op, _| Some(op.stats()?.bytes)),
        Engine::MapReduce if has(crosses_stages) => None,
        Engine::MapReduce => scanned(&|_, read| bytes_on_disk(&selections[read]).0),
    }
}

/// What Hive believes that an input takes as a hash table.
fn hashed_bytes(stats: &Stats, tuning: &Tuning) -> i64 {
    if !tuning.release.counts_hash_slots() {
        return stats.bytes;
    }
    let slots = ((stats.rows.max(1) as f32 / tuning.hash_load).log2().ceil() as u32).min(62);
    let overhead = |ty: &DataType| match ty {
        _ if !tuning.release.discounts_hashed_objects() => 0,
        DataType::Binary => 40,
        DataType::Decimal(..) => 32,
        _ => 84 * i64::from(ty.is_text()) + 32 * i64::from(ty.is_time()),
    };
    let values = |nulls: i64| if nulls > 0 { stats.rows - nulls + 1 } else { stats.rows };
    let discount =
        stats.columns.iter().map(|it| values(it.nulls).saturating_mul(overhead(&it.ty))).fold(0, i64::saturating_add);
    // Hive lets this overflow, so an input of the largest size looks small.
    stats
        .bytes
        .wrapping_sub(discount)
        .wrapping_add(stats.rows.wrapping_mul(12))
        .wrapping_add(8_i64.wrapping_mul(1 << slots))
}

impl Case<'_> {
    fn if_allowed(&self, map_join: impl Fn(&Self) -> Option<Method>) -> Option<Method> {
        self.tuning.map_joins.then(|| map_join(self))?
    }

    fn weights(&self) -> impl Iterator<Item = Option<i64>> {
        self.inputs.iter().map(|input| weight(*input, self.selections, self.tuning))
    }

    /// Those of a table, or else the reducers that a shuffle would get (`ConvertJoinMapJoin.estimateNumBuckets`).
    fn count_of_buckets(&self, all: &[Buckets]) -> Option<i64> {
        let counted = |input: &Op| {
            input.sink()?.count.or_else(|| Some(reducers(input.load.bytes, self.tuning)?.estimate)).map(i64::from)
        };
        let of_tables = self.inputs.iter().filter_map(|input| all[input.id].count).max();
        let of_shuffle = || {
            self.inputs.iter().filter_map(counted).max().filter(|_| self.tuning.release.counts_reducers_as_buckets())
        };
        of_tables.or_else(of_shuffle)
    }

    /// Whether the streamed rows are divided by the keys already.
    fn streams_buckets(&self, method: Method, all: &[Buckets]) -> bool {
        let big = self.inputs[method.big().unwrap_or(0)];
        // After a plain map join Hive forgets how the rows are divided.
        let last = big.parent().same_task().find(|it| matches!(it.kind(), Kind::GroupBy(_) | Kind::Join(_)));
        let is_forgotten = last.is_some_and(|it| {
            matches!(it.kind(), Kind::Join(Join { method: Method::MapJoin { is_by_buckets: false, .. }, .. }))
        });
        buckets::are_kept(big, all) && !is_forgotten && self.is_trusted()
    }

    /// Where any input could be streamed, it is the one that took the most rows to make.
    fn fitting(&self, buckets: i64) -> Option<Method> {
        let (tuning, streamable) = (self.tuning, streamable(self.join, self.tuning));
        let sizes: Vec<i64> = self.weights().collect::<Option<_>>()?;
        let fits = |bytes: i64| bytes / buckets <= tuning.map_join_bytes;
        let big = match (0..sizes.len()).find(|&at| !fits(sizes[at])) {
            Some(at) => Some(at).filter(|at| streamable.contains(at))?,
            None => streamable.into_iter().rev().max_by_key(|&at| (rows_spent(self.inputs[at]), sizes[at]))?,
        };
        let others = || (0..sizes.len()).filter(|&at| at != big);
        let bytes = others().map(|at| sizes[at]).fold(0, i64::saturating_add);
        let is_crowded = tuning.most_hash_entries > 0
            && others().any(|at| entries(self.inputs[at], tuning) > Some(tuning.most_hash_entries));
        (fits(bytes) && !(is_crowded && sizes[big] <= tuning.most_shuffled_bytes)).then_some(Method::MapJoin {
            big,
            bytes: bytes / buckets,
            is_by_buckets: buckets > 1,
        })
    }

    fn on_spark(&self) -> Option<Method> {
        let (sizes, streamable): (Vec<i64>, _) =
            (self.weights().collect::<Option<_>>()?, streamable(self.join, self.tuning));
        let is_union = |input: &Op| input.parent().same_task().any(|it| matches!(it.kind(), Kind::Union(_)));
        let big =
            streamable.into_iter().rev().max_by_key(|&at| sizes[at]).filter(|_| !self.inputs.iter().any(is_union))?;
        let earlier = self.inputs[big].parent().same_task().find_map(|it| match *it.kind() {
            Kind::Join(Join { method: Method::MapJoin { bytes, .. }, .. }) => Some(bytes),
            _ => None,
        });
        let bytes = (0..sizes.len())
            .filter(|&at| at != big)
            .map(|at| sizes[at])
            .fold(earlier.unwrap_or(0), i64::saturating_add);
        (bytes <= self.tuning.map_join_bytes).then_some(Method::MapJoin { big, bytes, is_by_buckets: false })
    }

    fn on_map_reduce(&self) -> Option<Method> {
        let sizes: Vec<Option<i64>> = self.weights().collect();
        let others = |big: usize| {
            (0..sizes.len()).filter(|&at| at != big).try_fold(0, |sum: i64, at| Some(sum.saturating_add(sizes[at]?)))
        };
        let within = |limit: i64| {
            streamable(self.join, self.tuning)
                .into_iter()
                .filter_map(|big| Some((big, others(big).filter(|&it| it <= limit)?)))
                .max_by_key(|&(big, _)| sizes[big].unwrap_or(i64::MAX))
        };
        match within(self.tuning.map_join_bytes).filter(|_| self.tuning.sure_map_joins) {
            Some((big, bytes)) => Some(Method::MapJoin { big, bytes, is_by_buckets: false }),
            None => within(self.tuning.small_table_bytes).map(|(big, _)| Method::ConditionalMapJoin { big }),
        }
    }

    fn merged(&self) -> Option<Method> {
        if !self.tuning.sorted_joins {
            return None;
        }
        let is_shuffled = |input: &Op| input.chain().skip(1).any(|it| it.sink().is_some());
        let is_alike =
            |input: &Op| is_shuffled(input) == (self.tuning.engine == Engine::Tez && is_shuffled(&self.inputs[0]));
        let is_sorted = |input: &Op| is_sorted(*input, self.selections, self.tuning) && input.only_scan().is_some();
        let mean_part = |&at: &usize| {
            let selection = &self.selections[self.inputs[at].scans().next()?.1.read];
            bytes_on_disk(selection).0?.checked_div(selection.parts.len() as i64)
        };
        let is_possible = self.inputs.iter().all(|it| is_sorted(it) && is_alike(it)) && self.is_trusted();
        is_possible
            .then(|| preserved(self.join).into_iter().rev().max_by_key(mean_part))?
            .map(|big| Method::SortMerge { big })
    }

    /// Anyone may have written the files of an external table, so its buckets promise nothing.
    fn is_trusted(&self) -> bool {
        let is_external = |input: &Op| input.only_scan().is_some_and(|scan| scan.table.is_external());
        !self.tuning.distrust_external || self.tuning.engine != Engine::Tez || !self.inputs.iter().any(is_external)
    }
}

/// `ConvertJoinMapJoin.computeCumulativeCardinality`
fn rows_spent(op: Op) -> i64 {
    let own = op.stats().filter(|_| !op.kind().is_removed()).map_or(0, |it| it.rows);
    let each = op.parents().map(rows_spent);
    let before = if matches!(op.kind(), Kind::Join(_)) { each.max() } else { each.reduce(i64::wrapping_add) };
    own.wrapping_add(before.unwrap_or(0))
}

/// The distinct keys of a hash table, if there are statistics for them.
fn entries(sink: Op, tuning: &Tuning) -> Option<i64> {
    let (own, stats) = (sink.sink()?, sink.parent().stats().filter(|it| it.has_columns())?);
    let counts: Vec<i64> =
        own.keys.iter().map(|key| Some(of_expression(0, key, stats, tuning)?.distinct)).collect::<Option<_>>()?;
    let all = counts.iter().map(|&count| count.max(1)).fold(1, i64::saturating_mul) as f64;
    let missed = (all - 1.0) / all;
    Some(match counts[..] {
        [only] => only,
        _ if missed == 1.0 => stats.rows,
        _ => ((all * (1.0 - missed.powf(stats.rows as f64))).round() as i64).min(stats.rows),
    })
}
