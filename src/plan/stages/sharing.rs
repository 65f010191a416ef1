//! On Tez, stages that begin alike are run once (`SharedWorkOptimizer`, `ParallelEdgeFixer`).

use std::cmp::Reverse;

use super::count::believed;
use super::graph::{Edge, Graph};
use super::signature::Signatures;
use super::{Reduce, Work};
use crate::catalog::{Selection, TableName};
use crate::estimate::{Reason, Reducers, reducers};
use crate::plan::node::{Joined, Method, Node, Op};
use crate::settings::Tuning;

/// Every pair of stages is compared, so a plan with more is taken as it is.
const MOST_STAGES: usize = 400;

pub fn share(graph: &mut Graph, root: &Node, selections: &[Selection], tuning: &Tuning) {
    let mut tables: Vec<(&TableName, i64, usize)> = Vec::new();
    for (node, scan) in root.scans() {
        let bytes = node.stats.as_ref().map_or(0, |it| it.bytes);
        match tables.iter_mut().find(|(name, ..)| **name == scan.table.name) {
            Some((_, all, scans)) => (*all, *scans) = (all.saturating_add(bytes), *scans + 1),
            None => tables.push((&scan.table.name, bytes, 1)),
        }
    }
    tables.retain(|(.., scans)| *scans > 1);
    tables.sort_by_key(|(_, bytes, _)| Reverse(*bytes));
    if tables.is_empty() || graph.vertices.len() > MOST_STAGES {
        return;
    }
    let mut sharer =
        Sharer { signatures: Signatures::new(root, selections, !tuning.release.shares_unlike_scans()), graph, tuning };
    for (name, ..) in tables {
        sharer.merge_all(|node| matches!(&node.op, Op::Scan(scan) if scan.table.name == *name));
        while tuning.share_reducers && sharer.merge_all(|node| !node.inputs.is_empty()) {}
    }
    relay_broadcasts(graph, tuning);
}

struct Sharer<'g, 'a> {
    graph: &'g mut Graph<'a>,
    signatures: Signatures,
    tuning: &'g Tuning,
}

impl<'a> Sharer<'_, 'a> {
    /// Among the stages whose first operator is wanted. False if no two could be merged.
    fn merge_all(&mut self, is_wanted: impl Fn(&Node) -> bool) -> bool {
        let wanted: Vec<(usize, u64)> = self
            .graph
            .all()
            .filter(|(_, it)| is_wanted(it.first))
            .map(|(at, it)| (at, self.signatures.of(it.first)))
            .collect();
        let mut has_merged = false;
        for (earlier, &(gone, signature)) in wanted.iter().enumerate() {
            let mut alike = wanted[..earlier].iter().filter(|(_, other)| *other == signature).map(|&(at, _)| at);
            if let Some(kept) = alike.find(|&kept| {
                [kept, gone].iter().all(|&at| self.graph.vertices[at].is_some()) && self.may_merge(kept, gone)
            }) {
                let own = self.own_edges(gone, kept);
                self.graph[gone].edges = own;
                self.graph.merge(kept, gone);
                self.drop_unused();
                has_merged = true;
            }
        }
        has_merged
    }

    /// The inputs of `gone` that feed no operator which `kept` has too.
    fn own_edges(&self, gone: usize, kept: usize) -> Vec<Edge<'a>> {
        let is_repeated = |edge: &Edge| {
            self.graph[kept].edges.iter().any(|it| self.signatures.of(it.reader) == self.signatures.of(edge.reader))
        };
        self.graph[gone].edges.iter().filter(|edge| !is_repeated(edge)).copied().collect()
    }

    fn may_merge(&self, kept: usize, gone: usize) -> bool {
        let graph = &*self.graph;
        // Two edges cannot join the same two stages, unless one can be relayed.
        let is_strict = |edge: &Edge| !(edge.is_broadcast && self.tuning.relay_broadcasts);
        let targets =
            |from: usize| graph.leaving(from).filter(|(_, edge)| is_strict(edge)).map(|(to, _)| to).collect::<Vec<_>>();
        let own = self.own_edges(gone, kept);
        let shares_sender = |edge: &Edge| graph[kept].edges.iter().any(|it| it.from == edge.from);
        let is_fed_alike = graph[gone].stage.reduce().is_none()
            || graph[gone].edges.iter().any(|edge| !edge.is_broadcast && shares_sender(edge));
        let mut joins: Vec<&Node> = graph[kept].edges.iter().chain(&own).map(|edge| edge.reader).collect();
        joins.dedup_by_key(|node| node.id);
        let held = |node: &Node| {
            if let Op::Joined(Joined { method: Method::Hashed { bytes, .. }, .. }) = node.op { bytes } else { 0 }
        };
        is_fed_alike
            && graph[kept].unions.is_empty()
            && graph[gone].unions.is_empty()
            && joins.into_iter().map(held).fold(0, i64::saturating_add) <= self.tuning.map_join_bytes
            && !own.iter().any(|edge| is_strict(edge) && shares_sender(edge))
            && !targets(kept).iter().any(|to| targets(gone).contains(to))
            && !graph.feeding(kept)[gone]
            && !graph.feeding(gone)[kept]
    }

    fn drop_unused(&mut self) {
        loop {
            let is_unused = |&(at, vertex): &(usize, &super::graph::Vertex)| {
                !vertex.is_last && self.graph.leaving(at).next().is_none()
            };
            let Some((unused, _)) = self.graph.all().find(is_unused) else { return };
            self.graph.vertices[unused] = None;
        }
    }
}

/// A second broadcast between two stages goes through a reducer of its own.
fn relay_broadcasts(graph: &mut Graph, tuning: &Tuning) {
    for to in graph.all().map(|(at, _)| at).collect::<Vec<_>>() {
        for at in 0..graph[to].edges.len() {
            let (edges, edge) = (&graph[to].edges, graph[to].edges[at]);
            let is_second = edges
                .iter()
                .enumerate()
                .any(|(other, it)| it.from == edge.from && other != at && (other < at || !it.is_broadcast));
            let (Op::Shuffle(shuffle), true) = (&edge.shuffle.op, edge.is_broadcast && is_second) else { continue };
            let believed_bytes = believed(&edge.reader.inputs.iter().collect::<Vec<_>>());
            let reducers = shuffle
                .count
                .map(|count| Reducers::exactly(count, Reason::Design))
                .or_else(|| reducers(believed_bytes, tuning));
            let reduce = Reduce {
                purpose: "a relay of a broadcast",
                believed_bytes,
                reducers,
                is_sorted: true,
                ..Reduce::default()
            };
            graph[to].edges[at].from =
                graph.add(Work::Reduce(reduce), edge.reader, vec![Edge { is_broadcast: false, ..edge }]);
        }
    }
}
