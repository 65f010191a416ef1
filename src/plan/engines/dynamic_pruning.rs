//! Where a table is joined on a partition key, the other side tells its scan at run time which values it has.
//!
//! That costs no reducer, but scans that are told different things cannot always be shared.

use crate::hql::ast::JoinKind;
use crate::plan::descriptors::{Aggregate, Select, unchanged};
use crate::plan::expr::Expr;
use crate::plan::operators::pushdown::{carry_across_keys, descend};
use crate::plan::operators::{Event, Graph, Id, Join, Kind, Mode, Op};
use crate::plan::pass::Given;

/// With `SyntheticJoinPredicate`, which says that each key is among those of the other side.
pub fn add_events(graph: &mut Graph, given: Given) {
    if !graph.scans().any(|(_, scan)| scan.table.is_partitioned()) {
        return;
    }
    let mut wanted: Vec<(Id, Expr, Event)> = Vec::new();
    for op in graph.order().into_iter().map(|id| graph.get(id)) {
        let Kind::Join(join) = op.kind() else { continue };
        for (target, keys) in join.keys.iter().enumerate() {
            for (at, key) in keys.iter().enumerate() {
                for event in events_for(op.parent_at(target), key, given) {
                    let sources = (0..join.keys.len()).filter(|&source| may_filter(join, source, target));
                    wanted.extend(
                        sources.map(|it| (op.parent_at(it).parent().id, join.keys[it][at].clone(), event.clone())),
                    );
                }
            }
        }
    }
    for (source, values, event) in wanted {
        let item = graph.columns.define(values);
        let keys = unchanged(std::slice::from_ref(&item.0));
        let select = graph.then(
            source,
            Kind::Select(Select { is_star: given.tuning.release.sizes_events_by_rows(), ..Select::of(vec![item]) }),
        );
        let distinct = graph.then(select, Kind::group_by(Aggregate { keys, ..Aggregate::default() }, Mode::Hash));
        graph.then(distinct, Kind::Event(event));
    }
}

/// Whether the rows of `target` that `source` lacks are of no use to the join.
fn may_filter(join: &Join, source: usize, target: usize) -> bool {
    let kind_of = |parent: usize| parent.checked_sub(1).map(|at| join.kinds[at]);
    let gives = |kind: JoinKind| !kind.keeps(0);
    let takes = |kind: JoinKind| !kind.keeps(1);
    source != target && kind_of(source).is_none_or(gives) && kind_of(target).is_none_or(takes)
}

/// The scans that a test of `key` would reach as one of a partition key.
fn events_for(sink: Op, key: &Expr, given: Given) -> Vec<Event> {
    let (mut events, mut pending) = (Vec::new(), vec![(sink, key.clone())]);
    while let Some((op, key)) = pending.pop() {
        let mut below = vec![Vec::new(); op.parents().len()];
        match op.kind() {
            _ if op.branches() => {}
            Kind::TableScan(scan) => {
                let has_partitions = !given.selections[scan.read].parts.is_empty();
                if has_partitions && key.only_column().is_some_and(|column| scan.has_key(column)) {
                    events.push(Event { scan: op.id, key });
                }
            }
            Kind::Filter(_) => below[0].push(key),
            _ => {
                descend(&key, op, &mut below, given.optimizer.without_calcite());
                carry_across_keys(op, &mut below);
            }
        }
        pending
            .extend(op.parents().zip(below).flat_map(|(parent, keys)| keys.into_iter().map(move |key| (parent, key))));
    }
    events
}

pub fn events(graph: &Graph) -> impl Iterator<Item = (Op<'_>, &Event)> {
    graph.all().filter_map(|op| if let Kind::Event(event) = op.kind() { Some((op, event)) } else { None })
}

pub fn remove_large_events(graph: &mut Graph, given: Given) {
    let is_large = |op: Op| op.stats().is_some_and(|stats| stats.bytes > given.tuning.most_pruning_bytes);
    let large: Vec<Id> = events(graph).filter(|(op, _)| is_large(*op)).map(|(op, _)| op.id).collect();
    large.into_iter().for_each(|id| graph.remove_branch(id));
}

/// A scan cannot wait for values that come from itself. Of the events on such a cycle, the smallest goes first.
pub fn break_cycles(graph: &mut Graph, _: Given) {
    let mut by_size: Vec<(Option<i64>, Id)> =
        events(graph).map(|(op, _)| (op.stats().map(|it| it.bytes), op.id)).collect();
    by_size.sort_unstable();
    for (_, event) in by_size {
        if leads_to_itself(graph, event) {
            graph.remove_branch(event);
        }
    }
}

fn leads_to_itself(graph: &Graph, event: Id) -> bool {
    let (mut is_seen, mut pending) = (vec![false; graph.size()], vec![event]);
    while let Some(id) = pending.pop() {
        let op = graph.get(id);
        let side = if let Kind::Event(event) = op.kind() { Some(event.scan) } else { None };
        let next = op.children().map(|it| it.id).chain(side);
        pending.extend(next.filter(|&it| !std::mem::replace(&mut is_seen[it], true)));
    }
    is_seen[event]
}
