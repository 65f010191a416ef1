//! Lets one shuffle do the work of two whose keys begin alike (`ReduceSinkDeDuplication`).

use std::cmp::Ordering;

use super::{Graph, GroupBy, Id, Kind, Mode, Op, ReduceSink};
use crate::base::Purpose;
use crate::estimate::reducers;
use crate::plan::descriptors::{Select, Write, defined, unchanged};
use crate::plan::expr::Expr;
use crate::plan::pass::Given;
use crate::settings::Tuning;

/// Hive works from the last shuffle towards the first.
pub fn merge_sinks(graph: &mut Graph, given: Given) {
    let merge_shuffles_min = if must_merge(graph, given.tuning) { 1 } else { given.tuning.merge_shuffles_min };
    let tuning = &Tuning { merge_shuffles_min, ..*given.tuning };
    for reader in graph.order().into_iter().rev() {
        let is_reader = |graph: &Graph| {
            let op = graph.get(reader);
            // The shuffle that several inserts share is read by none of their groupings directly.
            let is_own = |sink: &ReduceSink| {
                sink.purpose != Purpose::GroupBy || !op.branches() || op.kind().aggregate().is_some()
            };
            matches!(op.kind(), Kind::Select(_) | Kind::GroupBy(_))
                && op.parent().sink().is_some_and(|it| !it.is_followed_by_limit && is_own(it))
        };
        if !graph.has(reader) || !is_reader(graph) {
            continue;
        }
        while drop_earlier_sort(graph, reader) {}
        if let Some(merge) = Merge::of(graph.get(reader), tuning) {
            graph.set_kind(merge.earlier, Kind::ReduceSink(merge.sink));
            remove_sink(graph, reader, merge.hash);
        }
    }
}

/// For a session that has turned the merging off.
pub fn merge_sinks_regardless(graph: &mut Graph, given: Given) {
    if must_merge(graph, given.tuning) {
        merge_sinks(graph, given);
    }
}

/// Before 4.0, the rows of a transactional write would lose their order in a second shuffle.
fn must_merge(graph: &Graph, tuning: &Tuning) -> bool {
    let is_transactional =
        |op: Op| matches!(op.kind(), Kind::FileSink(Write { table: Some(table), .. }) if table.is_transactional());
    tuning.release.always_merges_transactional_shuffles() && graph.all().any(is_transactional)
}

/// How the sink that some operator reads can go into the one before it.
struct Merge {
    earlier: Id,
    /// What that one becomes.
    sink: ReduceSink,
    /// The hash table before the later sink, which goes with it.
    hash: Option<Id>,
}

impl Merge {
    fn of(reader: Op, tuning: &Tuning) -> Option<Self> {
        let is_grouping = |op: &Op| matches!(op.kind(), Kind::GroupBy(_));
        let later = reader.parent();
        let hash = Some(later.parent()).filter(|it| is_grouping(&reader) && tuning.map_aggregation && is_grouping(it));
        let is_passed = |op: &Op| matches!(op.kind(), Kind::Select(_) | Kind::Filter(_) | Kind::GroupBy(_));
        let between: Vec<Op> = later.parent().chain().take_while(is_passed).collect();
        let earlier = between.last().unwrap_or(&later).parents().next()?;
        let (own, other) = (later.sink()?, earlier.sink()?);
        if let Some((aggregate, _)) = reader.kind().aggregate() {
            let others = &between[usize::from(hash.is_some())..];
            let follows_grouping = others.last().is_some_and(is_grouping);
            let is_barred = aggregate.sets.is_some() || others.iter().filter(|it| is_grouping(it)).count() > 1;
            if is_barred || !follows_grouping && (tuning.skewed_groups || others.is_empty()) {
                return None;
            }
        }

        let traced = |exprs: &[Expr]| exprs.iter().map(|expr| trace_back(expr, &between)).collect::<Option<Vec<_>>>();
        let (keys, partition_by) = (traced(&own.keys)?, traced(&own.partition_by)?);
        let (by_keys, by_partition) =
            (prefix_order(&keys, &other.keys)?, prefix_order(&partition_by, &other.partition_by)?);
        let count = match (own.count, other.count) {
            (Some(own), None) if own < tuning.merge_shuffles_min => return None,
            (Some(own), Some(other)) if own != other => return None,
            (own, other) => own.or(other),
        };
        let repartitions =
            by_partition.is_lt() && !partition_by.is_empty() || by_partition.is_gt() && other.partition_by.is_empty();
        if own.distinct_calls > 1 || repartitions && leaves_too_few(later, earlier, tuning) {
            return None;
        }
        let sink = ReduceSink {
            keys: if by_keys.is_gt() { keys } else { other.keys.clone() },
            partition_by: if repartitions { partition_by } else { other.partition_by.clone() },
            count,
            ..other.clone()
        };
        Some(Self { earlier: earlier.id, sink, hash: hash.map(|it| it.id) })
    }
}

/// A grouping then does all its work at once. Before a SELECT, another takes the sink's place.
fn remove_sink(graph: &mut Graph, reader: Id, hash: Option<Id>) {
    let sink = graph.get(reader).parent();
    match graph.get(hash.unwrap_or(reader)).kind() {
        Kind::GroupBy(grouping) => {
            let (sink, whole) = (sink.id, GroupBy { mode: Mode::Complete, ..grouping.clone() });
            graph.set_kind(reader, Kind::GroupBy(whole));
            [sink].into_iter().chain(hash).for_each(|id| graph.bypass(id));
        }
        _ => graph.set_kind(sink.id, Kind::Select(Select::of(unchanged(&sink.outputs())))),
    }
}

/// The expression in terms of the input of the last of `between`. None if it holds an aggregate.
pub fn trace_back(expr: &Expr, between: &[Op]) -> Option<Expr> {
    let mut expr = expr.clone();
    for op in between {
        let results = op.kind().aggregate().map_or(&[][..], |(aggregate, _)| &aggregate.calls);
        if expr.columns().any(|column| defined(results).any(|result| result == column)) {
            return None;
        }
        expr.inline(op.kind().definitions());
    }
    Some(expr)
}

/// Which list is the longer, if one begins with the other. Constants never match.
fn prefix_order(later: &[Expr], earlier: &[Expr]) -> Option<Ordering> {
    let is_usable = later.iter().chain(earlier).all(|expr| expr.constant().is_none());
    (is_usable && later.iter().zip(earlier).all(|(a, b)| a == b)).then(|| later.len().cmp(&earlier.len()))
}

/// Only where shuffles are merged after they are sized.
fn leaves_too_few(later: Op, earlier: Op, tuning: &Tuning) -> bool {
    let estimate = |op: Op| op.sink()?.count.or_else(|| Some(reducers(Some(op.stats()?.bytes), tuning)?.estimate));
    estimate(later).zip(estimate(earlier)).is_some_and(|(new, old)| new < old && new < tuning.merge_shuffles_min)
}

/// A sort followed by nothing but SELECTs and another sort is wasted (`aggressiveDedup`).
fn drop_earlier_sort(graph: &mut Graph, reader: Id) -> bool {
    let (reader, later) = (graph.get(reader), graph.get(reader).parent());
    let selects: Vec<Op> =
        later.parent().chain().take_while(|it| matches!(it.kind(), Kind::Select(_)) && !it.branches()).collect();
    let earlier = selects.last().unwrap_or(&later).parents().next();
    let is_sort = |op: &Op| op.sink().is_some_and(|sink| !sink.keys.is_empty());
    let Some(earlier) = earlier.filter(|it| matches!(reader.kind(), Kind::Select(_)) && is_sort(&later) && is_sort(it))
    else {
        return false;
    };
    // The SELECTs move into the later sink's expressions, so they do not change the size that it gets.
    let earlier = earlier.id;
    for id in selects.iter().map(|it| it.id).collect::<Vec<_>>() {
        if let Kind::Select(select) = graph.kind_mut(id) {
            select.is_in_sink = true;
        }
    }
    graph.bypass(earlier);
    true
}
