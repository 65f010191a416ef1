//! MapReduce has no vertices of its own, so its jobs get those that a plan from a query's text has.

use std::collections::HashMap;

use super::jobs::Stage;
use super::line::Line;
use super::operators::Operators;
use super::plan::{Carries, Edge, Explained, Role, Vertex};

/// A vertex for each table of a MapReduce job, one for all the files of earlier jobs, and one for its reducers.
pub fn vertices(body: &[Line], is_branch: bool) -> Vec<Vertex> {
    let role = |line: &Line| match &*line.text {
        "TableScan" => Some(Role::Map),
        "Reduce Operator Tree:" => Some(Role::Reduce),
        _ => None,
    };
    let mut vertices: Vec<Vertex> = Vec::new();
    let mut of_files: Option<(usize, Vec<&Line>)> = None;
    for lines in body.chunk_by(|_, next| role(next).is_none()) {
        let Some(role) = role(&lines[0]) else { continue };
        let vertex = Operators::read(Vertex { role, ..Vertex::default() }, lines).vertex;
        match &mut of_files {
            Some((_, earlier)) if vertex.reads_earlier_job() => earlier.extend(lines),
            _ => {
                of_files = of_files.or(vertex.reads_earlier_job().then(|| (vertices.len(), lines.iter().collect())));
                vertices.push(vertex);
            }
        }
    }
    if let Some((at, lines)) = of_files {
        vertices[at] = Operators::read(Vertex::default(), lines).vertex;
    }
    let only_merges =
        |it: &Vertex| it.reads_earlier_job() && it.has_other_output && it.sinks.is_empty() && !it.has_map_join;
    if is_branch && vertices.iter().all(only_merges) { Vec::new() } else { vertices }
}

/// Numbers MapReduce's jobs in the order in which they run. The tables of local work count among those of its job.
pub fn name_jobs(stages: &mut [Stage], order: &[usize], plan: &mut Explained) {
    let mut numbers = vec![None; stages.len()];
    for &at in order.iter().filter(|&&at| !stages[at].vertices.is_empty() && !stages[at].builds_hash_tables()) {
        plan.jobs.push(stages[at].name.clone());
        for member in stages[at].after.iter().copied().filter(|&it| stages[it].builds_hash_tables()).chain([at]) {
            numbers[member].get_or_insert(plan.jobs.len());
        }
    }
    let mut maps: HashMap<usize, usize> = HashMap::new();
    for &at in order.iter().rev() {
        let job = numbers[at].unwrap_or(plan.jobs.len() + 1);
        for vertex in &mut stages[at].vertices {
            let count = maps.entry(job).or_default();
            *count += usize::from(vertex.role == Role::Map);
            vertex.name = match (vertex.role, *count) {
                (Role::Reduce, _) => format!("Job {job} reduce"),
                (_, 1) => format!("Job {job} map"),
                (_, count) => format!("Job {job} map {count}"),
            };
        }
        let vertices = &stages[at].vertices;
        let Some(reducer) = vertices.iter().find(|it| it.role == Role::Reduce) else { continue };
        plan.edges.extend(vertices.iter().filter(|it| !it.sinks.is_empty()).map(|sender| Edge {
            from: sender.name.clone(),
            to: reducer.name.clone(),
            carries: Carries::Shuffle { is_sorted: true, is_one_to_one: false, reducers: None },
        }));
    }
}
