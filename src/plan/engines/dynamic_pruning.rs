//! Where a table is joined on a partition key, the other side tells its scan at run time which values it has.
//!
//! That costs no reducer, but scans that are told different things cannot always be shared.
//! For any other key there may be [a Bloom filter](super::semijoin).

use super::semijoin::origin;
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::{Aggregate, Scan, Select, defined, unchanged};
use crate::plan::expr::Expr;
use crate::plan::operators::pushdown::{carry_across_keys, descend};
use crate::plan::operators::{Event, Graph, Id, Join, Kind, Mode, Op};
use crate::plan::pass::Given;
use crate::settings::Tuning;

/// An event, with the operator whose rows give its values, and those values.
struct Branch {
    source: Id,
    values: Vec<Expr>,
    event: Event,
}

/// With `SyntheticJoinPredicate`, which says that each key is among those of the other side.
pub fn add_events(graph: &mut Graph, given: Given) {
    let tuning = given.tuning;
    if !graph.scans().any(|(_, scan)| scan.table.is_partitioned() || takes_bloom_filters(scan, tuning)) {
        return;
    }
    let joins = graph.order().into_iter().map(|id| graph.get(id));
    for Branch { source, values, event } in joins.flat_map(|op| branches(op, given)).collect::<Vec<_>>() {
        let items: Vec<_> = values.into_iter().map(|it| graph.columns.define(it)).collect();
        let keys = unchanged(&defined(&items).cloned().collect::<Vec<_>>());
        let is_star = tuning.release.sizes_events_by_rows();
        let mut last = graph.then(source, Kind::Select(Select { is_star, ..Select::of(items) }));
        if !event.is_bloom_filter {
            last = graph.then(last, Kind::group_by(Aggregate { keys, ..Aggregate::default() }, Mode::Hash));
        }
        graph.then(last, Kind::Event(event));
    }
}

fn branches(op: Op, given: Given) -> Vec<Branch> {
    let Kind::Join(join) = op.kind() else { return Vec::new() };
    let mut branches: Vec<Branch> = Vec::new();
    let mut add = |source: Op, value: &Expr, event: &Event| {
        let is_external = || origin(source, value.only_column()?)?.0.scan().map(|it| it.table.is_external());
        if event.is_bloom_filter
            && (value.only_column().is_none() || given.tuning.distrust_external && is_external() == Some(true))
        {
            return;
        }
        // `SemiJoinReductionMerge`
        let is_merged = event.is_bloom_filter && given.tuning.merge_bloom_filters;
        let is_alike =
            |it: &&mut Branch| it.event.is_bloom_filter && (it.source, it.event.scan) == (source.id, event.scan);
        match branches.iter_mut().find(is_alike).filter(|_| is_merged) {
            Some(branch) => {
                branch.values.push(value.clone());
                branch.event.keys.extend_from_slice(&event.keys);
            }
            None => branches.push(Branch { source: source.id, values: vec![value.clone()], event: event.clone() }),
        }
    };
    for (target, keys) in join.keys.iter().enumerate() {
        for (at, key) in keys.iter().enumerate() {
            for event in events_for(op.parent_at(target), key, given) {
                let sources = (0..join.keys.len()).filter(|&source| may_filter(join, source, target));
                sources.for_each(|it| add(op.parent_at(it).parent(), &join.keys[it][at], &event));
            }
        }
    }
    branches
}

fn takes_bloom_filters(scan: &Scan, tuning: &Tuning) -> bool {
    tuning.release.weighs_bloom_filters()
        && tuning.bloom_filters
        && tuning.scan_filters
        && !(tuning.distrust_external && scan.table.is_external())
}

/// Whether the rows of `target` that `source` lacks are of no use to the join.
fn may_filter(join: &Join, source: usize, target: usize) -> bool {
    let kind_of = |parent: usize| parent.checked_sub(1).map(|at| join.kinds[at]);
    let gives = |kind: JoinKind| !kind.keeps(0);
    let takes = |kind: JoinKind| !kind.keeps(1);
    source != target && kind_of(source).is_none_or(gives) && kind_of(target).is_none_or(takes)
}

/// The scans that a test of `key` would reach.
fn events_for(sink: Op, key: &Expr, given: Given) -> Vec<Event> {
    let (mut events, mut pending) = (Vec::new(), vec![(sink, key.clone())]);
    while let Some((op, key)) = pending.pop() {
        let mut below = vec![Vec::new(); op.parents().len()];
        match op.kind() {
            _ if op.branches() => {}
            Kind::TableScan(scan) => {
                let Some(is_key) = key.only_column().map(|column| scan.has_key(column)) else { continue };
                let has_partitions = !given.selections[scan.read].parts.is_empty();
                if if is_key { has_partitions } else { takes_bloom_filters(scan, given.tuning) } {
                    events.push(Event { scan: op.id, keys: vec![key], is_bloom_filter: !is_key });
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
    let large: Vec<Id> =
        events(graph).filter(|(op, event)| !event.is_bloom_filter && is_large(*op)).map(|(op, _)| op.id).collect();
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
