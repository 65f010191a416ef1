//! The graph's *works*: the parts of it that no reduce sink divides, and the edges between them.

use crate::base::hashed::Set;
use crate::plan::operators::{Graph, Id, Kind, Method, Op};

pub struct Works {
    /// For each operator.
    work_of: Vec<usize>,
    members: Vec<Vec<Id>>,
    pub burdens: Vec<Burden>,
    pub leaving: Vec<Vec<Edge>>,
    pub arriving: Vec<Vec<Edge>>,
}

/// What in a work may keep it from sharing a task with another.
#[derive(Clone, Copy, Default)]
pub struct Burden {
    pub has_union: bool,
    pub has_merge_join: bool,
    /// What its map joins hold. It is wide enough that one of those can be taken off again.
    pub hashed_bytes: i128,
}

impl Burden {
    pub fn of(op: Op) -> Self {
        let method = if let Kind::Join(join) = op.kind() { join.method } else { Method::Shuffle };
        Self {
            has_union: matches!(op.kind(), Kind::Union(_)),
            has_merge_join: matches!(method, Method::SortMerge { .. }),
            hashed_bytes: if let Method::MapJoin { bytes, .. } = method { bytes.into() } else { 0 },
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            has_union: self.has_union || other.has_union,
            has_merge_join: self.has_merge_join || other.has_merge_join,
            hashed_bytes: self.hashed_bytes + other.hashed_bytes,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Edge {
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
        let (mut work_of, mut members, mut burdens) = (vec![usize::MAX; graph.size()], Vec::new(), Vec::new());
        let mut pending = Vec::new();
        for first in graph.all() {
            let (mut own, mut burden) = (Vec::new(), Burden::default());
            pending.push(first);
            while let Some(op) = pending.pop() {
                if work_of[op.id] == usize::MAX {
                    (work_of[op.id], burden) = (members.len(), burden.and(Burden::of(op)));
                    own.push(op.id);
                    pending.extend(op.parents().filter(|it| it.sink().is_none()));
                    pending.extend(op.children().filter(|_| op.sink().is_none()));
                }
            }
            if !own.is_empty() {
                members.push(own);
                burdens.push(burden);
            }
        }
        let (mut leaving, mut arriving) = (vec![Vec::new(); members.len()], vec![Vec::new(); members.len()]);
        for edge in graph.all().filter_map(edge_from) {
            leaving[work_of[edge.sender]].push(edge);
            arriving[work_of[edge.reader]].push(edge);
        }
        Self { work_of, members, burdens, leaving, arriving }
    }

    /// Follows a change of the graph that has made two works one, and has taken out no edge and no join.
    pub fn unite(&mut self, kept: usize, gone: usize) {
        let members = std::mem::take(&mut self.members[gone]);
        members.iter().for_each(|&id| self.work_of[id] = kept);
        self.members[kept].extend(members);
        self.burdens[kept] = self.burdens[kept].and(self.burdens[gone]);
        for edges in [&mut self.leaving, &mut self.arriving] {
            let moved = std::mem::take(&mut edges[gone]);
            edges[kept].extend(moved);
        }
    }

    pub fn of_operator(&self, id: Id) -> usize {
        self.work_of[id]
    }

    /// The work that it leaves, and the one that it arrives at.
    pub fn ends(&self, edge: &Edge) -> (usize, usize) {
        (self.work_of[edge.sender], self.work_of[edge.reader])
    }

    /// Whether `to` waits for `from`, along edges whose senders stay.
    pub fn leads(&self, from: usize, to: usize, is_leaving: impl Fn(Id) -> bool) -> bool {
        let (mut seen, mut pending) = (Set::default(), vec![to]);
        while let Some(work) = pending.pop() {
            let edges = self.arriving[work].iter().filter(|edge| !is_leaving(edge.sender));
            pending.extend(edges.map(|edge| self.work_of[edge.sender]).filter(|&it| seen.insert(it)));
        }
        seen.contains(&from)
    }
}

fn edge_from(op: Op) -> Option<Edge> {
    if let Kind::Event(event) = op.kind() {
        return Some(Edge { sender: op.id, reader: event.scan, kind: EdgeKind::Event });
    }
    let (sink, reader) = (op.sink()?, op.children().next()?);
    let is_broadcast = matches!(reader.kind(), Kind::Join(join) if join.method.big().is_some());
    // A relay must be able to name each key by a column.
    let is_relayable = is_broadcast && sink.keys.iter().all(|key| key.call().1.is_empty());
    Some(Edge {
        sender: op.id,
        reader: reader.id,
        kind: if is_relayable { EdgeKind::Relayable } else { EdgeKind::Shuffle },
    })
}
