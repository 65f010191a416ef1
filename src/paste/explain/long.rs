//! The style of `hive.explain.user=false`, and of MapReduce and Spark: a list of stages, and then each of them.

use std::collections::{BTreeSet, HashMap};

use super::jobs::{Stage, edges_between, in_order};
use super::line::{Line, edges, is_operator, stage_name};
use super::operators::Operators;
use super::plan::{Carries, Edge, Explained, Role, Vertex};
use super::problems::{MOST_PARTS, cut_off, damaged, too_large};
use super::{Problem, mapreduce};
use crate::base::Engine;

pub const HEADING: &str = "STAGE DEPENDENCIES:";
const SECOND_HEADING: &str = "STAGE PLANS:";

/// What the first line of a stage says that it is.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Job(Engine),
    /// Hash tables that the client builds for the MapReduce job after it.
    LocalWork,
    Other,
}

const KINDS: [(&str, Kind); 4] = [
    ("Tez", Kind::Job(Engine::Tez)),
    ("Spark", Kind::Job(Engine::Spark)),
    ("Map Reduce", Kind::Job(Engine::MapReduce)),
    ("Map Reduce Local Work", Kind::LocalWork),
];

/// A line of the list of stages.
#[derive(Default)]
struct Listed<'a> {
    name: &'a str,
    after: Vec<usize>,
    /// Whether a conditional stage picks it or not.
    is_branch: bool,
}

pub fn is_part(line: &Line) -> bool {
    let starts =
        [SECOND_HEADING, "Stage: Stage-", "Statistics: Num rows: ", "Map Operator Tree:", "Reduce Operator Tree:"];
    starts.iter().any(|start| line.text.starts_with(start))
}

pub fn read(lines: &[Line], has_ending: bool) -> Result<Explained, Problem> {
    let last_line = lines[lines.len() - 1].number;
    if let Some(foreign) = lines.iter().find(|line| is_operator(line)) {
        return Err(cut_off(foreign.number, "at the top"));
    }
    let middle = lines.iter().position(|line| line.text == SECOND_HEADING);
    let (list, rest) = lines.split_at(middle.ok_or_else(|| cut_off(last_line, "before its stages"))?);
    let listed = read_list(list)?;
    let order = in_order(&listed.iter().map(|it| it.after.clone()).collect::<Vec<_>>())
        .ok_or_else(|| damaged(lines[0].number, "its stages wait for each other in a circle"))?;
    let bodies = bodies(rest, &listed, lines[0].indent)?;

    let mut plan = Explained {
        line: lines[0].number,
        engine: Engine::Tez,
        vertices: Vec::new(),
        edges: Vec::new(),
        jobs: Vec::new(),
        is_rounded: false,
    };
    let mut stages: Vec<Stage> = Vec::new();
    for (listed, &(kind, body)) in listed.iter().zip(&bodies) {
        let vertices = match kind {
            Kind::Job(Engine::MapReduce) | Kind::LocalWork => mapreduce::vertices(body, listed.is_branch),
            Kind::Job(_) => graph_vertices(body, &mut plan.edges)?,
            Kind::Other => Vec::new(),
        };
        if let Kind::Job(engine) = kind {
            plan.engine = engine;
        }
        // A job that has all that it needs may still have had another table or another output.
        let is_closed = vertices.last().is_some_and(|it| it.role == Role::Reduce && it.has_other_output);
        if kind != Kind::Other && body[body.len() - 1].number == last_line && !has_ending && !is_closed {
            return Err(cut_off(last_line, &format!("in {}, or lacks the empty line that ends it", listed.name)));
        }
        if kind != Kind::Other && vertices.is_empty() && !body.iter().any(|it| it.text.contains("Operator")) {
            return Err(cut_off(body[body.len() - 1].number, &format!("in {}", listed.name)));
        }
        stages.push(Stage { name: listed.name.to_owned(), vertices, after: listed.after.clone() });
    }
    if stages.iter().map(|it| it.vertices.len()).sum::<usize>() > MOST_PARTS {
        return Err(too_large(plan.line));
    }
    mark_branches(&mut stages, &listed, &order);
    if plan.engine == Engine::MapReduce {
        mapreduce::name_jobs(&mut stages, &order, &mut plan);
    }
    plan.edges.extend(edges_between(&stages, &order, &plan.edges));
    let mut stages: Vec<_> = stages.into_iter().map(|it| it.vertices).collect();
    plan.vertices = order.iter().flat_map(|&at| std::mem::take(&mut stages[at])).collect();
    Ok(plan)
}

/// `Stage-7 depends on stages: Stage-1 , consists of Stage-4, Stage-3`
fn read_list<'a>(lines: &'a [Line]) -> Result<Vec<Listed<'a>>, Problem> {
    let named: Vec<(&str, &Line)> = lines.iter().filter_map(|line| Some((stage_name(&line.text)?, line))).collect();
    if named.len() > MOST_PARTS {
        return Err(too_large(lines[0].number));
    }
    let positions: HashMap<&str, usize> = named.iter().map(|(name, _)| *name).zip(0..).collect();
    let mut listed: Vec<Listed> = named.iter().map(|(name, _)| Listed { name, ..Listed::default() }).collect();
    for (at, (_, line)) in named.iter().enumerate() {
        let list = |label: &str| {
            let words = line.text.split_once(label).map_or("", |(_, rest)| rest).split([' ', ',']);
            let find = |name| {
                positions.get(name).copied().ok_or_else(|| damaged(line.number, &format!("{name} is not listed")))
            };
            words.filter(|word| !word.is_empty()).map_while(stage_name).map(find).collect::<Result<Vec<_>, _>>()
        };
        listed[at].after.extend(list("depends on stages:")?);
        for branch in list("consists of")? {
            listed[branch].after.push(at);
            listed[branch].is_branch = true;
        }
    }
    let is_loose =
        |(it, (_, line)): &(&Listed, &(&str, &Line))| it.after.is_empty() && !line.text.contains("is a root stage");
    match listed.iter().zip(&named).find(is_loose) {
        Some((it, (_, line))) => Err(damaged(line.number, &format!("it does not say what {} waits for", it.name))),
        None if listed.is_empty() => Err(damaged(lines[0].number, "it lists no stage")),
        None => Ok(listed),
    }
}

/// For each stage of the list, its kind and its lines.
fn bodies<'a, 'b>(
    lines: &'a [Line<'b>],
    listed: &[Listed],
    margin: usize,
) -> Result<Vec<(Kind, &'a [Line<'b>])>, Problem> {
    fn title<'a>(line: &'a Line) -> Option<&'a str> {
        stage_name(line.text.strip_prefix("Stage: ")?)
    }
    let positions: HashMap<&str, usize> = listed.iter().map(|it| it.name).zip(0..).collect();
    let mut bodies = vec![None; listed.len()];
    for body in lines.chunk_by(|_, next| title(next).is_none()) {
        let Some(name) = title(&body[0]) else { continue };
        let at = positions.get(name).filter(|&&at| bodies[at].is_none());
        let &at = at.ok_or_else(|| damaged(body[0].number, &format!("{name} is not listed, or is described twice")))?;
        // A paste may have lost all its indents.
        let own = || body[1..].iter().filter(|line| line.indent > body[0].indent || body[0].indent == margin);
        let is_cut = own().next().is_none_or(|first| {
            KINDS.iter().any(|(it, _)| it.len() > first.text.len() && it.starts_with(&*first.text))
        });
        let known = own().find_map(|line| KINDS.iter().find(|(text, _)| *text == line.text));
        let kind = match known {
            Some(&(_, kind)) => kind,
            None if is_cut || own().any(|line| line.text == "Reduce Output Operator") => {
                return Err(damaged(body[0].number, &format!("it does not say what {name} is")));
            }
            None => Kind::Other,
        };
        bodies[at] = Some((kind, body));
    }
    let last_line = lines[lines.len() - 1].number;
    let found = bodies.into_iter().zip(listed);
    found.map(|(body, listed)| body.ok_or_else(|| cut_off(last_line, &format!("before {}", listed.name)))).collect()
}

/// The vertices of a job on Tez or Spark. One that only merges files has no number, and is left out.
fn graph_vertices(body: &[Line], all_edges: &mut Vec<Edge>) -> Result<Vec<Vertex>, Problem> {
    let mut own_edges = Vec::new();
    for found in body.iter().filter_map(edges) {
        own_edges.extend(found?);
    }
    let title = |line: &Line| Vertex::named(&line.text).filter(|vertex| vertex.name == line.text);
    let mut vertices = Vec::new();
    let mut held = BTreeSet::new();
    for lines in body.chunk_by(|_, next| title(next).is_none()) {
        let Some(vertex) = title(&lines[0]) else { continue };
        let read = Operators::read(vertex, lines);
        held.extend(read.held.into_iter().map(|from| (from, read.vertex.name.clone())));
        vertices.push(read.vertex);
    }
    for edge in &mut own_edges {
        if held.remove(&(edge.from.clone(), edge.to.clone())) && edge.carries == Carries::Aside {
            edge.carries = Carries::HashTable;
        }
    }
    // Spark builds its hash tables in an earlier stage, and prints no edge for them.
    let is_spark = body.iter().any(|line| line.text == "Spark");
    own_edges.extend(held.into_iter().filter(|_| is_spark).map(|(from, to)| Edge {
        from,
        to,
        carries: Carries::HashTable,
    }));
    all_edges.extend(own_edges);
    Ok(vertices)
}

/// A branch may not run, and then neither does the job whose hash tables it builds.
fn mark_branches(stages: &mut [Stage], listed: &[Listed], order: &[usize]) {
    for &at in order {
        let is_for_branch = |&parent: &usize| listed[parent].is_branch && stages[parent].builds_hash_tables();
        let is_conditional = listed[at].is_branch || listed[at].after.iter().any(is_for_branch);
        stages[at].vertices.iter_mut().for_each(|it| it.is_conditional = is_conditional);
    }
}
