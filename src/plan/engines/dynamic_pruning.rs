//! Where a table is joined on a partition key, the other side tells its scan at run time which values it has.
//!
//! That costs no reducer, but scans that are told different things cannot always be shared.
//! For any other key there may be [a Bloom filter](super::semijoin).

use super::key_sources::{self, Source};
use super::origins::{origin, under_casts};
use crate::base::hashed::Map;
use crate::plan::descriptors::{Aggregate, Scan, Select, defined, unchanged};
use crate::plan::expr::Expr;
use crate::plan::operators::pushdown::{carry_across_keys, descend};
use crate::plan::operators::{Event, Graph, Id, Kind, Mode, Op};
use crate::plan::pass::Given;
use crate::settings::Tuning;

/// An event, with the operator whose rows give its values, and those values.
struct Branch {
    source: Id,
    values: Vec<Expr>,
    /// The position of the first among the source's keys.
    at: usize,
    event: Event,
}

/// With `SyntheticJoinPredicate`, which says that each key is among those of the other side.
pub fn add_events(graph: &mut Graph, given: Given) {
    let tuning = given.tuning;
    if !graph.scans().any(|(_, scan)| scan.table.is_partitioned() || takes_bloom_filters(scan, tuning)) {
        return;
    }
    let joins = graph.order().into_iter().map(|id| graph.get(id));
    let mut all: Vec<Branch> = joins.flat_map(|op| branches(op, given)).collect();
    all.sort_by_key(|it| it.event.is_bloom_filter.then_some(it.event.scan));
    // A filter on one key serves every scan that the key's join asks it for (`ParseContext.getColExprToGBMap`).
    let mut shared: Map<(Id, usize), Id> = Map::default();
    for Branch { source, values, at, event } in all {
        let may_share = event.is_bloom_filter && values.len() == 1 && tuning.release.shares_bloom_filters();
        let gather = || gather(graph, source, values, &event, tuning);
        let last = if may_share { *shared.entry((source, at)).or_insert_with(gather) } else { gather() };
        graph.then(last, Kind::Event(event));
    }
}

/// Gives the last of the operators that pick an event's values from the rows of `source`.
fn gather(graph: &mut Graph, source: Id, values: Vec<Expr>, event: &Event, tuning: &Tuning) -> Id {
    let items: Vec<_> = values.into_iter().map(|it| graph.columns.define(it)).collect();
    let keys = unchanged(&defined(&items).cloned().collect::<Vec<_>>());
    let is_star = tuning.release.sizes_events_by_rows();
    let selected = graph.then(source, Kind::Select(Select { is_star, ..Select::of(items) }));
    match event.is_bloom_filter {
        true => selected,
        false => graph.then(selected, Kind::group_by(Aggregate { keys, ..Aggregate::default() }, Mode::Hash)),
    }
}

fn branches(op: Op, given: Given) -> Vec<Branch> {
    let Kind::Join(join) = op.kind() else { return Vec::new() };
    let mut branches: Vec<Branch> = Vec::new();
    let mut add = |Source { op: source, key: value, at }: Source, event: &Event| {
        if event.is_bloom_filter && !gives_bloom_filter(source, value, given.tuning) {
            return;
        }
        // `SemiJoinReductionMerge`
        let is_merged = event.is_bloom_filter && given.tuning.merge_bloom_filters;
        let is_alike =
            |it: &&mut Branch| it.event.is_bloom_filter && (it.source, it.event.scan) == (source.id, event.scan);
        match branches.iter_mut().find(is_alike).filter(|_| is_merged) {
            Some(branch) if branch.values == [value.clone()] && branch.event.keys == event.keys => {}
            Some(branch) => {
                branch.values.push(value.clone());
                branch.event.keys.extend_from_slice(&event.keys);
            }
            None => branches.push(Branch { source: source.id, values: vec![value.clone()], at, event: event.clone() }),
        }
    };
    for (target, keys) in join.keys.iter().enumerate() {
        for (at, key) in keys.iter().enumerate() {
            let events = events_for(op.parent_at(target), key, given);
            if events.is_empty() {
                continue;
            }
            let sources = key_sources::of(op, target, at, given.tuning.release);
            events.iter().for_each(|event| sources.iter().for_each(|source| add(*source, event)));
        }
    }
    branches
}

fn takes_bloom_filters(scan: &Scan, tuning: &Tuning) -> bool {
    tuning.bloom_filters && tuning.scan_filters && !(tuning.distrust_external && scan.table.is_external())
}

/// Hive builds none from a computed key, or from a partition key in the task that scans it
/// (`getColumnInfo`, `generateSemiJoinOperatorPlan`).
fn gives_bloom_filter(source: Op, value: &Expr, tuning: &Tuning) -> bool {
    let Some(column) = value.only_column() else { return false };
    let selected = source.kind().definitions().iter().find(|(it, _)| it == column).map(|(_, expr)| expr);
    let is_computed = [value].into_iter().chain(selected).any(|it| under_casts(it).is_none());
    if is_computed && !tuning.release.builds_bloom_filters_on_expressions() {
        return false;
    }
    let Some((op, stored)) = origin(source, column) else { return true };
    op.scan().is_none_or(|scan| {
        let is_key = scan.has_key(&stored) && source.same_task().any(|it| it.id == op.id);
        !(is_key || tuning.distrust_external && scan.table.is_external())
    })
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
                let takes_event = if is_key { has_partitions } else { takes_bloom_filters(scan, given.tuning) };
                if takes_event {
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

/// An event goes if the same scan is told of the same keys further on (`TezCompiler.removeRedundantSemijoinAndDpp`).
pub fn remove_repeats(graph: &mut Graph, _: Given) {
    let mut gone: Vec<Id> = Vec::new();
    for (op, event) in events(graph) {
        let is_alike = |other: &Op| {
            matches!(other.kind(), Kind::Event(it) if it.scan == event.scan && it.keys == event.keys)
                && other.id != op.id
                && !gone.contains(&other.id)
        };
        let source = || op.chain().find(|it| matches!(it.kind(), Kind::Select(_))).map(Op::parent);
        if events(graph).any(|(it, _)| is_alike(&it))
            && source().is_some_and(|it| it.descendants().any(|it| is_alike(&it)))
        {
            gone.push(op.id);
        }
    }
    gone.into_iter().for_each(|id| graph.remove_branch(id));
}

/// A scan cannot wait for values that come from itself, so one side edge after another goes until none does.
pub fn break_cycles(graph: &mut Graph, _: Given) {
    let mut pending: Vec<Id> = events(graph).map(|(op, _)| op.id).collect();
    while let Some(&event) = pending.last() {
        match graph.has(event).then(|| victim(graph, &cycle_through(graph, event))).flatten() {
            Some(victim) => graph.remove_branch(victim),
            None => drop(pending.pop()),
        }
    }
}

/// The Bloom filter for the smallest scan goes, unless its own scan is far smaller than the smallest event for
/// pruning (`TezCompiler.removeCycleOperator`).
fn victim(graph: &Graph, cycle: &[(Op, &Event)]) -> Option<Id> {
    let bytes = |op: Op| op.stats().map_or(0, |it| it.bytes);
    let of_kind = |is_bloom_filter: bool| cycle.iter().filter(move |(_, it)| it.is_bloom_filter == is_bloom_filter);
    let pruning = of_kind(false).map(|(op, _)| *op).min_by_key(|op| bytes(*op));
    let filter = of_kind(true).min_by_key(|(_, it)| bytes(graph.get(it.scan))).map(|(op, _)| *op);
    let is_cheap = |filter: &Op| {
        let scanned = filter.scans().next().map_or(0, |(scan, _)| bytes(scan));
        pruning.is_some_and(|it| scanned.saturating_mul(2) < bytes(it))
    };
    filter.filter(|it| !is_cheap(it)).or(pruning).map(|op| op.id)
}

/// The events that both wait for this one and hold it up. It is among them if there are any.
fn cycle_through(graph: &Graph, event: Id) -> Vec<(Op<'_>, &Event)> {
    let after = waiting_for(graph, event);
    events(graph).filter(|(op, _)| after[event] && after[op.id] && waiting_for(graph, op.id)[event]).collect()
}

/// By id. A whole task waits for the hash tables of its map joins (`TezCompiler.connectTerminalOps`).
fn waiting_for(graph: &Graph, event: Id) -> Vec<bool> {
    let (mut is_seen, mut pending) = (vec![false; graph.size()], vec![event]);
    while let Some(id) = pending.pop() {
        let op = graph.get(id);
        let side = if let Kind::Event(event) = op.kind() { Some(event.scan) } else { None };
        let starts = op.children().filter(|_| op.sink().is_some()).flat_map(Op::task_starts);
        let next = op.children().map(|it| it.id).chain(side).chain(starts);
        pending.extend(next.filter(|&it| !std::mem::replace(&mut is_seen[it], true)));
    }
    is_seen
}
