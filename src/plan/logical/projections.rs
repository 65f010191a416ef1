//! The projections around a join (`HiveProjectJoinTransposeRule`, `HiveJoinProjectTransposeRule`).

use super::Tree;
use super::merge::merge_selects;
use super::{Node, Op, Side};
use crate::plan::conditions::inlining::fixed_by;
use crate::plan::descriptors::unchanged;
use crate::plan::expr::{Column, Columns, Expr, Function};
use crate::plan::pass::Given;

/// Computes below a join what needs just one of its tables, where a projection reads the join.
pub fn push_below_joins(tree: &mut Tree, _: Given) {
    push_expressions(&mut tree.root, &mut tree.columns, false);
}

/// The rule leaves a join of two subqueries alone.
fn is_between_projections(joined: &Node) -> bool {
    joined.inputs.iter().all(|input| {
        // Calcite has dropped those that only rename what a grouping or a union gives.
        let is_passed = |node: &&Node| match &node.op {
            Op::Select(select) => {
                let may_be_constant = matches!(node.input().op, Op::Union(_));
                select.items.iter().all(|(_, it)| !it.is_function() && (may_be_constant || it.constant().is_none()))
            }
            op => matches!(op, Op::Filter(_)),
        };
        let source = input.chain().find(|it| !is_passed(it));
        matches!(input.op, Op::Select(_)) && !source.is_some_and(|it| matches!(it.op, Op::Aggregate(_) | Op::Union(_)))
    })
}

fn push_expressions(node: &mut Node, columns: &mut Columns, is_sorted: bool) {
    let (keeps_all, is_window) = (keeps_every_column(node, is_sorted), matches!(node.op, Op::Window(_)));
    if let (Op::Select(_) | Op::Aggregate(_) | Op::Window(_), [joined @ Node { op: Op::Join(_), .. }]) =
        (&node.op, node.inputs.as_mut_slice())
        && is_open(joined)
    {
        let mut added = Vec::new();
        for expr in node.op.expressions_mut().into_iter().filter(|_| !is_window) {
            push(expr, joined, &mut added, columns);
        }
        push_from_condition(joined, &mut added, columns);
        let is_shown = |column: &Column| node.op.expressions().iter().any(|it| it.column() == Some(column));
        let keeps_all = keeps_all || joined.outputs().iter().all(|it| it.is_virtual || is_shown(it));
        push_from_earlier_conditions(joined, &mut added, columns, keeps_all);
        define(joined, &added);
    }
    let is_sort = node.op.sorts();
    node.inputs.iter_mut().for_each(|input| push_expressions(input, columns, is_sort));
}

/// Until it is trimmed, a projection with windows or before a sort passes on all of its input
/// (`CalcitePlanner.genSelectLogicalPlan`).
pub fn keeps_every_column(node: &Node, is_sorted: bool) -> bool {
    matches!(node.op, Op::Window(_)) || is_sorted && matches!(node.op, Op::Select(_))
}

/// Whether a projection of every column has gone below this join: with an expression, or without a constant.
pub fn has_split_projection(joined: &Node) -> bool {
    computes(joined) || is_open(joined) && has_fixed_column(joined)
}

/// Whether a table of these joins has a projection that computes something.
pub fn computes(node: &Node) -> bool {
    match &node.op {
        Op::Join(_) => node.inputs.iter().any(computes),
        Op::Select(select) => select.items.iter().any(|(_, it)| it.is_function()),
        _ => false,
    }
}

/// A projection has the constant in place of such a column (`HiveReduceExpressionsRule`).
fn has_fixed_column(node: &Node) -> bool {
    match &node.op {
        Op::Join(join) => (0..2).any(|side| !join.kind.pads(side) && has_fixed_column(&node.inputs[side])),
        Op::Filter(condition) => !fixed_by(condition, true).is_empty(),
        _ => false,
    }
}

pub fn is_open(node: &Node) -> bool {
    matches!(&node.op, Op::Join(join) if !join.kind.is_test()) && !is_between_projections(node)
}

fn push_from_condition(joined: &mut Node, added: &mut Vec<(Column, Expr)>, columns: &mut Columns) {
    let mut condition = joined.op.expressions()[0].clone();
    push(&mut condition, joined, added, columns);
    *joined.op.expressions_mut()[0] = condition;
}

/// With nothing to compute or to drop, the rule puts no projection above the earlier joins.
fn push_from_earlier_conditions(
    joined: &mut Node,
    added: &mut Vec<(Column, Expr)>,
    columns: &mut Columns,
    keeps_all: bool,
) {
    if keeps_all && !has_fixed_column(joined) && !added.iter().any(|(_, expr)| expr.uses_only(&joined.outputs())) {
        return;
    }
    for input in joined.inputs.iter_mut().filter(|it| is_open(it)) {
        push_from_condition(input, added, columns);
        push_from_earlier_conditions(input, added, columns, keeps_all);
    }
}

fn push(expr: &mut Expr, joined: &Node, added: &mut Vec<(Column, Expr)>, columns: &mut Columns) {
    if ![Function::NotACall, Function::VarianceTerm].contains(&expr.call().0)
        && expr.columns().next().is_some()
        && expr.is_deterministic()
        && has_one_source(expr, joined)
    {
        if added.iter().all(|(_, other)| other != expr) {
            added.push(columns.define(expr.clone()));
        }
        expr.replace(&|part| added.iter().find(|(_, other)| other == part).map(|(column, _)| column.into()));
    } else if let Expr::Call(_, args, _) = expr {
        args.iter_mut().for_each(|arg| push(arg, joined, added, columns));
    }
}

/// Whether one input of the joins has all its columns, and no outer join on the way changes its value.
fn has_one_source(expr: &Expr, node: &Node) -> bool {
    let Op::Join(join) = &node.op else { return true };
    node.inputs.iter().zip(Side::both(&node.inputs[1])).enumerate().any(|(side, (input, outputs))| {
        let is_below =
            |input: &Node| matches!(&input.op, Op::Join(it) if it.kind.is_test()) || has_one_source(expr, input);
        is_open(node)
            && expr.uses_only(&outputs)
            && (!join.kind.pads(side) || expr.keeps_null(&outputs))
            && is_below(input)
    })
}

/// Adds each definition to the input that has its columns.
fn define(node: &mut Node, added: &[(Column, Expr)]) {
    if matches!(&node.op, Op::Join(join) if !join.kind.is_test()) {
        return node.inputs.iter_mut().for_each(|input| define(input, added));
    }
    let outputs = node.outputs();
    let own: Vec<_> = added.iter().filter(|(_, expr)| expr.uses_only(&outputs)).cloned().collect();
    if !own.is_empty() {
        node.update(|node| node.select([unchanged(&outputs), own].concat()));
    }
}

/// Moves a projection that stands between two joins above them, so that they can be put in order together.
pub fn lift_above_joins(tree: &mut Tree, _: Given) {
    tree.root.each_up(&mut |node| {
        merge_selects(node);
        lift(node);
    });
}

fn lift(node: &mut Node) {
    let Op::Join(join) = &node.op else { return };
    let kind = join.kind;
    if kind.is_test() || !(0..2).any(|side| can_be_lifted(&node.inputs[side], kind.pads(side))) {
        return;
    }
    let mut items = Vec::new();
    for (side, input) in node.inputs.iter_mut().enumerate() {
        match &input.op {
            Op::Select(select) if can_be_lifted(input, kind.pads(side)) => {
                node.op.expressions_mut()[0].inline(&select.items);
                items.extend(select.items.iter().cloned());
                input.bypass();
            }
            _ => items.extend(unchanged(&input.outputs())),
        }
    }
    node.update(|node| node.select(items));
}

fn can_be_lifted(node: &Node, is_padded: bool) -> bool {
    // Above an outer join, it must still be NULL in the rows that are padded.
    let stays_null = |expr: &Expr| expr.keeps_null(&expr.columns().cloned().collect::<Vec<_>>());
    let may_move = |expr: &Expr| expr.is_deterministic() && (!is_padded || stays_null(expr));
    let (Op::Select(select), [Node { op: Op::Join(below), .. }]) = (&node.op, &node.inputs[..]) else { return false };
    !below.kind.is_test() && select.items.iter().all(|(_, it)| may_move(it))
}
