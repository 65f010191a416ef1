//! Gives each operator to the stages that run it. After a union that is every stage that feeds the union.

use super::doubts;
use super::stage::{HashTable, Operator, Stage, TableInput, Work};
use crate::base::hashed::Map;
use crate::base::{Engine, Purpose};
use crate::estimate::{Basis, bytes_on_disk};
use crate::plan::Read;
use crate::plan::descriptors::Scan;
use crate::plan::engines::parallelism::is_shuffled_to;
use crate::plan::operators::{Graph, Id, Kind, Method, Op};
use crate::plan::pass::Given;

/// A stage that has no name yet. Its inputs are positions among these.
#[derive(Clone)]
pub struct Vertex {
    pub stage: Stage,
    /// The reducers that it shuffles to.
    pub reducers: Vec<usize>,
    /// The ids of the unions that it feeds.
    pub unions: Vec<Id>,
    /// Whether MapReduce writes its rows to files, for a later job.
    pub is_written_out: bool,
}

pub struct Cutter<'a> {
    pub given: Given<'a>,
    reads: &'a [Read],
    pub vertices: Vec<Vertex>,
    /// For each operator, the stages in which its output is at hand.
    placed: Vec<Vec<usize>>,
    /// By its first operator.
    reducer_of: Map<Id, usize>,
}

pub fn cut(graph: &Graph, reads: &[Read], given: Given) -> Vec<Vertex> {
    let placed = vec![Vec::new(); graph.size()];
    let mut cutter = Cutter { given, reads, vertices: Vec::new(), placed, reducer_of: Map::default() };
    graph.order().into_iter().for_each(|id| cutter.place(graph.get(id)));
    for op in graph.all() {
        if let Kind::Event(event) = op.kind() {
            let (senders, scan) = (cutter.placed[op.id].clone(), cutter.placed[event.scan][0]);
            let stage = &mut cutter.vertices[scan].stage;
            let list = if event.is_bloom_filter { &mut stage.inputs } else { &mut stage.pruned_by };
            senders.into_iter().for_each(|sender| add_once(list, sender));
        }
    }
    cutter.vertices
}

impl Cutter<'_> {
    fn place(&mut self, op: Op) {
        let stages = match op.kind() {
            Kind::TableScan(scan) => vec![self.scan(scan, op)],
            Kind::Values(_) => vec![self.add(Work::Map(None))],
            _ if is_shuffled_to(op) => vec![self.receive(op)],
            Kind::Join(join) => {
                let stages = self.placed[op.parent_at(join.method.big().unwrap_or(0)).id].clone();
                stages.iter().for_each(|&at| self.broadcast_to(at, op, join.method));
                stages
            }
            _ => op.parents().flat_map(|parent| self.placed[parent.id].clone()).collect(),
        };
        let doubts = doubts::of(op);
        for &at in &stages {
            let Vertex { stage, unions, .. } = &mut self.vertices[at];
            match op.kind() {
                Kind::Union(_) => unions.push(op.id),
                kind if kind.is_removed() => {}
                kind => {
                    let size = op.stats().map(|stats| (stats.rows, stats.bytes));
                    stage.operators.push(Operator { id: op.id, name: kind.name(), size });
                    stage.doubts.extend(doubts.iter().cloned());
                }
            }
        }
        self.placed[op.id] = stages;
    }

    fn add(&mut self, work: Work) -> usize {
        let stage = Stage::new(String::new(), work);
        self.vertices.push(Vertex { stage, reducers: Vec::new(), unions: Vec::new(), is_written_out: false });
        self.vertices.len() - 1
    }

    fn scan(&mut self, scan: &Scan, op: Op) -> usize {
        let selection = &self.given.selections[scan.read];
        let (believed_bytes, basis) = match self.given.tuning.engine {
            Engine::MapReduce => bytes_on_disk(selection),
            _ => (op.stats().map(|it| it.bytes), op.basis),
        };
        let all = (!selection.has_uncounted).then_some(selection.partition_count);
        let is_counted = scan.table.is_partitioned() && basis != Basis::Unforeseen;
        let partitions = selection.partitions().filter(|_| is_counted).zip(Some(all));
        let (table, stand_in) = (scan.table.name.clone(), selection.outlook.stand_in.clone());
        let lake = selection.lake.as_ref().filter(|it| it.unread.is_none());
        let files = lake.and_then(|lake| Some((selection.totals().files?, lake.summary.files)));
        let input = TableInput { read: scan.read, table, partitions, files, believed_bytes, basis, stand_in };
        let at = self.add(Work::Map(Some(input)));
        let doubt = self.reads[scan.read].doubt(selection.parts.first().map(|part| &*part.name));
        self.vertices[at].stage.doubts = doubt.into_iter().chain(selection.gaps.iter().cloned()).collect();
        at
    }

    /// Gives the reducer that `reader` runs in, with an edge from each stage that shuffles to it.
    fn receive(&mut self, reader: Op) -> usize {
        let senders: Vec<(usize, Id)> =
            reader.parents().flat_map(|sink| self.placed[sink.id].iter().map(move |&from| (from, sink.id))).collect();
        let first = first_of_stage(reader);
        let at = match self.reducer_of.get(&first.id) {
            Some(&at) => at,
            None => self.add(Work::Reduce(self.reduce(first, &senders.iter().map(|it| it.0).collect::<Vec<_>>()))),
        };
        self.reducer_of.insert(first.id, at);
        senders.iter().for_each(|&(from, _)| self.vertices[from].reducers.push(at));
        let stage = &mut self.vertices[at].stage;
        stage.inputs.extend(senders.iter().map(|(from, _)| from));
        if let Work::Reduce(reduce) = &mut stage.work {
            reduce.senders.extend(senders.iter().map(|(from, _)| from));
            reduce.shuffles.extend(reader.parents().map(|sink| sink.id));
        }
        at
    }

    /// The scans of a sort-merge join stay stages of their own, with no edge, so that each table is shown.
    fn broadcast_to(&mut self, at: usize, join: Op, method: Method) {
        let vertex = &mut self.vertices[at];
        vertex.is_written_out |= matches!(method, Method::ConditionalMapJoin { .. });
        for sink in join.parents().filter(|it| it.sink().is_some()) {
            // A relay passes on just what it gets.
            let relayed = sink.parent().parents().find(|it| it.sink().is_some_and(|it| it.purpose == Purpose::Relay));
            let senders = &self.placed[sink.id];
            vertex.stage.inputs.extend(senders);
            vertex.stage.hash_tables.push(HashTable { sender: senders[0], shuffle: relayed.unwrap_or(sink).id });
        }
    }
}

/// The reducers before a sort-merge join are one stage, which is counted as that of its streamed side.
fn first_of_stage<'g>(reader: Op<'g>) -> Op<'g> {
    let next = |op: &Op<'g>| {
        op.only_child().filter(|_| op.sink().is_none() && (op.id == reader.id || op.parents().len() == 1))
    };
    let merging = std::iter::successors(Some(reader), next).find_map(|op| match op.kind() {
        Kind::Join(join) if let Method::SortMerge { big } = join.method => op.parent_at(big).same_task().last(),
        _ => None,
    });
    merging.filter(|it| is_shuffled_to(*it)).unwrap_or(reader)
}

fn add_once(list: &mut Vec<usize>, item: usize) {
    list.extend((!list.contains(&item)).then_some(item));
}
