//! Joins the vertices of separate jobs, which a plan ties together only by the dependencies of its stages.

use std::collections::{BTreeSet, HashSet};

use super::plan::{Carries, Edge, Role, Vertex};

/// One of Hive's stages. Many have no vertex: they move files, choose a branch or fetch the result.
#[derive(Default)]
pub struct Stage {
    pub name: String,
    pub vertices: Vec<Vertex>,
    /// The positions of the stages that it waits for.
    pub after: Vec<usize>,
}

/// The positions in an order in which each follows its `inputs`. None if they make a circle.
pub fn in_order(inputs: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut waiting: Vec<usize> = inputs.iter().map(Vec::len).collect();
    let mut followers = vec![Vec::new(); inputs.len()];
    inputs.iter().zip(0..).for_each(|(inputs, at)| inputs.iter().for_each(|&input| followers[input].push(at)));
    // Hive starts all that is ready, and then all that this makes ready.
    let mut order: Vec<usize> = (0..inputs.len()).filter(|&at| waiting[at] == 0).collect();
    let mut done = 0;
    while let Some(&at) = order.get(done) {
        for &follower in &followers[at] {
            waiting[follower] -= 1;
            order.extend((waiting[follower] == 0).then_some(follower));
        }
        done += 1;
    }
    (order.len() == inputs.len()).then_some(order)
}

impl Stage {
    pub fn builds_hash_tables(&self) -> bool {
        self.vertices.iter().any(|it| it.builds_hash_table)
    }

    fn reads_earlier_job(&self) -> bool {
        self.vertices.iter().any(Vertex::reads_earlier_job)
    }
}

/// The edges between `stages`, which come in `order`. `known` are the edges that the plan prints.
pub fn edges_between(stages: &[Stage], order: &[usize], known: &[Edge]) -> Vec<Edge> {
    let sending: HashSet<&String> = known.iter().map(|edge| &edge.from).collect();
    let (mut edges, mut earlier) = (Vec::new(), vec![BTreeSet::new(); stages.len()]);
    // Hash tables wait for an earlier job only because the job that uses them does.
    let passes_on =
        |stage: &Stage| stage.vertices.is_empty() || stage.builds_hash_tables() && !stage.reads_earlier_job();
    for &at in order {
        let stage = &stages[at];
        for &parent in &stage.after {
            let is_inherited =
                passes_on(&stages[parent]) || stages[parent].builds_hash_tables() && stage.reads_earlier_job();
            let inherited = if is_inherited { earlier[parent].clone() } else { BTreeSet::new() };
            earlier[at].extend(inherited.into_iter().chain((!stages[parent].vertices.is_empty()).then_some(parent)));
        }
        let joining: Vec<&Vertex> = stage.vertices.iter().filter(|it| it.has_map_join).collect();
        let mut reading: Vec<&Vertex> = stage.vertices.iter().filter(|it| it.reads_earlier_job()).collect();
        if reading.is_empty() && !passes_on(stage) {
            reading.extend(stage.vertices.iter().find(|it| it.role == Role::Map));
        }
        let last = earlier[at].iter().flat_map(|&job| &stages[job].vertices).filter(|it| !sending.contains(&it.name));
        for from in last {
            let (targets, carries) = match from.builds_hash_table {
                true if joining.len() == 1 => (&joining, Carries::HashTable),
                true => (&joining, Carries::Aside),
                false => (&reading, Carries::Files),
            };
            edges.extend(targets.iter().map(|to| Edge { from: from.name.clone(), to: to.name.clone(), carries }));
        }
    }
    edges
}
