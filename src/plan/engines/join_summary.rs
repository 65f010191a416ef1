//! What advice needs to know of each join in a finished plan.

use super::map_join::{streamable, weight};
use crate::catalog::{Selection, TableName};
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::operators::{Graph, Join, Kind, Method, Op};
use crate::settings::Tuning;

#[derive(Clone, Debug)]
pub struct JoinSummary {
    /// The id of the operator.
    pub id: usize,
    pub method: Method,
    pub is_outer: bool,
    /// Whether it has no equality to join on.
    pub is_cross: bool,
    pub inputs: Vec<JoinInput>,
    pub believed_rows: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct JoinInput {
    /// The id of its last operator, which is a sink unless it is streamed.
    pub shuffle: usize,
    /// The positions of its scans among the statement's reads.
    pub reads: Vec<usize>,
    pub believed_rows: Option<i64>,
    /// What Hive holds against the map-join threshold.
    pub weight: Option<i64>,
    pub can_stream: bool,
    pub is_filtered: bool,
    /// A partition key that it is joined on, of a table that has several partitions selected.
    pub joined_partition_key: Option<(TableName, String)>,
    /// A partition key that the ON clause tests although the join keeps every row of this input.
    pub kept_partition_key: Option<(TableName, String)>,
}

/// What an operator and all that feed it have done.
#[derive(Clone, Default)]
struct Upstream {
    reads: Vec<usize>,
    is_filtered: bool,
}

impl Upstream {
    fn of(op: Op, parents: impl Iterator<Item = Upstream>) -> Self {
        let merge = |mut all: Self, next: Self| {
            all.reads.extend(next.reads);
            Self { is_filtered: all.is_filtered || next.is_filtered, ..all }
        };
        let mut all = parents.reduce(merge).unwrap_or_default();
        all.reads.extend(op.scan().map(|scan| scan.read));
        let is_test = |term: &Expr| term.call().0 != Function::IsNotNull;
        all.is_filtered = all.is_filtered || matches!(op.kind(), Kind::Filter(it) if it.conjuncts().any(is_test));
        all
    }
}

impl JoinSummary {
    /// The last join first.
    pub fn all(graph: &Graph, selections: &[Selection], tuning: &Tuning) -> Vec<Self> {
        let mut joins = Vec::new();
        if !graph.all().any(|op| matches!(op.kind(), Kind::Join(_))) {
            return joins;
        }
        let mut after = vec![Upstream::default(); graph.size()];
        for op in graph.order().into_iter().map(|id| graph.get(id)) {
            if let Kind::Join(join) = op.kind() {
                let input =
                    |(at, input): (usize, Op)| JoinInput::new(join, at, input, &after[input.id], selections, tuning);
                joins.push(Self {
                    id: op.id,
                    method: join.method,
                    is_outer: join.is_outer(),
                    is_cross: join.is_cross(),
                    inputs: op.parents().enumerate().map(input).collect(),
                    believed_rows: op.stats().map(|it| it.rows),
                });
            }
            let take = |it: Op| if it.branches() { after[it.id].clone() } else { std::mem::take(&mut after[it.id]) };
            after[op.id] = Upstream::of(op, op.parents().map(take));
        }
        joins.reverse();
        joins
    }
}

impl JoinInput {
    fn new(join: &Join, at: usize, input: Op, upstream: &Upstream, selections: &[Selection], tuning: &Tuning) -> Self {
        let partition_key = |column: &Column| {
            let has_key = |it: &&Selection| {
                it.parts.len() > 1 && it.table.partition_keys.iter().any(|key| *key.name == *column.name)
            };
            let owner = upstream.reads.iter().map(|&read| &selections[read]).find(has_key)?;
            Some((owner.table.name.clone(), column.name.to_string()))
        };
        let own_terms = join.terms.iter().filter(|term| !join.pads(at) && term.uses_only(&input.outputs()));
        Self {
            shuffle: input.id,
            believed_rows: input.stats().map(|it| it.rows),
            weight: weight(input, selections, tuning),
            can_stream: !join.is_cross() && streamable(join, tuning).contains(&at),
            is_filtered: upstream.is_filtered,
            reads: upstream.reads.clone(),
            joined_partition_key: join.keys[at].iter().filter_map(Expr::column).find_map(partition_key),
            kept_partition_key: own_terms.flat_map(Expr::columns).find_map(partition_key),
        }
    }
}
