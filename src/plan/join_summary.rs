//! What advice needs to know of each join in a finished plan.

use super::expr::{Column, Expr};
use super::node::{Joined, Method, Node, Op};
use super::physical::{streamable, weight};
use crate::catalog::{Selection, TableName};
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
    /// The id of the operator that sends it.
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
    pub fn all(root: &Node, selections: &[Selection], tuning: &Tuning) -> Vec<Self> {
        let summary = |node: &Node| {
            let Op::Joined(joined) = &node.op else { return None };
            let inputs = node.inputs.iter().enumerate();
            Some(Self {
                id: node.id,
                method: joined.method,
                is_outer: joined.is_outer(),
                is_cross: node.inputs.iter().all(|it| matches!(&it.op, Op::Shuffle(it) if it.keys.is_empty())),
                inputs: inputs.map(|(at, input)| JoinInput::new(joined, at, input, selections, tuning)).collect(),
                believed_rows: node.stats.as_ref().map(|it| it.rows),
            })
        };
        root.walk().filter_map(summary).collect()
    }
}

impl JoinInput {
    fn new(joined: &Joined, at: usize, input: &Node, selections: &[Selection], tuning: &Tuning) -> Self {
        let keys = if let Op::Shuffle(shuffle) = &input.op { shuffle.keys.as_slice() } else { &[] };
        let outputs = input.outputs();
        let partition_key = |column: &Column| {
            let scans = input.scans().map(|(_, scan)| scan).filter(|scan| selections[scan.read].parts.len() > 1);
            let mut owners = scans.filter(|scan| scan.table.partition_keys.iter().any(|key| *key.name == *column.name));
            owners.next().map(|scan| (scan.table.name.clone(), column.name.to_string()))
        };
        let own_terms = joined.terms.iter().filter(|term| term.uses_only(&outputs) && !joined.pads(at));
        let is_test = |term: &Expr| term.call().0 != "isnotnull";
        Self {
            shuffle: input.id,
            tables: input.scans().map(|(_, scan)| scan.table.name.clone()).collect(),
            reads: input.scans().map(|(_, scan)| scan.read).collect(),
            believed_rows: input.stats.as_ref().map(|it| it.rows),
            weight: weight(input, selections, tuning),
            can_stream: !keys.is_empty() && streamable(joined, tuning).contains(&at),
            is_filtered: input
                .walk()
                .any(|it| matches!(&it.op, Op::Filter(all) if all.clone().terms("and").iter().any(is_test))),
            joined_partition_key: keys.iter().filter_map(Expr::column).find_map(partition_key),
            kept_partition_key: own_terms.flat_map(Expr::columns).find_map(partition_key),
        }
    }
}
