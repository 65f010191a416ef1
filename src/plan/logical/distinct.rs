//! COUNT(DISTINCT) as two groupings (`HiveExpandDistinctAggregatesRule`).

use super::Tree;
use super::{Node, Op};
use crate::base::Release;
use crate::catalog::DataType;
use crate::plan::descriptors::{Aggregate, unchanged};
use crate::plan::expr::{AggregateCall, Column, Columns, Expr, Function, Udaf, Value};
use crate::plan::pass::Given;

pub fn expand_all(Tree { root, columns, .. }: &mut Tree, given: Given) {
    root.each_up(&mut |node| expand(node, columns, given.tuning.release));
}

fn expand(node: &mut Node, columns: &mut Columns, release: Release) {
    let Op::Aggregate(outer @ Aggregate { sets: None, .. }) = &mut node.op else { return };
    let counts = outer.calls.iter().filter(|(_, call)| call.distinct && call.function == Udaf::Count).count();
    if counts == 0 || outer.calls.iter().any(|(_, call)| !call.distinct) {
        return;
    }
    let first_args = &outer.calls[0].1.args;
    let as_sets =
        counts > 1 && counts == outer.calls.len() && (outer.keys.is_empty() || release.expands_grouped_distincts());
    let on_partition_key =
        first_args.iter().flat_map(Expr::columns).any(|column| is_partition_key(column, &node.inputs[0]));
    if !as_sets && (outer.calls.iter().any(|(_, call)| call.args != *first_args) || on_partition_key) {
        return;
    }

    // The inner grouping has the keys and every argument as its keys.
    let group_keys: Vec<Column> = outer.keys.iter().map(|(column, _)| column.clone()).collect();
    let mut inner =
        Aggregate { keys: std::mem::replace(&mut outer.keys, unchanged(&group_keys)), ..Aggregate::default() };
    for (_, call) in &mut outer.calls {
        call.distinct = false;
        for arg in &mut call.args {
            if !inner.keys.iter().any(|(_, key)| key == arg) {
                inner.keys.push(columns.define(arg.clone()));
            }
            arg.replace(&|arg| inner.keys.iter().find(|(_, key)| key == arg).map(|(column, _)| column.into()));
        }
    }
    if !as_sets {
        return node.inputs[0].update(|input| input.then(Op::Aggregate(inner)));
    }

    // Each count has a grouping set, and counts the rows of that set.
    let id = columns.add("grouping__id", if release.has_wide_grouping_id() { DataType::BigInt } else { DataType::Int });
    let (mut sets, mut marks) = (Vec::new(), unchanged(&group_keys));
    for (number, (_, call)) in outer.calls.iter_mut().enumerate() {
        sets.push(group_keys.iter().chain(call.args.iter().flat_map(Expr::columns)).cloned().collect());
        let mut tests = vec![Expr::test(Function::Equal, vec![(&id).into(), Expr::int(number as i64)])];
        tests.extend(call.args.iter().map(|arg| Expr::test(Function::IsNotNull, vec![arg.clone()])));
        let branches =
            vec![Expr::joined(Function::And, tests), Expr::int(1), Expr::Constant(Value::Null, DataType::Int)];
        marks.push(columns.define(Expr::Call(Function::If, branches, DataType::Int)));
        *call = AggregateCall::new(Udaf::Count, vec![(&marks[marks.len() - 1].0).into()]);
    }
    inner.sets = Some((id, sets));
    node.inputs[0].update(|input| input.then(Op::Aggregate(inner)).select(marks));
}

/// Hive leaves these alone, since it may answer from the partition names.
fn is_partition_key(column: &Column, input: &Node) -> bool {
    if let Op::Scan(scan) = &input.op {
        return scan.columns.contains(column) && scan.has_key(column);
    }
    let origin = input.op.definition_of(column).cloned().unwrap_or_else(|| column.into());
    origin.columns().any(|column| input.inputs.iter().any(|input| is_partition_key(column, input)))
}
