//! A pasted plan as vertices and edges, whichever style it was printed in.

use crate::base::{Engine, Purpose};
use crate::catalog::DataType;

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
    pub(super) has_map_join: bool,
    pub(super) builds_hash_table: bool,
    /// Whether it writes files, or sends partition names to another vertex.
    pub(super) has_other_output: bool,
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

impl Vertex {
    /// For a text that begins like `Map 1` or `Reducer 2`.
    pub(super) fn named(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let (kind, number) = (words.next()?, words.next()?.parse::<u32>().ok()?);
        let (_, role) = [("Map", Role::Map), ("Reducer", Role::Reduce), ("Union", Role::Union)]
            .into_iter()
            .find(|it| it.0 == kind)?;
        Some(Self { name: format!("{kind} {number}"), role, ..Self::default() })
    }

    /// Notes what an operator says of the vertex, and gives what the operator is for.
    pub(super) fn note(&mut self, operator: &str) -> Option<Purpose> {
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
