//! A grouping by the unique key of a join is done before the join, and not after (`HiveAggregateJoinTransposeRule`).

use super::are_unique;
use super::groupings::plain_keys;
use super::uniqueness::{among, sources, unique_keys};
use crate::base::Release;
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::{Aggregate, unchanged};
use crate::plan::expr::{AggregateCall, Column, Columns, Expr, Function, Udaf};
use crate::plan::logical::{Join, Node, Op, Tree};
use crate::plan::pass::Given;

pub fn group_before_joins(Tree { root, columns, .. }: &mut Tree, given: Given) {
    root.each_up(&mut |node| {
        if let Some(new) = transposed(node, columns, given.tuning.release) {
            *node = new;
        }
    });
}

fn transposed(node: &Node, columns: &mut Columns, release: Release) -> Option<Node> {
    let Op::Aggregate(aggregate @ Aggregate { sets: None, .. }) = &node.op else { return None };
    let joined @ Node { op: Op::Join(join @ Join { kind: JoinKind::Inner, .. }), .. } = node.input() else {
        return None;
    };
    let (pairs, others) = join.split(&joined.inputs[0].outputs());
    let is_plain = aggregate.expressions().chain(pairs.iter().flatten()).all(|it| it.column().is_some());
    let can_be_split = |call: &AggregateCall| {
        !call.distinct && matches!(call.function, Udaf::Count | Udaf::Sum | Udaf::Min | Udaf::Max)
    };
    let mut keys = plain_keys(aggregate);
    let is_grouped = |pair: &[Expr; 2]| pair.iter().any(|it| it.uses_only(&keys));
    let is_simple = is_plain && others.is_empty() && aggregate.calls.iter().all(|(_, call)| can_be_split(call));
    if !(is_simple && pairs.iter().all(is_grouped) && has_unique_key(joined, &keys, release)) {
        return None;
    }
    keys.extend(pairs.iter().flatten().flat_map(Expr::columns).cloned());

    let mut parts: Vec<Vec<Expr>> = vec![Vec::new(); aggregate.calls.len()];
    let mut sides = Vec::new();
    for input in &joined.inputs {
        let own = among(&input.outputs(), &keys);
        sides.push(match are_unique(input, &own, true) {
            true => input.clone().select(unchanged(&own)),
            false => input.clone().grouped(&own, subtotals(aggregate, &input.outputs(), &mut parts, columns)),
        });
    }
    let total = |((column, _), parts): (&(Column, AggregateCall), Vec<Expr>)| {
        let product = parts.into_iter().reduce(|a, b| Expr::Call(Function::Times, vec![a, b], column.ty.clone()));
        Some((column.clone(), product?.cast(column.ty.clone())))
    };
    let totals: Vec<_> = aggregate.calls.iter().zip(parts).map(total).collect::<Option<_>>()?;
    let is_moved = sides.iter().any(|side| matches!(side.op, Op::Aggregate(_)));
    is_moved.then(|| Node::new(joined.op.clone(), sides).select([aggregate.keys.clone(), totals].concat()))
}

/// The aggregates of a side that has these outputs. `parts` gets what each call is the product of.
fn subtotals(
    aggregate: &Aggregate,
    outputs: &[Column],
    parts: &mut [Vec<Expr>],
    columns: &mut Columns,
) -> Vec<(Column, AggregateCall)> {
    let mut calls: Vec<(Column, AggregateCall)> = Vec::new();
    for ((_, call), parts) in aggregate.calls.iter().zip(parts) {
        let own = match call.function {
            _ if call.args.iter().all(|arg| arg.uses_only(outputs)) => call.clone(),
            Udaf::Count | Udaf::Sum => AggregateCall::new(Udaf::Count, Vec::new()),
            _ => continue,
        };
        if calls.iter().all(|(_, it)| *it != own) {
            calls.push(columns.call(own.function, own.args.clone()));
        }
        parts.extend(calls.iter().find(|(_, it)| *it == own).map(|(column, _)| column.into()));
    }
    calls
}

/// Whether the columns hold a unique key of the node, or of one side of a join that compares them.
fn has_unique_key(node: &Node, columns: &[Column], release: Release) -> bool {
    let is_held = |key: &Vec<Column>| key.iter().all(|it| columns.contains(it));
    match &node.op {
        _ if columns.is_empty() => false,
        _ if unique_keys(node, release).iter().any(is_held) => true,
        Op::Join(join) if join.split(&node.inputs[0].outputs()).1.is_empty() => {
            let compared = among(columns, &join.condition.columns().cloned().collect::<Vec<_>>());
            node.inputs.iter().any(|input| has_unique_key(input, &among(&compared, &input.outputs()), release))
        }
        Op::Select(select) => has_unique_key(node.input(), &sources(&select.items, columns), release),
        _ => false,
    }
}
