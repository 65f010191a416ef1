//! The order and the names of the stages, as each engine has them.

use super::cut::Vertex;
use super::stage::{Stage, Work};
use crate::base::Engine;
use crate::base::hashed::{Map, Set};

pub fn into_stages(vertices: Vec<Vertex>, engine: Engine) -> Vec<Stage> {
    let named = if engine == Engine::MapReduce { by_jobs(&vertices) } else { by_numbers(&vertices, engine) };
    let mut position = vec![0; vertices.len()];
    named.iter().enumerate().for_each(|(new, (old, _))| position[*old] = new);
    let mut stages: Vec<Option<Stage>> = vertices.into_iter().map(|it| Some(it.stage)).collect();
    let renamed = |(at, name): (usize, String)| {
        let mut stage = Stage { name, ..stages[at].take()? };
        let mut seen = Set::default();
        stage.inputs.retain(|&input| seen.insert(input));
        let senders = if let Work::Reduce(reduce) = &mut stage.work { &mut reduce.senders[..] } else { &mut [] };
        let hashed = stage.hash_tables.iter_mut().map(|it| &mut it.sender);
        stage
            .inputs
            .iter_mut()
            .chain(&mut stage.pruned_by)
            .chain(senders)
            .chain(hashed)
            .for_each(|it| *it = position[*it]);
        Some(stage)
    };
    named.into_iter().filter_map(renamed).collect()
}

/// Tez and Spark number the stages along each table's shuffles in turn, and Tez counts a union among them.
fn by_numbers(vertices: &[Vertex], engine: Engine) -> Vec<(usize, String)> {
    let (mut named, mut unions) = (Vec::new(), Set::default());
    let mut pending: Vec<usize> =
        (0..vertices.len()).rev().filter(|&at| vertices[at].stage.reduce().is_none()).collect();
    let mut is_seen = vec![false; vertices.len()];
    while let Some(at) = pending.pop() {
        let vertex = &vertices[at];
        if !std::mem::replace(&mut is_seen[at], true) {
            let kind = if vertex.stage.reduce().is_some() { "Reducer" } else { "Map" };
            named.push((at, format!("{kind} {}", named.len() + unions.len() + 1)));
            unions.extend(vertex.unions.iter().filter(|_| engine == Engine::Tez).copied());
            pending.extend(vertex.reducers.iter().rev());
        }
    }
    named
}

/// A map stage belongs to the job of the first reducer that it feeds.
fn by_jobs(vertices: &[Vertex]) -> Vec<(usize, String)> {
    let reducers: Vec<usize> = (0..vertices.len()).filter(|&at| vertices[at].stage.reduce().is_some()).collect();
    let mut reader_of = vec![None; vertices.len()];
    for (at, vertex) in vertices.iter().enumerate().rev() {
        vertex.stage.inputs.iter().for_each(|&input| reader_of[input] = Some(at));
    }
    let mut counts: Map<String, usize> = Map::default();
    let name = |at: usize| {
        let mut fed = std::iter::successors(Some(at), |&at| reader_of[at]).take(vertices.len());
        let job = fed.find_map(|at| reducers.binary_search(&at).ok()).unwrap_or(reducers.len()) + 1;
        let name = format!("Job {job} {}", if vertices[at].stage.reduce().is_some() { "reduce" } else { "map" });
        let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        (at, if *count == 1 { name } else { format!("{name} {count}") })
    };
    (0..vertices.len()).map(name).collect()
}
