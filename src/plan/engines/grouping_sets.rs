//! Before grouping sets that would give very many rows, Hive shuffles their input by one key, so that each task finds
//! more repeats (`GroupingSetOptimizer`).

use std::cmp::Reverse;

use crate::base::Purpose;
use crate::plan::descriptors::{Select, unchanged};
use crate::plan::expr::Expr;
use crate::plan::operators::{Graph, Id, Kind, Method, Mode, Op, ReduceSink};
use crate::plan::pass::Given;

pub fn shuffle_first(graph: &mut Graph, Given { tuning, .. }: Given) {
    let keyed = |op: Op| Some((op.id, shuffle_key(op, tuning.least_grouping_set_rows)?));
    for (grouping, key) in graph.all().filter_map(keyed).collect::<Vec<(Id, Expr)>>() {
        let input = graph.get(grouping).parent();
        let (input, columns, stats) = (input.id, input.outputs(), input.stats.clone());
        let sink = graph.sink(input, ReduceSink::new(vec![key.clone()], vec![key], None, Purpose::GroupBy));
        let select = graph.then(sink, Kind::Select(Select::of(unchanged(&columns))));
        graph.move_child(grouping, input, select);
        // Hive counts the reducers from the input, and gives the new operators no statistics.
        graph.get_mut(sink).load.bytes = stats.map(|it| it.bytes);
    }
}

/// Of the columns that some set leaves out, the one with the most distinct values.
fn shuffle_key(op: Op, least_rows: i64) -> Option<Expr> {
    let (aggregate, Mode::Hash) = op.kind().aggregate()? else { return None };
    let ((_, sets), input) = (aggregate.sets.as_ref()?, op.parent().stats()?);
    if op.stats()?.rows < least_rows.max(input.rows) || !names_its_columns(op.parent()) || is_partitioned(op.parent()) {
        return None;
    }
    let left_out = aggregate.keys.iter().filter(|(column, _)| sets.iter().any(|set| !set.contains(column)));
    let counted = left_out.filter_map(|(_, key)| Some((key, input.column(key.column()?.key)?.distinct)));
    counted
        .filter(|(_, distinct)| *distinct > 0)
        .min_by_key(|(_, distinct)| Reverse(*distinct))
        .map(|(key, _)| key.clone())
}

/// Hive wants an operator that says where each of its columns comes from. A mere choice of a join's columns is none.
fn names_its_columns(op: Op) -> bool {
    match op.kind() {
        Kind::Select(select) => {
            let chooses = select.items.iter().all(|(_, expr)| expr.column().is_some());
            let is_absent = select.is_removed || chooses && matches!(op.parent().kind(), Kind::Join(_));
            !is_absent || names_its_columns(op.parent())
        }
        Kind::Join(join) => matches!(join.method, Method::MapJoin { .. }),
        Kind::GroupBy(_) => true,
        _ => false,
    }
}

/// Whether the rows come from a shuffle by some key. Hive does not look behind a union.
fn is_partitioned(mut op: Op) -> bool {
    loop {
        op = match (op.kind(), op.parents().len()) {
            (Kind::ReduceSink(sink), _) => return !sink.partition_by.is_empty(),
            (Kind::Join(join), _) => op.parent_at(join.method.big().unwrap_or(0)),
            (_, 1) => op.parent(),
            _ => return false,
        };
    }
}
