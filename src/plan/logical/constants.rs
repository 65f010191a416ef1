//! After `WHERE c = 5`, Calcite puts 5 in place of `c` (`HiveReduceExpressionsRule`, and the rules that pull constants
//! up). That changes widths, distinct counts and grouping keys.

use super::{Node, Op, Tree};
use crate::base::Release;
use crate::plan::conditions::inlining::{Constants, constant_items, fill_in, fixed_by};
use crate::plan::conditions::simplify::{simplify, with_alternatives_decided};
use crate::plan::descriptors::{Aggregate, Union, defined, unchanged};
use crate::plan::expr::Function::{Equal, IsNull};
use crate::plan::expr::{Column, Expr, Value};
use crate::plan::optimizer::Optimizer;
use crate::plan::pass::Given;

pub fn reduce(tree: &mut Tree, given: Given) {
    propagate(&mut tree.root, given.optimizer);
}

/// Gives the output columns that are known to be constant.
fn propagate(node: &mut Node, optimizer: Optimizer) -> Constants {
    let was_sorted = matches!(node.inputs.first(), Some(Node { op: Op::Sort(_), .. }));
    let each: Vec<Constants> = node.inputs.iter_mut().map(|input| propagate(input, optimizer)).collect();
    let mut known = if matches!(node.op, Op::Union(_)) { Vec::new() } else { each.concat() };
    if !known.is_empty() && !matches!(&node.op, Op::Aggregate(Aggregate { sets: Some(_), .. }) | Op::Write(_)) {
        fill_in(node.op.expressions_mut(), &known);
    }
    match &mut node.op {
        Op::Filter(condition) => {
            *condition = simplify(with_alternatives_decided(condition, optimizer.tuning.release), optimizer);
            let (fixed, is_idle) = (fixed_by(condition, true), *condition == Expr::TRUE);
            known.extend(fixed.into_iter().filter(|it| !is_withheld(node, it, optimizer.tuning.release)));
            if is_idle {
                node.bypass();
            }
            known
        }
        Op::Select(select) => constant_items(&select.items),
        Op::Aggregate(aggregate @ Aggregate { sets: None, .. }) => {
            let known = constant_items(&aggregate.keys);
            drop_constant_keys(node, &known);
            known
        }
        Op::Sort(sort) => {
            sort.keys.retain(|key| key.constant().is_none());
            if sort.keys.is_empty() && sort.distribute_by.is_empty() && optimizer.tuning.release.drops_constant_sorts()
            {
                node.bypass();
            } else if !known.is_empty() && optimizer.tuning.release.drops_constant_sorts() {
                // Calcite adds the constants after the sort, so that they are not shuffled.
                select_constants(node, unchanged(&node.outputs()), &known);
            }
            known
        }
        Op::Join(join) => {
            join.condition = simplify(join.condition.clone(), optimizer);
            (0..).zip(each).filter(|(side, _)| join.kind.preserves(*side)).flat_map(|(_, known)| known).collect()
        }
        Op::Union(union) if union.outputs.len() > 1 => {
            let (known, items) = (shared_constants(union, &each), unchanged(&union.outputs));
            if !known.is_empty() {
                let spared = (known.len() == items.len()).then_some(&items[0].0);
                union.retain(|column| Some(column) == spared || defined(&known).all(|it| it != column));
                select_constants(node, items, &known);
            }
            known
        }
        Op::Limit(_) if was_sorted && matches!(node.inputs[0].op, Op::Select(_)) => {
            // To Calcite, a sort and its limit are one operator.
            std::mem::swap(&mut node.op, &mut node.inputs[0].op);
            known
        }
        Op::Limit(_) | Op::Window(_) | Op::Write(_) => known,
        _ => Vec::new(),
    }
}

/// Calcite takes no column for a constant of which it knows more than an equality (`RexUtil.predicateConstants`).
fn is_withheld(filter: &Node, (column, value): &(Column, Expr), release: Release) -> bool {
    // From 4.0 the equality has absorbed the other tests of its own filter by then.
    let tested = if release.normalizes_predicates() { filter.input() } else { filter };
    match value.constant() {
        Some(Value::Null) => filter.op.expressions()[0].conjuncts().any(|it| *it == Expr::from(column).not_null()),
        _ => release.merges_ranges() && has_other_test(tested, column),
    }
}

fn has_other_test(node: &Node, column: &Column) -> bool {
    let is_other = |term: &Expr| !matches!(term.call().0, Equal | IsNull) && term.columns().any(|it| it == column);
    match &node.op {
        Op::Filter(condition) => condition.conjuncts().any(is_other) || has_other_test(node.input(), column),
        Op::Select(_) | Op::Aggregate(_) => {
            let source = node.op.definition_of(column).and_then(Expr::column);
            source.is_some_and(|it| has_other_test(node.input(), it))
        }
        Op::Window(_) | Op::Sort(_) | Op::Limit(_) => has_other_test(node.input(), column),
        Op::Join(join) => (0..2).any(|side| join.kind.preserves(side) && has_other_test(&node.inputs[side], column)),
        _ => false,
    }
}

/// The outputs that have the same value in every input.
fn shared_constants(union: &Union, each: &[Constants]) -> Constants {
    let shared = |(at, output): (usize, &Column)| {
        let mut values = union
            .sides
            .iter()
            .zip(each)
            .map(|(side, known)| known.iter().find(|(it, _)| *it == side[at]).map(|it| &it.1));
        let first = values.next()??;
        values.all(|value| value == Some(first)).then(|| (output.clone(), first.clone()))
    };
    union.outputs.iter().enumerate().filter_map(shared).collect()
}

/// One key stays even if all are constant, since no key at all would give a row for an empty input.
fn drop_constant_keys(node: &mut Node, constants: &Constants) {
    let items = unchanged(&node.outputs());
    let Op::Aggregate(aggregate) = &mut node.op else { return };
    if constants.is_empty() || aggregate.keys.len() == 1 {
        return;
    }
    let first = aggregate.keys.first().cloned();
    aggregate.keys.retain(|(_, key)| key.constant().is_none());
    if aggregate.keys.is_empty() {
        aggregate.keys.extend(first);
    }
    select_constants(node, items, constants);
}

fn select_constants(node: &mut Node, mut items: Constants, constants: &Constants) {
    items.iter_mut().for_each(|(_, expr)| expr.inline(constants));
    node.update(|node| node.select(items));
}
