//! On Tez, branches that begin alike are run once (`SharedWorkOptimizer`).
//!
//! Scans of one table are merged first, the largest table first. Then come the reducers that those feed alike.

mod likeness;
mod merge;
mod overlap;
pub mod works;

use std::cmp::Reverse;

use crate::base::hashed::{Map, Set};
use crate::plan::expr::Function::SqCountCheck;
use crate::plan::operators::{Graph, Id, Kind, Op};
use crate::plan::pass::Given;
use crate::settings::Tuning;
use merge::Events;
use overlap::Sharer;
use works::Works;

const COUNTED: &str = "Hive runs this subquery again to count its rows, and may share other parts of the two runs";

const PRUNED_APART: &str = "Hive may run this join once with its like, though other values prune their partitions";

pub fn reads_a_table_twice(graph: &Graph) -> bool {
    let mut tables = Set::default();
    graph.scans().any(|(_, scan)| !tables.insert(&scan.table.name))
}

pub fn share(graph: &mut Graph, Given { tuning, selections, .. }: Given) {
    let likeness = likeness::of_all(graph, selections);
    for id in graph.all().filter(|op| op.kind().is_removed()).map(|op| op.id).collect::<Vec<_>>() {
        graph.bypass(id);
    }
    let works = Works::of(graph);
    let by_table = scans_by_table(graph, &works, tuning);
    let mut sharer = Sharer { graph, tuning, likeness, works, has_changed: true };
    for scans in by_table {
        sharer.merge_scans(&scans, Events::Same);
        if tuning.release.shares_table_by_table() {
            sharer.merge_reducers();
            if tuning.unite_pruned_scans && sharer.merge_scans(&scans, Events::Any) {
                sharer.merge_reducers();
            }
        }
    }
    if !tuning.release.shares_table_by_table() {
        sharer.merge_reducers();
    }
    if !tuning.release.compares_events_of_inputs() {
        let twins = sharer.pruned_twins();
        doubt_sinks_after(graph, twins, PRUNED_APART);
    }
    let checks = |op: &Op| op.kind().expressions().iter().any(|it| it.walk().any(|it| it.call().0 == SqCountCheck));
    doubt_sinks_after(graph, graph.all().filter(checks).map(|op| op.id).collect(), COUNTED);
}

fn doubt_sinks_after(graph: &mut Graph, operators: Vec<Id>, doubt: &'static str) {
    for id in operators {
        let sink = graph.get(id).descendants().find(|it| it.sink().is_some()).map(|it| it.id);
        if let Some(Kind::ReduceSink(sink)) = sink.map(|id| graph.kind_mut(id)) {
            sink.doubt = Some(doubt);
        }
    }
}

/// The tables with the most bytes in all come first. Scans that feed a union are never shared, so they are left out.
fn scans_by_table(graph: &Graph, works: &Works, tuning: &Tuning) -> Vec<Vec<Id>> {
    let bytes = |id: Id| graph.get(id).stats().map_or(0, |it| it.bytes);
    let (mut tables, mut positions): (Vec<Vec<Id>>, _) = (Vec::new(), Map::default());
    let mut scans: Vec<_> = graph.scans().collect();
    if tuning.release.shares_table_by_table() {
        let is_filtered = |op: Op| op.children().any(|it| matches!(it.kind(), Kind::Filter(_)));
        arrange_as_heap(&mut scans, |&(op, _)| (is_filtered(op), Reverse(bytes(op.id))));
    }
    for (op, scan) in scans {
        let at = *positions.entry((graph.query_of(op.id), &scan.table.name)).or_insert(tables.len());
        tables.resize(tables.len().max(at + 1), Vec::new());
        tables[at].push(op.id);
    }
    tables.sort_by_key(|scans| Reverse(scans.iter().map(|&id| bytes(id)).fold(0, i64::saturating_add)));
    for scans in &mut tables {
        scans.retain(|&id| !works.burdens[works.of_operator(id)].has_union);
    }
    tables
}

/// Hive puts the scans in a priority queue and then reads its array, which is only partly sorted.
fn arrange_as_heap<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for mut at in 1..items.len() {
        while at > 0 && key(&items[at]) < key(&items[(at - 1) / 2]) {
            items.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
    }
}
