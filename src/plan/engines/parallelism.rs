//! The bytes that each stage's reducers are counted from.

use crate::plan::expr::Expr;
use crate::plan::operators::deduplication::trace_back;
use crate::plan::operators::{Graph, Id, Join, Kind, Method, Mode, Op, ReduceSink};
use crate::plan::pass::Given;

/// Each sink gets the sum of all that send to the same operator.
pub fn set_loads(graph: &mut Graph, _: Given) {
    for reader in graph.order() {
        let sinks = || graph.get(reader).parents().filter(|it| it.sink().is_some());
        let bytes = sinks().try_fold(0, |sum: i64, sink| Some(sum.saturating_add(sink.stats()?.bytes)));
        for sink in sinks().map(|it| it.id).collect::<Vec<_>>() {
            graph.get_mut(sink).load.bytes = bytes;
        }
    }
}

/// A stage whose shuffle repeats the keys of the one before gets the same count as that: the larger of the two.
pub fn tie(graph: &mut Graph, _: Given) {
    let mut groups: Vec<Vec<Id>> = Vec::new();
    for reader in graph.order().into_iter().map(|id| graph.get(id)).filter(|op| is_shuffled_to(*op)) {
        let tied: Vec<Id> = reader.parents().filter_map(reader_with_same_keys).collect();
        if !tied.is_empty() {
            let earlier = groups.extract_if(.., |group| group.iter().any(|it| tied.contains(it))).flatten();
            let group = earlier.chain(tied.iter().copied()).chain([reader.id]).collect();
            groups.push(group);
        }
    }
    for group in groups {
        let sinks: Vec<Id> = group.iter().flat_map(|&reader| graph.get(reader).parents()).map(|it| it.id).collect();
        let largest = sinks.iter().try_fold(0, |most, &sink| Some(graph.get(sink).load.bytes?.max(most)));
        sinks.into_iter().for_each(|sink| graph.get_mut(sink).load.tied_bytes = largest);
    }
}

/// The stages just before a bucket map join get a fixed count, as if each were tied to itself.
pub fn fix_before_bucket_joins(graph: &mut Graph, _: Given) {
    if graph.all().any(is_bucket_join) {
        let is_before = |op: &Op| op.sink().is_some() && leads_to_bucket_join(*op, 2);
        for sink in graph.all().filter(is_before).map(|op| op.id).collect::<Vec<_>>() {
            let load = &mut graph.get_mut(sink).load;
            load.tied_bytes = load.bytes;
        }
    }
}

fn is_bucket_join(op: Op) -> bool {
    matches!(op.kind(), Kind::Join(Join { method: Method::MapJoin { is_by_buckets: true, .. }, .. }))
}

/// Whether one is at most this many sinks further on.
fn leads_to_bucket_join(op: Op, sinks: usize) -> bool {
    let further = |sinks| op.children().any(|child| leads_to_bucket_join(child, sinks));
    is_bucket_join(op) || sinks.checked_sub(op.sink().is_some().into()).is_some_and(further)
}

/// Whether it is the first operator of a reducer.
pub fn is_shuffled_to(op: Op) -> bool {
    op.parents().len() > 0 && op.parents().all(|it| it.sink().is_some())
}

/// The first operator of the sink's own stage, if the rows came to that with just the sink's keys, and are still in order.
fn reader_with_same_keys(sink: Op) -> Option<Id> {
    let keeps_order = |op: &Op| match op.kind() {
        Kind::GroupBy(grouping) => grouping.mode != Mode::Hash,
        kind => matches!(kind, Kind::Select(_) | Kind::Filter(_)),
    };
    let between: Vec<Op> = sink.parent().chain().take_while(keeps_order).collect();
    let first = *between.last().unwrap_or(&sink);
    let reader = match first.parents().next()?.kind() {
        Kind::Join(join) if join.method == Method::Shuffle => first.parent(),
        _ => first,
    };
    let (later, earlier) = (sink.sink()?, reader.parent().sink()?);
    // After a join, the key of any of its inputs will do.
    let is_same = |exprs: fn(&ReduceSink) -> &[Expr]| {
        let is_theirs = |at: usize, key: Expr| {
            key.constant().is_none() && reader.parents().filter_map(Op::sink).any(|it| exprs(it).get(at) == Some(&key))
        };
        let mut traced = exprs(later).iter().map(|key| trace_back(key, &between)).enumerate();
        exprs(later).len() == exprs(earlier).len() && traced.all(|(at, key)| key.is_some_and(|key| is_theirs(at, key)))
    };
    let are_estimated = later.count.or(earlier.count).is_none() && !later.keys.is_empty();
    (are_estimated && is_same(|it| &it.keys) && is_same(|it| &it.partition_by)).then_some(reader.id)
}
