//! The graph's *works*: the parts of it that no reduce sink divides, and the edges between them.

use crate::plan::operators::{Graph, Id, Kind, Op};

pub struct Works {
    /// For each operator.
    work_of: Vec<usize>,
    pub members: Vec<Vec<Id>>,
    pub leaving: Vec<Vec<Edge>>,
    pub arriving: Vec<Vec<Edge>>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// A reduce sink or an event, and the operator that it sends to.
    pub sender: Id,
    pub reader: Id,
    pub kind: EdgeKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EdgeKind {
    Shuffle,
    /// One that can go through a reducer of its own, where two works have an edge already.
    Relayable,
    Event,
}

impl Works {
    pub fn of(graph: &Graph) -> Self {
        let (mut work_of, mut members) = (vec![usize::MAX; graph.size()], Vec::new());
        for first in graph.all() {
            let (mut own, mut pending) = (Vec::new(), vec![first]);
            while let Some(op) = pending.pop() {
                if work_of[op.id] == usize::MAX {
                    work_of[op.id] = members.len();
                    own.push(op.id);
                    pending.extend(op.parents().filter(|it| it.sink().is_none()));
                    pending.extend(op.children().filter(|_| op.sink().is_none()));
                }
            }
            members.extend((!own.is_empty()).then_some(own));
        }
        let (mut leaving, mut arriving) = (vec![Vec::new(); members.len()], vec![Vec::new(); members.len()]);
        for (sender, reader, kind) in graph.all().filter_map(edge_from) {
            let edge = Edge { from: work_of[sender], to: work_of[reader], sender, reader, kind };
            leaving[edge.from].push(edge);
            arriving[edge.to].push(edge);
        }
        Self { work_of, members, leaving, arriving }
    }

    pub fn of_operator(&self, id: Id) -> usize {
        self.work_of[id]
    }

    /// Whether `to` waits for `from`, along edges whose senders stay.
    pub fn leads(&self, from: usize, to: usize, is_leaving: impl Fn(Id) -> bool) -> bool {
        let (mut is_seen, mut pending) = (vec![false; self.members.len()], vec![from]);
        while let Some(work) = pending.pop() {
            let next = self.leaving[work].iter().filter(|edge| !is_leaving(edge.sender)).map(|edge| edge.to);
            pending.extend(next.filter(|&it| !std::mem::replace(&mut is_seen[it], true)));
        }
        is_seen[to]
    }
}

fn edge_from(op: Op) -> Option<(Id, Id, EdgeKind)> {
    if let Kind::Event(event) = op.kind() {
        return Some((op.id, event.scan, EdgeKind::Event));
    }
    let (sink, reader) = (op.sink()?, op.children().next()?);
    let is_broadcast = matches!(reader.kind(), Kind::Join(join) if join.method.big().is_some());
    // A relay must be able to name each key by a column.
    let is_relayable = is_broadcast && sink.keys.iter().all(|key| key.call().1.is_empty());
    Some((op.id, reader.id, if is_relayable { EdgeKind::Relayable } else { EdgeKind::Shuffle }))
}
