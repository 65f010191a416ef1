//! Tez allows one edge between two stages, so a second broadcast goes through a reducer of its own (`ParallelEdgeFixer`).

use std::collections::BTreeMap;

use super::shared_work::works::{Edge, EdgeKind, Works};
use crate::base::Purpose;
use crate::plan::operators::{Graph, Kind, ReduceSink};
use crate::plan::pass::Given;

pub fn relay(graph: &mut Graph, _: Given) {
    let mut between: BTreeMap<(usize, usize), Vec<Edge>> = BTreeMap::new();
    let works = Works::of(graph);
    for edge in works.leaving.iter().flatten().filter(|edge| edge.kind != EdgeKind::Event) {
        between.entry(works.ends(edge)).or_default().push(*edge);
    }
    for mut edges in between.into_values() {
        // The one that cannot be relayed stays as it is, or else the last.
        edges.sort_by_key(|edge| edge.kind == EdgeKind::Shuffle);
        edges.pop();
        for Edge { sender, reader, .. } in edges.into_iter().filter(|edge| edge.kind == EdgeKind::Relayable) {
            let Some(sink) = graph.get(sender).sink().cloned() else { continue };
            graph.set_kind(sender, Kind::ReduceSink(ReduceSink { purpose: Purpose::Relay, ..sink.clone() }));
            let select = graph.select_all(sender, false);
            let second = graph.sink(select, sink);
            graph.get_mut(second).stats = graph.get(sender).stats.clone();
            graph.move_child(reader, sender, second);
        }
    }
}
