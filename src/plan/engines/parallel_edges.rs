//! Tez allows one edge between two stages, so a second broadcast goes through a reducer of its own (`ParallelEdgeFixer`).

use std::collections::{BTreeMap, BTreeSet};

use super::shared_work::works::{Edge, EdgeKind, Works};
use crate::base::Purpose;
use crate::estimate::reducers;
use crate::plan::operators::{Graph, Id, Kind, Op, ReduceSink};
use crate::plan::pass::Given;
use crate::settings::Tuning;

const BY_NAME: &str =
    "two stages have several edges, and Hive picks by its operators' names which of them pass through a reducer";

pub fn relay(graph: &mut Graph, given: Given) {
    let works = Works::of(graph);
    // The stages that run an operator: its work, and where Hive tells those before a union apart, each first operator.
    let stages = |id: Id| -> Vec<(usize, Option<Id>)> {
        let work = works.of_operator(id);
        match given.tuning.release.parts_union_members() && works.burdens[work].has_union {
            true => graph.get(id).task_starts().into_iter().map(|first| (work, Some(first))).collect(),
            false => vec![(work, None)],
        }
    };
    let mut between: BTreeMap<_, Vec<Edge>> = BTreeMap::new();
    let is_real = |edge: &&Edge| edge.kind != EdgeKind::Event || is_bloom_filter(graph.get(edge.sender));
    for edge in works.leaving.iter().flatten().filter(is_real) {
        for from in stages(edge.sender) {
            stages(edge.reader).into_iter().for_each(|to| between.entry((from, to)).or_default().push(*edge));
        }
    }
    let mut relayed = BTreeSet::new();
    for mut edges in between.into_values().filter(|edges| edges.len() > 1) {
        // The one that cannot be relayed stays as it is, or else the last by name.
        edges.sort_by_cached_key(|edge| (edge.kind == EdgeKind::Shuffle, name_order(edge.sender)));
        let count = |edge: &Edge| relay_count(graph.get(edge.sender), given.tuning);
        let is_open = edges.iter().all(|it| it.kind != EdgeKind::Shuffle);
        let doubt = (is_open && edges.iter().any(|it| count(it) != count(&edges[0]))).then_some(BY_NAME);
        edges.pop();
        for edge in edges.into_iter().filter(|edge| relayed.insert(edge.sender)) {
            match edge.kind {
                EdgeKind::Relayable => relay_hash_table(graph, edge, doubt),
                EdgeKind::Event => relay_bloom_filter(graph, edge.sender, doubt),
                EdgeKind::Shuffle => {}
            }
        }
    }
}

/// The reducers that a relay for this sender would get.
fn relay_count(sender: Op, tuning: &Tuning) -> Option<i32> {
    let Some(sink) = sender.sink() else { return Some(1) };
    sink.count.or_else(|| Some(reducers(sender.load.bytes, tuning)?.estimate))
}

/// Hive compares the operators' names as text, so `RS[103]` comes before `RS[98]`. We number them nearly as it does.
fn name_order(id: Id) -> String {
    format!("{id}]")
}

fn relay_hash_table(graph: &mut Graph, Edge { sender, reader, .. }: Edge, doubt: Option<&'static str>) {
    let Some(sink) = graph.get(sender).sink().cloned() else { return };
    graph.set_kind(sender, Kind::ReduceSink(ReduceSink { purpose: Purpose::Relay, doubt, ..sink.clone() }));
    let select = graph.select_all(sender, false);
    let second = graph.sink(select, sink);
    graph.get_mut(second).stats = graph.get(sender).stats.clone();
    graph.move_child(reader, sender, second);
}

fn relay_bloom_filter(graph: &mut Graph, event: Id, doubt: Option<&'static str>) {
    let (whole, stats) = (graph.get(event).parent().id, graph.get(event).stats.clone());
    let sink =
        graph.sink(whole, ReduceSink { doubt, ..ReduceSink::new(Vec::new(), Vec::new(), Some(1), Purpose::Relay) });
    graph.get_mut(sink).load.bytes = stats.as_ref().map(|it| it.bytes);
    graph.get_mut(sink).stats = stats;
    let select = graph.select_all(sink, false);
    graph.move_child(event, whole, select);
}

fn is_bloom_filter(op: Op) -> bool {
    matches!(op.kind(), Kind::Event(event) if event.is_bloom_filter)
}

/// Whether a reducer sends its Bloom filter to several scans.
pub fn shares_a_bloom_filter(graph: &Graph) -> bool {
    graph.all().any(|op| is_bloom_filter(op) && op.parent().branches())
}
