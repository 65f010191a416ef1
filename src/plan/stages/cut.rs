//! Gives each operator to the stages that run it. After a union that is every stage that feeds the union.

use super::graph::{Edge, Graph};
use super::labels::{doubts, operator_name};
use super::{Operator, TableInput, Work};
use crate::base::Engine;
use crate::catalog::Selection;
use crate::estimate::bytes_on_disk;
use crate::hql::ast::JoinKind;
use crate::plan::node::{Joined, Method, Node, Op, Scan};
use crate::plan::read::Read;

use crate::settings::Tuning;

pub struct Cutter<'a> {
    pub graph: Graph<'a>,
    reads: &'a [Read],
    selections: &'a [Selection],
    pub tuning: &'a Tuning,
    /// Where the input of a multi-insert is at hand.
    shared: Option<Vec<usize>>,
    /// The map stages of MapReduce whose rows a later job reads from files.
    pub written_out: Vec<usize>,
    /// The reducers that get one count, in groups.
    pub ties: Vec<Vec<usize>>,
    /// On Spark, the buckets of the table that is written set every count before it.
    pub buckets: Option<i32>,
}

impl<'a> Cutter<'a> {
    pub fn new(reads: &'a [Read], selections: &'a [Selection], tuning: &'a Tuning) -> Self {
        let (graph, shared, written_out, ties, buckets) = Default::default();
        Self { graph, reads, selections, tuning, shared, written_out, ties, buckets }
    }

    pub fn cut(mut self, root: &'a Node) -> Graph<'a> {
        for last in self.place(root, root) {
            self.graph[last].is_last = true;
        }
        self.settle_ties();
        self.graph
    }

    /// Gives the stages in which the node's output is at hand. `reader` is the operator after it.
    fn place(&mut self, node: &'a Node, reader: &'a Node) -> Vec<usize> {
        let stages = match &node.op {
            Op::Scan(scan) => vec![self.scan(scan, node)],
            Op::Values(_) => vec![self.graph.add(Work::Map(None), node, Vec::new())],
            Op::Shuffle(shuffle) => {
                let edges = self.send(node, reader, false);
                let senders = edges.iter().map(|edge| edge.from).collect();
                let reducer = self.reducer(reader, edges);
                self.graph[reducer].is_last |= shuffle.is_aside;
                return if shuffle.is_aside { senders } else { vec![reducer] };
            }
            Op::Joined(joined) => {
                let stages = self.join(joined, node);
                for &at in stages.iter().filter(|_| may_get_bloom_filter(joined, node, self.tuning)) {
                    self.graph[at].stage.doubts.push(
                        "Hive may add a stage of one reducer that builds a Bloom filter for this join".to_owned(),
                    );
                }
                stages
            }
            Op::Shared => {
                let stages = self.shared.take().unwrap_or_else(|| self.place(node.input(), node));
                return self.shared.insert(stages).clone();
            }
            Op::Union(..) | Op::Inserts => {
                let stages: Vec<usize> = node.inputs.iter().flat_map(|input| self.place(input, node)).collect();
                stages
                    .iter()
                    .filter(|_| matches!(node.op, Op::Union(..)))
                    .for_each(|&at| self.graph[at].unions.push(node.id));
                return stages;
            }
            Op::Write(write) => {
                self.buckets = write
                    .table
                    .as_ref()
                    .and_then(|it| it.storage.buckets?.try_into().ok())
                    .filter(|_| self.tuning.engine == Engine::Spark);
                let stages = self.place(node.input(), node);
                self.buckets = None;
                // The stage that a sort by partition opens is the newest.
                let is_aside = matches!(&node.input().op, Op::Shuffle(it) if it.is_aside);
                let writers = if is_aside { vec![self.graph.vertices.len() - 1] } else { stages.clone() };
                writers.iter().for_each(|&at| self.graph[at].is_last = true);
                self.run(node, &writers);
                return stages;
            }
            _ => self.place(node.input(), node),
        };
        self.run(node, &stages);
        stages
    }

    fn run(&mut self, node: &Node, stages: &[usize]) {
        for &at in stages.iter().filter(|_| !matches!(&node.op, Op::Select(select) if select.is_dropped)) {
            let (stage, size) = (&mut self.graph[at].stage, node.stats.as_ref().map(|stats| (stats.rows, stats.bytes)));
            stage.operators.push(Operator { id: node.id, name: operator_name(&node.op), size });
            stage.doubts.extend(doubts(&node.op));
        }
    }

    fn send(&mut self, shuffle: &'a Node, reader: &'a Node, is_broadcast: bool) -> Vec<Edge<'a>> {
        let senders = self.place(shuffle.input(), shuffle);
        self.run(shuffle, &senders);
        senders.into_iter().map(|from| Edge { from, shuffle, reader, is_broadcast }).collect()
    }

    fn scan(&mut self, scan: &Scan, node: &'a Node) -> usize {
        let selection = &self.selections[scan.read];
        let (believed_bytes, basis) = match self.tuning.engine {
            Engine::MapReduce => bytes_on_disk(selection),
            _ => (node.stats.as_ref().map(|it| it.bytes), scan.basis),
        };
        let partitions =
            selection.partitions().filter(|_| scan.table.is_partitioned()).zip(Some(selection.partition_count));
        let (table, stand_in) = (scan.table.name.clone(), selection.outlook.stand_in.clone());
        let input = TableInput { read: scan.read, table, partitions, believed_bytes, basis, stand_in };
        let stage = self.graph.add(Work::Map(Some(input)), node, Vec::new());
        let doubt = self.reads[scan.read].doubt(selection.parts.first().map(|part| &*part.name));
        self.graph[stage].stage.doubts = doubt.into_iter().chain(selection.gaps.iter().cloned()).collect();
        stage
    }

    fn join(&mut self, joined: &Joined, node: &'a Node) -> Vec<usize> {
        let (Method::Hashed { big, .. } | Method::HashedLater { big } | Method::Merged { big }) = joined.method else {
            let edges = node.inputs.iter().flat_map(|input| self.send(input, node, false)).collect();
            return vec![self.reducer(node, edges)];
        };
        let (mut stages, mut edges, mut sorted) = (Vec::new(), Vec::new(), Vec::new());
        for (at, input) in node.inputs.iter().enumerate() {
            match joined.method {
                _ if at == big => stages = self.place(input.input(), node),
                Method::Merged { .. } => sorted.extend(self.place(input.input(), node)),
                _ => edges.extend(self.send(input, node, true)),
            }
        }
        stages.iter().for_each(|&at| self.graph[at].edges.extend(&edges));
        // Two reducers become one. Two scans stay apart here, so that each table is shown.
        for other in sorted {
            match self.graph[other].stage.reduce() {
                Some(_) if self.shared.is_none() => self.graph.merge(stages[0], other),
                _ => self.graph[other].is_last = true,
            }
        }
        if matches!(joined.method, Method::HashedLater { .. }) {
            self.written_out.extend(&stages);
        }
        stages
    }
}

/// Semijoin reduction (`DynamicPartitionPruningOptimization`) needs a very large table that Hive manages.
fn may_get_bloom_filter(joined: &Joined, node: &Node, tuning: &Tuning) -> bool {
    let is_target = |(node, scan): (&Node, &Scan)| {
        !(tuning.distrust_external && scan.table.is_external())
            && node.stats.as_ref().is_some_and(|it| it.rows >= tuning.least_rows_filtered)
    };
    tuning.engine == Engine::Tez
        && tuning.bloom_filters
        && tuning.scan_filters
        && joined.kinds != [JoinKind::Full]
        && node.scans().any(is_target)
}
