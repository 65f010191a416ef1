//! Hive 4 puts a top-N filter before a sort with a small LIMIT, and pushes it through groupings on the same keys
//! (`TopNKeyProcessor`). It expects no saving from it, but the extra operator changes the NULL counts.

use super::{Graph, Id, Kind, Op};
use crate::plan::descriptors::defined;
use crate::plan::expr::Expr;
use crate::plan::pass::Given;

/// A grouping sorts upwards, unless the sort right after it has given it its own order (`LimitPushdownOptimizer`).
#[derive(Clone, Copy)]
struct Order {
    /// How many of the first keys are sorted upwards.
    ascending: usize,
    /// Whether the next sink may have been given this order.
    is_copied: bool,
}

pub fn add(graph: &mut Graph, given: Given) {
    let sort_before = |op: Op| {
        let Kind::Limit(limit) = op.kind() else { return None };
        let sort = op.parent().chain().find(|it| !matches!(it.kind(), Kind::Select(_) | Kind::GroupBy(_)))?;
        let sink = sort.sink().filter(|it| !it.keys.is_empty() && it.distinct_calls == 0)?;
        let is_small = limit.rows.saturating_add(limit.offset) <= given.tuning.top_n_key_max.into();
        let ascending = sink.keys.iter().take_while(|key| !sink.descending.contains(key)).count();
        is_small.then(|| (sort.id, sink.keys.clone(), Order { ascending, is_copied: true }))
    };
    for (sink, keys, order) in graph.all().filter_map(sort_before).collect::<Vec<_>>() {
        push(graph, sink, keys, order);
    }
}

/// Puts a filter on `keys` before `child`, or before its parent where it can pass that.
fn push(graph: &mut Graph, child: Id, keys: Vec<Expr>, mut order: Order) {
    let parent = graph.get(child).parent();
    let shared = |own: &mut dyn Iterator<Item = Expr>| keys.iter().zip(own).take_while(|(a, b)| *a == b).count();
    let passing = match parent.kind() {
        _ if parent.branches() => 0,
        Kind::Select(select) if keys.iter().all(|key| defined(&select.items).any(|it| key.column() == Some(it))) => {
            keys.len()
        }
        Kind::GroupBy(grouping) => shared(&mut defined(&grouping.aggregate.keys).map(Expr::from)),
        Kind::ReduceSink(sink) => {
            let count = shared(&mut sink.keys.iter().cloned());
            let has_order = std::mem::take(&mut order.is_copied) && count == keys.len().min(sink.keys.len());
            if has_order { count } else { count.min(order.ascending) }
        }
        _ => 0,
    };
    let mut before = keys[..passing].to_vec();
    Expr::inline_all(&mut before, parent.kind().definitions());
    let parent = parent.id;
    if passing > 0 {
        push(graph, parent, before, order);
    }
    if passing < keys.len() {
        graph.insert_between(parent, child, Kind::TopNKey(keys));
    }
}
