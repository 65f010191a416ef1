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
    pub tables: Vec<TableName>,
    /// Their positions among the statement's reads.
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

impl JoinSummary {
    /// The last join first.
    pub fn all(graph: &Graph, selections: &[Selection], tuning: &Tuning) -> Vec<Self> {
        let summary = |op: Op| {
            let Kind::Join(join) = op.kind() else { return None };
            let inputs = op.parents().enumerate();
            Some(Self {
                id: op.id,
                method: join.method,
                is_outer: join.is_outer(),
                is_cross: join.is_cross(),
                inputs: inputs.map(|(at, input)| JoinInput::new(join, at, input, selections, tuning)).collect(),
                believed_rows: op.stats().map(|it| it.rows),
            })
        };
        graph.order().into_iter().rev().filter_map(|id| summary(graph.get(id))).collect()
    }
}

impl JoinInput {
    fn new(join: &Join, at: usize, input: Op, selections: &[Selection], tuning: &Tuning) -> Self {
        let scans: Vec<_> = input.scans().map(|(_, scan)| scan).collect();
        let partition_key = |column: &Column| {
            let owner = scans.iter().find(|scan| selections[scan.read].parts.len() > 1 && scan.has_key(column))?;
            Some((owner.table.name.clone(), column.name.to_string()))
        };
        let own_terms = join.terms.iter().filter(|term| !join.pads(at) && term.uses_only(&input.outputs()));
        let is_test = |term: &Expr| term.call().0 != Function::IsNotNull;
        let is_filter = |op: Op| matches!(op.kind(), Kind::Filter(all) if all.conjuncts().any(is_test));
        Self {
            shuffle: input.id,
            tables: scans.iter().map(|scan| scan.table.name.clone()).collect(),
            reads: scans.iter().map(|scan| scan.read).collect(),
            believed_rows: input.stats().map(|it| it.rows),
            weight: weight(input, selections, tuning),
            can_stream: !join.is_cross() && streamable(join, tuning).contains(&at),
            is_filtered: input.ancestors().any(is_filter),
            joined_partition_key: join.keys[at].iter().filter_map(Expr::column).find_map(partition_key),
            kept_partition_key: own_terms.flat_map(Expr::columns).find_map(partition_key),
        }
    }
}
