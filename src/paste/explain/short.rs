//! The style of `hive.explain.user=true`: one tree from the result down to the tables, with `<-` at each edge.
//!
//! Only its indents say which vertex an operator belongs to.

use std::collections::{HashMap, HashSet};

use super::jobs::{Stage, edges_between};
use super::line::{Line, carried, edges, figure, is_operator, operator, stage_name};
use super::plan::{Carries, Edge, Explained, Role, Scan, Sink, Source, Vertex};
use super::problems::{MOST_PARTS, cut_off, damaged, too_large};
use super::{Problem, long};
use crate::base::Engine;

/// What stands before an operator, a vertex or a stage that is printed in full further up.
const REFERENCE: &str = "Please refer to the previous ";

pub fn is_heading(line: &Line) -> bool {
    ["Plan optimized by CBO", "Plan not optimized by CBO", "Vertex dependency in "]
        .iter()
        .any(|it| line.text.starts_with(it))
}

pub fn is_stage(line: &Line) -> bool {
    stage_name(&line.text).is_some_and(|name| line.text.len() == name.len() || line.text[name.len()..].starts_with('('))
}

pub fn is_root(line: &Line) -> bool {
    line.indent == 0 && is_stage(line)
}

pub fn is_part(line: &Line) -> bool {
    is_operator(line) || edges(line).is_some()
}

#[derive(Default)]
struct Reader<'a> {
    edges: Vec<Edge>,
    /// Each with the position of its stage.
    vertices: Vec<(Vertex, usize)>,
    positions: HashMap<String, usize>,
    stages: Vec<Stage>,
    /// The stages and the vertices that enclose the line at hand, each with the least indent of its own lines.
    open_stages: Vec<(usize, usize)>,
    open: Vec<(usize, usize)>,
    /// The latest operator at each indent. The edges at that indent lead to it.
    readers: HashMap<usize, &'a str>,
    latest: &'a str,
    /// The edges that the tree shows, and whether each leads to a map join.
    drawn: HashMap<(String, String), bool>,
    /// The vertices whose first operator has been seen. The operators come last first.
    settled: HashSet<usize>,
    sizes: HashMap<&'a str, Option<(i64, i64)>>,
    sinks: HashSet<(usize, &'a str, Option<String>)>,
    /// A sink has no size of its own here, so it takes that of the next operator shown.
    unsized_sink: Option<(usize, usize)>,
    /// The vertex whose latest scan may be named in the next line.
    unnamed_scan: Option<usize>,
    /// The ids that joins name as their inputs.
    joined: Vec<&'a str>,
    /// The small sides of all map joins.
    hash_tables: usize,
    /// Whether the latest operator is the start of its rows, as the last one of a tree is.
    is_at_leaf: bool,
    is_spark: bool,
}

pub fn read(lines: &[Line], has_ending: bool) -> Result<Explained, Problem> {
    if let Some(foreign) = lines.iter().find(|line| long::is_part(line)) {
        return Err(cut_off(foreign.number, "at the top"));
    }
    let mut reader = Reader::default();
    for line in lines {
        reader.add(line)?;
        if reader.vertices.len().max(reader.stages.len()) > MOST_PARTS {
            return Err(too_large(lines[0].number));
        }
    }
    let last = &lines[lines.len() - 1];
    let may_lack_name = reader.unnamed_scan.is_some() && is_operator(last) && !has_ending;
    if !reader.is_at_leaf || may_lack_name {
        let place =
            if reader.vertices.is_empty() && reader.edges.is_empty() { "or runs no job" } else { "at the bottom" };
        return Err(cut_off(last.number, place));
    }
    reader.check(last.number)?;
    // Spark lists no edge for the members of a union that ends a query, so nothing but its end shows that all are there.
    let may_be_union = reader.is_spark || reader.edges.is_empty() && reader.unnamed_scan.is_some();
    if may_be_union && !has_ending {
        return Err(cut_off(last.number, "at the bottom, or lacks the empty line that ends it"));
    }
    let has_column_stats = lines.iter().all(|line| !line.text.contains(",Col:") || line.text.contains(",Col:COMPLETE"));
    let start = lines.iter().find(|line| !line.text.starts_with("Plan ")).unwrap_or(&lines[0]);
    Ok(reader.finish(start.number, has_column_stats))
}

impl<'a> Reader<'a> {
    fn add(&mut self, line: &'a Line) -> Result<(), Problem> {
        let after_arrow = line.text.strip_prefix("<-").map(str::trim_start);
        let text = after_arrow.unwrap_or(&line.text);
        let (text, is_reference) = text.strip_prefix(REFERENCE).map_or((text, false), |text| (text, true));
        if let Some(found) = edges(line) {
            self.edges.extend(found?);
        } else if is_stage(line) || is_reference && stage_name(text).is_some() {
            self.add_stage(line, text, is_reference)?;
        } else if let Some(vertex) = Vertex::named(text) {
            let kind = text.split_once('[').and_then(|(_, rest)| rest.split_once(']')).map(|(kind, _)| kind);
            self.add_vertex(line, vertex, kind.filter(|_| after_arrow.is_some()), is_reference)?;
        } else if let Some((name, id)) = operator(text) {
            self.add_operator(line, name, id, is_reference)?;
        } else {
            self.add_detail(&line.text);
        }
        Ok(())
    }

    fn add_stage(&mut self, line: &Line, text: &str, is_reference: bool) -> Result<(), Problem> {
        let name = stage_name(text).unwrap_or_default();
        self.open.clear();
        self.open_stages.retain(|&(indent, _)| indent <= line.indent);
        self.is_at_leaf = is_reference;
        if is_reference {
            let is_known = self.stages.iter().any(|it| it.name == name);
            return if is_known { Ok(()) } else { Err(cut_off(line.number, &format!("above {name}"))) };
        }
        if let Some(&(_, waiting)) = self.open_stages.last() {
            let at = self.stages.len();
            self.stages[waiting].after.push(at);
        }
        self.open_stages.push((line.indent + 1, self.stages.len()));
        self.stages.push(Stage { name: name.to_owned(), ..Stage::default() });
        Ok(())
    }

    /// `kind` is that of its edge to the vertex that encloses it. The last vertex of a stage has none.
    fn add_vertex(
        &mut self,
        line: &Line,
        vertex: Vertex,
        kind: Option<&str>,
        is_reference: bool,
    ) -> Result<(), Problem> {
        if self.stages.is_empty() {
            return Err(damaged(line.number, "its tree has no root"));
        }
        self.open_stages.retain(|&(indent, _)| indent <= line.indent);
        let &(_, stage) = self.open_stages.last().ok_or_else(|| lost_indents(line))?;
        self.open.retain(|&(indent, _)| indent <= line.indent && kind.is_some());
        if let Some(kind) = kind {
            let &(_, target) = self.open.last().ok_or_else(|| lost_indents(line))?;
            let is_held = self.readers.get(&line.indent) == Some(&"Map Join Operator");
            self.drawn.insert((vertex.name.clone(), self.vertices[target].0.name.clone()), is_held);
            self.settled.extend(matches!(carried(kind), Carries::Shuffle { .. }).then_some(target));
            self.is_spark |= kind.ends_with("GROUP") || kind.ends_with("SORT");
        }
        self.is_at_leaf = is_reference;
        let at = *self.positions.entry(vertex.name.clone()).or_insert(self.vertices.len());
        if at == self.vertices.len() {
            self.vertices.push((vertex, stage));
        }
        if is_reference {
            // It has printed all its sinks under the first vertex that it feeds, as Hive 2 does.
            self.vertices[at].0.sinks.iter_mut().for_each(|sink| sink.target = None);
        }
        self.open.push((line.indent + usize::from(kind.is_some()), at));
        Ok(())
    }

    fn add_operator(&mut self, line: &'a Line, name: &'a str, id: &'a str, is_reference: bool) -> Result<(), Problem> {
        // Widths are rounded down, so one of 0 stands for less than a byte.
        let own = figure(&line.text, "rows=").zip(figure(&line.text, "width="));
        let own = own.map(|(rows, width)| (rows, rows.saturating_mul(width).max(rows / 2)));
        let size = match is_reference {
            true => *self
                .sizes
                .get(id)
                .ok_or_else(|| damaged(line.number, &format!("it refers to {id}, which it lacks")))?,
            false => *self.sizes.entry(id).insert_entry(own).get(),
        };
        let is_scan = id.starts_with("TS_");
        (self.is_at_leaf, self.unnamed_scan) = (is_reference || is_scan, None);
        self.readers.insert(line.indent + if line.text.starts_with("<-") { 2 } else { 0 }, name);
        self.latest = name;
        if self.vertices.is_empty() {
            return Ok(());
        }
        self.open.retain(|&(indent, _)| indent <= line.indent);
        let &(_, at) = self.open.last().ok_or_else(|| lost_indents(line))?;
        if let Some((vertex, sink)) = self.unsized_sink {
            self.vertices[vertex].0.sinks[sink].size = size;
            self.unsized_sink.take_if(|_| size.is_some() || self.is_at_leaf);
        }
        if is_reference {
            return Ok(());
        }
        // A member of a union prints all its sinks under the first vertex that the union feeds.
        let target =
            self.open.iter().rev().nth(1).map(|&(_, it)| &self.vertices[it].0).filter(|it| it.role != Role::Union);
        let target = target.map(|it| it.name.clone());
        let vertex = &mut self.vertices[at].0;
        if id.starts_with("RS_") {
            // A sink after a lateral view is printed once for each way that leads to it.
            if self.sinks.insert((at, id, target.clone())) {
                self.unsized_sink = Some((at, vertex.sinks.len()));
                vertex.sinks.push(Sink { target, ..Sink::default() });
            }
        } else if is_scan {
            let source = if size.is_some() { Source::Unnamed } else { Source::EarlierJob };
            vertex.scans.push(Scan { source, bytes: size.map(|(_, bytes)| bytes) });
            self.unnamed_scan = Some(at);
        } else {
            let purpose = vertex.note(if id.starts_with("HASHTABLESINK_") { "HashTable Sink Operator" } else { name });
            vertex.purpose = purpose.filter(|_| !self.settled.contains(&at)).or(vertex.purpose);
        }
        Ok(())
    }

    fn add_detail(&mut self, text: &'a str) {
        if let Some((vertex, sink)) = self.unsized_sink.filter(|_| text.starts_with("PartitionCols:")) {
            self.vertices[vertex].0.sinks[sink].is_partitioned = true;
        } else if let Some(at) = self.unnamed_scan.filter(|_| text.contains(",Tbl:"))
            && let Some(scan) = self.vertices[at].0.scans.last_mut()
        {
            scan.source = Source::Table(text.split(',').next().unwrap_or_default().replace('@', "."));
            self.unnamed_scan = None;
        } else if let Some(conditions) = text.strip_prefix("Conds:") {
            // `SEL_30._col0=RS_26._col0(Inner)`
            let first = conditions.split_once('.').map(|(id, _)| id);
            let second = conditions.split_once('=').and_then(|(_, rest)| rest.split_once('.')).map(|(id, _)| id);
            let is_id = |id: &&str| {
                id.split_once('_')
                    .is_some_and(|(kind, number)| ["SEL", "FIL", "TS"].contains(&kind) && number.parse::<u32>().is_ok())
            };
            self.joined.extend(first.into_iter().chain(second).filter(is_id));
            let count: usize = ["(Inner)", "Outer)", "Semi)"].iter().map(|it| conditions.matches(it).count()).sum();
            self.hash_tables += if self.latest == "Map Join Operator" { count } else { 0 };
        }
        self.is_spark |= text == "Map Reduce Local Work";
    }

    fn undrawn(&self) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(|edge| !self.drawn.contains_key(&(edge.from.clone(), edge.to.clone())))
    }

    fn check(&self, last_line: usize) -> Result<(), Problem> {
        let listed: HashSet<(&str, &str)> = self.edges.iter().map(|edge| (&*edge.from, &*edge.to)).collect();
        if self.drawn.keys().any(|(from, to)| !listed.contains(&(&**from, &**to))) {
            return Err(damaged(last_line, "its tree has an edge that the list at its top lacks"));
        }
        // Hive 4 leaves out some edges of a shared scan. Only one that could still follow shows that the paste is cut.
        let open: HashSet<&str> = self.open.iter().map(|&(_, at)| &*self.vertices[at].0.name).collect();
        let may_follow = |edge: &&Edge| open.contains(&*edge.to) || edge.carries == Carries::Member;
        if let Some(edge) = self.undrawn().find(may_follow) {
            return Err(lacks(last_line, &format!("the edge from {} to {}", edge.from, edge.to)));
        }
        if let Some(id) = self.joined.iter().find(|id| !self.sizes.contains_key(*id)) {
            return Err(damaged(last_line, &format!("it joins {id}, which it lacks")));
        }
        let built = self.sizes.keys().filter(|id| id.starts_with("HASHTABLESINK_")).count();
        let fed: HashSet<&str> = listed.iter().map(|(_, to)| *to).collect();
        let has_no_edges = |(vertex, _): &(Vertex, usize)| vertex.has_map_join && !fed.contains(&*vertex.name);
        if (self.is_spark || self.vertices.iter().any(has_no_edges)) && built < self.hash_tables {
            return Err(lacks(last_line, "the small side of a map join"));
        }
        Ok(())
    }

    fn finish(mut self, line: usize, has_column_stats: bool) -> Explained {
        let undrawn: Vec<Edge> = self.undrawn().cloned().collect();
        for Edge { from, to, .. } in undrawn {
            if let Some(&at) = self.positions.get(&from) {
                self.vertices[at].0.sinks.push(Sink { target: Some(to), is_partitioned: true, ..Sink::default() });
            }
        }
        for edge in self.edges.iter_mut().filter(|edge| edge.carries == Carries::Aside) {
            if self.drawn.get(&(edge.from.clone(), edge.to.clone())) == Some(&true) {
                edge.carries = Carries::HashTable;
            }
        }
        for (mut vertex, stage) in self.vertices {
            vertex.sinks.iter_mut().for_each(|sink| sink.has_column_stats = has_column_stats);
            self.stages[stage].vertices.push(vertex);
        }
        // A stage is printed above those that it waits for.
        let order: Vec<usize> = (0..self.stages.len()).rev().collect();
        self.edges.extend(edges_between(&self.stages, &order, &self.edges));
        Explained {
            line,
            engine: if self.is_spark { Engine::Spark } else { Engine::Tez },
            vertices: self.stages.into_iter().flat_map(|stage| stage.vertices).collect(),
            edges: self.edges,
            jobs: Vec::new(),
            is_rounded: true,
        }
    }
}

fn lacks(line: usize, part: &str) -> Problem {
    let remedy = "paste all of it, or the plan with hive.explain.user=false (hive.spark.explain.user on Spark)";
    Problem::new(line, format!("this plan lacks {part}: it is cut off, or this style has left that out; {remedy}"))
}

fn lost_indents(line: &Line) -> Problem {
    let message =
        "this plan has lost its indents, or is of a release before 2.1; paste one with hive.explain.user=false";
    Problem::new(line.number, message)
}
