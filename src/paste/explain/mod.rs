//! The output of EXPLAIN, in the short style that Tez has by default and in the long one.
//!
//! Either style names its parts twice: in a list of dependencies, and where it describes them. A plan in which the two
//! disagree is refused, since a stage that is missing would pass for one that Hive does not run.

mod check;
mod jobs;
mod long;
mod mapreduce;
mod operators;
mod short;

use std::borrow::Cow;

use super::Problem;
use super::transcript::split;
use crate::base::Engine;
use crate::base::Purpose;
use crate::catalog::DataType;

/// Of stages, and of vertices.
const MOST_PARTS: usize = 2000;
const MOST_EDGES: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Explained {
    pub line: usize,
    pub engine: Engine,
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    /// Hive's own names for MapReduce's `Job 1`, `Job 2` and so on.
    pub jobs: Vec<String>,
    /// The short style rounds each row's width down to whole bytes.
    pub is_rounded: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vertex {
    pub name: String,
    pub role: Role,
    pub scans: Vec<Scan>,
    pub sinks: Vec<Sink>,
    /// What its first operator is for, such as `GROUP BY`.
    pub purpose: Option<Purpose>,
    pub has_limit: bool,
    /// Whether it joins what it gets from its shuffles.
    pub has_join: bool,
    /// Whether Hive decides at run time if it runs.
    pub is_conditional: bool,
    has_map_join: bool,
    builds_hash_table: bool,
    /// Whether it writes files, or sends partition names to another vertex.
    has_other_output: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Map,
    Reduce,
    /// Stands for its members, and runs no task.
    Union,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    pub source: Source,
    /// What Hive believes that it gives.
    pub bytes: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The long style has only the alias.
    Table(String),
    /// The short style names no table in a union.
    Unnamed,
    EarlierJob,
}

/// A reduce sink.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sink {
    /// Only the short style says.
    pub target: Option<String>,
    pub size: Option<(i64, i64)>,
    pub has_column_stats: bool,
    /// Only the long style has the types.
    pub types: Option<(Vec<DataType>, Vec<DataType>)>,
    pub is_partitioned: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: String,
    pub to: String,
    pub carries: Carries,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carries {
    /// Only Spark prints the count. The two ends of a one-to-one edge have the same.
    Shuffle {
        is_sorted: bool,
        is_one_to_one: bool,
        reducers: Option<i32>,
    },
    HashTable,
    /// Rows for a filter, or for a hash table that the plan does not place.
    Aside,
    /// From a member to its union.
    Member,
    /// The whole output of an earlier job.
    Files,
}

/// A row without its box, quotes or blanks.
struct Line<'a> {
    number: usize,
    indent: usize,
    text: Cow<'a, str>,
}

pub(super) fn starts_long_plan(line: &str) -> bool {
    line == long::HEADING
}

/// A plan for each EXPLAIN in the text.
pub fn read(text: &str) -> Result<Vec<Explained>, Problem> {
    let (lines, last_line) = (lines(text), text.lines().count());
    let mut plans = Vec::new();
    for lines in chunks(&lines) {
        let first = &lines[0];
        // Hive ends a plan with an empty line, and a client with one of its own.
        let has_ending = lines[lines.len() - 1].number < last_line;
        let plan = match () {
            _ if first.text == long::HEADING => long::read(lines, has_ending)?,
            _ if short::is_heading(first) || short::is_root(first) => short::read(lines, has_ending)?,
            _ if let Some(json) = lines.iter().find(|line| line.text.contains("\"STAGE DEPENDENCIES\"")) => {
                return Err(Problem::new(
                    json.number,
                    "this is EXPLAIN FORMATTED; paste a plain `EXPLAIN <your query>`",
                ));
            }
            _ if let Some(stray) = lines.iter().find(|line| long::is_part(line) || short::is_part(line)) => {
                return Err(cut_off(stray.number, "at the top"));
            }
            _ => continue,
        };
        if plan.edges.len() > MOST_EDGES {
            return Err(too_large(plan.line));
        }
        check::whole(&plan, lines[lines.len() - 1].number)?;
        plans.push(plan);
    }
    if plans.is_empty() {
        return Err(Problem::new(1, "this is not the output of EXPLAIN; paste all that `EXPLAIN <your query>` prints"));
    }
    Ok(plans)
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let rows = split(text).into_iter().flat_map(|exchange| exchange.rows);
    let lines = rows.map(|row| {
        let cell = row.only_cell();
        let indent = cell.len() - cell.trim_start().len();
        let text = match cell {
            Cow::Borrowed(cell) => cell.trim().into(),
            Cow::Owned(cell) => cell.trim().to_owned().into(),
        };
        Line { number: row.line, indent: indent - usize::from(row.is_boxed && indent > 0), text }
    });
    lines.filter(|line| !line.text.is_empty()).collect()
}

/// Cuts before the first line of each plan.
fn chunks<'a, 'b>(lines: &'a [Line<'b>]) -> Vec<&'a [Line<'b>]> {
    #[derive(Clone, Copy, PartialEq)]
    enum Within {
        Nothing,
        Long,
        ShortHeading,
        ShortTree,
    }
    let (mut starts, mut within) = (vec![0], Within::Nothing);
    for (at, line) in lines.iter().enumerate() {
        let (next, begins) = match within {
            _ if line.text == long::HEADING => (Within::Long, true),
            _ if short::is_heading(line) => (Within::ShortHeading, within != Within::ShortHeading),
            Within::ShortHeading if short::is_stage(line) => (Within::ShortTree, false),
            Within::Nothing if short::is_root(line) => (Within::ShortTree, true),
            _ => (within, false),
        };
        starts.extend(begins.then_some(at));
        within = next;
    }
    starts.push(lines.len());
    starts.windows(2).map(|ends| &lines[ends[0]..ends[1]]).filter(|chunk| !chunk.is_empty()).map(trimmed).collect()
}

/// Without what follows a plan at its margin, as a banner does.
fn trimmed<'a, 'b>(lines: &'a [Line<'b>]) -> &'a [Line<'b>] {
    let Some(last) = lines.iter().rposition(|line| line.indent > lines[0].indent) else { return lines };
    let is_part = |line: &Line| long::is_part(line) || short::is_part(line) || line.text.contains("STAGE DEPENDENCIES");
    if lines[last + 1..].iter().any(|line| is_part(line) || short::is_stage(line)) { lines } else { &lines[..=last] }
}

fn cut_off(line: usize, place: &str) -> Problem {
    Problem::new(line, format!("this plan is cut off {place}; paste all that EXPLAIN prints"))
}

fn damaged(line: usize, fault: &str) -> Problem {
    Problem::new(
        line,
        format!("this plan is cut off or damaged: {fault}; paste all that EXPLAIN prints, with no line wrapped"),
    )
}

fn too_large(line: usize) -> Problem {
    Problem::new(
        line,
        format!("this plan has more than {MOST_PARTS} stages or vertices, or {MOST_EDGES} edges, which is the limit"),
    )
}

/// `Reducer 2 <- Map 1 (SIMPLE_EDGE), Map 3 (BROADCAST_EDGE)`. None for any other line.
fn edges(line: &Line) -> Option<Result<Vec<Edge>, Problem>> {
    let (target, sources) = line.text.split_once(" <-").filter(|(target, _)| Vertex::named(target).is_some())?;
    let edge = |source: &str| {
        let (name, kind) = source.trim_start_matches([',', ' ']).strip_suffix(')')?.split_once(" (")?;
        let (from, to) = (Vertex::named(name)?.name, target.to_owned());
        Some(match carried(kind) {
            Carries::Member => Edge { from: to, to: from, carries: Carries::Member },
            carries => Edge { from, to, carries },
        })
    };
    let all: Option<Vec<Edge>> = sources.split_inclusive(')').map(edge).collect();
    Some(all.filter(|all| !all.is_empty()).ok_or_else(|| damaged(line.number, "this list of edges is not whole")))
}

/// `SIMPLE_EDGE` on Tez, or `GROUP, 20` on Spark.
fn carried(kind: &str) -> Carries {
    match kind {
        "CONTAINS" => Carries::Member,
        "BROADCAST_EDGE" | "CUSTOM_EDGE" => Carries::Aside,
        _ => Carries::Shuffle {
            is_sorted: !["CUSTOM_SIMPLE_EDGE", "XPROD_EDGE"].contains(&kind),
            is_one_to_one: kind == "ONE_TO_ONE_EDGE",
            reducers: kind.rsplit_once(", ").and_then(|(_, count)| count.parse().ok()),
        },
    }
}

impl Vertex {
    /// For a text that begins like `Map 1` or `Reducer 2`.
    fn named(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let (kind, number) = (words.next()?, words.next()?.parse::<u32>().ok()?);
        let (_, role) = [("Map", Role::Map), ("Reducer", Role::Reduce), ("Union", Role::Union)]
            .into_iter()
            .find(|it| it.0 == kind)?;
        Some(Self { name: format!("{kind} {number}"), role, ..Self::default() })
    }

    /// Notes what an operator says of the vertex, and gives what the operator is for.
    fn note(&mut self, operator: &str) -> Option<Purpose> {
        let is_join = ["Join Operator", "Merge Join Operator"].contains(&operator);
        self.has_join |= is_join;
        self.has_limit |= operator == "Limit";
        self.has_map_join |= operator == "Map Join Operator";
        self.builds_hash_table |= operator.ends_with("HashTable Sink Operator");
        self.has_other_output |=
            ["File Output Operator", "Event Operator", "Pruning Sink Operator"].iter().any(|it| operator.ends_with(it));
        match operator {
            _ if is_join => Some(Purpose::Join),
            "Group By Operator" => Some(Purpose::GroupBy),
            "PTF Operator" => Some(Purpose::Window),
            _ => None,
        }
    }

    pub fn reads_earlier_job(&self) -> bool {
        self.scans.iter().any(|scan| scan.source == Source::EarlierJob)
    }
}

/// The whole number after `label`.
fn figure(text: &str, label: &str) -> Option<i64> {
    text.split_once(label)?.1.split(|c: char| !c.is_ascii_digit() && c != '-').next()?.parse().ok()
}

/// `Stage-3` at the start of a text.
fn stage_name(text: &str) -> Option<&str> {
    let digits = text.strip_prefix("Stage-")?.bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| &text[.."Stage-".len() + digits])
}

#[cfg(test)]
mod tests;
