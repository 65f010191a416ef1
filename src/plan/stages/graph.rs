//! The stages while they are being cut and merged, and their final order and names.

use super::{HashTable, Stage, Work};
use crate::base::Engine;
use crate::plan::node::Node;

#[derive(Default)]
pub struct Graph<'a> {
    /// None for one that was merged into another.
    pub vertices: Vec<Option<Vertex<'a>>>,
}

pub struct Vertex<'a> {
    pub stage: Stage,
    /// Its scan, or the operator that reads its shuffles.
    pub first: &'a Node,
    pub edges: Vec<Edge<'a>>,
    /// The ids of the unions that it feeds.
    pub unions: Vec<usize>,
    /// Whether it gives a result of the statement.
    pub is_last: bool,
}

#[derive(Clone, Copy)]
pub struct Edge<'a> {
    pub from: usize,
    pub shuffle: &'a Node,
    /// The operator that gets the rows.
    pub reader: &'a Node,
    pub is_broadcast: bool,
}

impl<'a> std::ops::Index<usize> for Graph<'a> {
    type Output = Vertex<'a>;

    fn index(&self, at: usize) -> &Vertex<'a> {
        self.vertices[at].as_ref().expect("no edge names a vertex that is gone")
    }
}

impl<'a> std::ops::IndexMut<usize> for Graph<'a> {
    fn index_mut(&mut self, at: usize) -> &mut Vertex<'a> {
        self.vertices[at].as_mut().expect("no edge names a vertex that is gone")
    }
}

impl<'a> Graph<'a> {
    pub fn add(&mut self, work: Work, first: &'a Node, edges: Vec<Edge<'a>>) -> usize {
        self.vertices.push(Some(Vertex {
            stage: Stage::new(String::new(), work),
            first,
            edges,
            unions: Vec::new(),
            is_last: false,
        }));
        self.vertices.len() - 1
    }

    pub fn all(&self) -> impl Iterator<Item = (usize, &Vertex<'a>)> {
        self.vertices.iter().enumerate().filter_map(|(at, vertex)| Some((at, vertex.as_ref()?)))
    }

    /// The edges that leave a vertex, each with the vertex that it goes to.
    pub fn leaving(&self, from: usize) -> impl Iterator<Item = (usize, &Edge<'a>)> {
        self.all().flat_map(move |(at, vertex)| {
            vertex.edges.iter().filter(move |edge| edge.from == from).map(move |edge| (at, edge))
        })
    }

    /// Makes `kept` do the work of `gone` too.
    pub fn merge(&mut self, kept: usize, gone: usize) {
        let Some(Vertex { stage, edges, unions, is_last, .. }) = self.vertices[gone].take() else { return };
        let vertex = &mut self[kept];
        vertex.stage.operators.extend(stage.operators.into_iter().skip(1));
        vertex.stage.doubts.extend(stage.doubts);
        vertex.edges.extend(edges);
        vertex.unions.extend(unions);
        vertex.is_last |= is_last;
        self.vertices
            .iter_mut()
            .flatten()
            .flat_map(|it| &mut it.edges)
            .filter(|edge| edge.from == gone)
            .for_each(|edge| edge.from = kept);
    }

    /// For each position, whether it is `last` or feeds it by any path.
    pub fn feeding(&self, last: usize) -> Vec<bool> {
        let (mut is_seen, mut pending) = (vec![false; self.vertices.len()], vec![last]);
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut is_seen[at], true) {
                pending.extend(self[at].edges.iter().map(|edge| edge.from));
            }
        }
        is_seen
    }

    /// Tez and Spark number the stages along each table's shuffles in turn, and Tez counts a union among them.
    fn numbered(&self, engine: Engine) -> Vec<(usize, usize)> {
        let (mut order, mut unions) = (Vec::<(usize, usize)>::new(), Vec::new());
        let mut pending: Vec<usize> =
            self.all().filter(|(_, it)| it.stage.reduce().is_none()).map(|(at, _)| at).collect();
        pending.reverse();
        let mut is_seen = vec![false; self.vertices.len()];
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut is_seen[at], true) {
                order.push((at, order.len() + unions.len() + 1));
                let new: Vec<usize> = self[at]
                    .unions
                    .iter()
                    .copied()
                    .filter(|id| engine == Engine::Tez && !unions.contains(id))
                    .collect();
                unions.extend(new);
                let next: Vec<usize> =
                    self.leaving(at).filter(|(_, edge)| !edge.is_broadcast).map(|(to, _)| to).collect();
                pending.extend(next.into_iter().rev());
            }
        }
        order
    }

    /// A map stage belongs to the job of the first reducer that it feeds.
    fn job_names(&self) -> Vec<(usize, String)> {
        let reducers: Vec<usize> = self.all().filter(|(_, it)| it.stage.reduce().is_some()).map(|(at, _)| at).collect();
        let mut names: Vec<(usize, String)> = Vec::new();
        for (at, vertex) in self.all() {
            let fed = std::iter::successors(Some(at), |&at| self.leaving(at).next().map(|(to, _)| to));
            let job =
                fed.filter_map(|at| reducers.iter().position(|&it| it == at)).next().unwrap_or(reducers.len()) + 1;
            let name = format!("Job {job} {}", if vertex.stage.reduce().is_some() { "reduce" } else { "map" });
            let earlier = names.iter().filter(|(_, it)| it.starts_with(&name)).count();
            names.push((at, if earlier == 0 { name } else { format!("{name} {}", earlier + 1) }));
        }
        names
    }

    pub fn into_stages(mut self, engine: Engine) -> Vec<Stage> {
        let name = |(at, number): (usize, usize)| {
            (at, format!("{} {number}", if self[at].stage.reduce().is_some() { "Reducer" } else { "Map" }))
        };
        let named = if engine == Engine::MapReduce {
            self.job_names()
        } else {
            self.numbered(engine).into_iter().map(name).collect()
        };
        let mut position = vec![0; self.vertices.len()];
        named.iter().enumerate().for_each(|(new, (old, _))| position[*old] = new);
        // What is in doubt before a stage is in doubt in it.
        for (origin, doubts) in self
            .all()
            .map(|(at, it)| (at, it.stage.doubts.clone()))
            .filter(|(_, it)| !it.is_empty())
            .collect::<Vec<_>>()
        {
            for (at, _) in named.iter().filter(|(at, _)| self.feeding(*at)[origin]).collect::<Vec<_>>() {
                self[*at].stage.doubts.extend(doubts.iter().cloned());
            }
        }
        let finish = |(at, name): (usize, String)| {
            let Vertex { mut stage, edges, .. } = self.vertices[at].take()?;
            for edge in edges {
                let (sender, shuffle) = (position[edge.from], edge.shuffle.id);
                stage.inputs.extend((!stage.inputs.contains(&sender)).then_some(sender));
                match &mut stage.work {
                    Work::Reduce(reduce) if !edge.is_broadcast => {
                        reduce.senders.push(sender);
                        reduce.shuffles.extend((!reduce.shuffles.contains(&shuffle)).then_some(shuffle));
                    }
                    _ if stage.hash_tables.iter().any(|it| it.shuffle == shuffle) => {}
                    _ => stage.hash_tables.push(HashTable { sender, shuffle }),
                }
            }
            stage.doubts.sort();
            stage.doubts.dedup();
            Some(Stage { name, ..stage })
        };
        named.into_iter().filter_map(finish).collect()
    }
}
