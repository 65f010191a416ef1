//! Joins that only test for a match (`HiveSemiJoinRule`, `HiveRemoveGBYSemiJoinRule`, `HiveAntiSemiJoinRule`).

use super::Tree;
use super::keys::nulls::never_null;
use super::{Join, Origin};
use super::{Node, Op};
use crate::base::Release;
use crate::hql::ast::JoinKind;
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::pass::Given;
use crate::settings::Tuning;

/// Older releases join with a subquery's distinct values, put that join in order with the others, and only then
/// look for a semi-join.
pub fn as_inner_joins(tree: &mut Tree, given: Given) {
    tree.root.each_up(&mut |node| as_inner_join(node, given.tuning.release));
}

fn as_inner_join(node: &mut Node, release: Release) {
    let Op::Join(join @ Join { kind: JoinKind::Semi, .. }) = &mut node.op else { return };
    let stays = match join.origin {
        Origin::Written => true,
        Origin::Subquery => release.starts_with_semi_joins(),
        Origin::CorrelatedSubquery => release.starts_correlated_semi_joins(),
    };
    if !stays {
        join.kind = JoinKind::Inner;
        let keys = node.inputs[1].outputs();
        if !is_distinct(&node.inputs[1]) {
            node.inputs[1].update(|right| right.grouped(&keys, Vec::new()));
        }
    }
}

/// Calcite's `RelBuilder` does not group such rows again.
fn is_distinct(node: &Node) -> bool {
    let source = node.chain().find(|it| !it.is_identity());
    source.is_some_and(|it| matches!(&it.op, Op::Aggregate(it) if it.calls.is_empty() && it.sets.is_none()))
}

/// A left join with a test that its right side is NULL, and no other use of that side.
pub fn find_anti_joins(Tree { root, .. }: &mut Tree, given: Given) {
    root.each_up(&mut |node| {
        let (Op::Select(_) | Op::Aggregate(_) | Op::Window(_), Some(Node { op: Op::Filter(condition), inputs, .. })) = (&node.op, node.inputs.first()) else { return };
        let Op::Join(Join { kind: JoinKind::Left, condition: on, .. }) = &inputs[0].op else { return };
        let right = inputs[0].inputs[1].outputs();
        let (tests, others): (Vec<Expr>, Vec<Expr>) = condition.clone().terms(Function::And).into_iter().partition(|term| term.uses_any(&right));
        let is_miss = |term: &Expr| matches!(term.call(), (Function::IsNull, [subject]) if subject.uses_only(&right) && subject.keeps_null(&right));
        let is_proof = |term: &Expr| {
            !given.tuning.release.wants_filled_column_for_anti_join()
                || term.columns().any(|it| on.rejects_null(std::slice::from_ref(it)) || is_filled(&inputs[0].inputs[1], it))
        };
        if *on == Expr::TRUE || !tests.iter().all(is_miss) || !tests.iter().any(is_proof) || uses_any(node, &right) {
            return;
        }
        node.inputs[0].update(|mut filter| {
            let mut anti = filter.inputs.remove(0);
            set_kind(&mut anti, JoinKind::Anti);
            anti.filtered(others)
        });
    });
}

/// Whether a declaration or a filter leaves the column no NULL.
fn is_filled(node: &Node, column: &Column) -> bool {
    let is_filtered = || match &node.op {
        Op::Filter(condition) => {
            condition.rejects_null(std::slice::from_ref(column)) || is_filled(node.input(), column)
        }
        Op::Select(select) => select.items.iter().any(|(it, expr)| {
            it == column && (expr.constant().is_some() || expr.column().is_some_and(|it| is_filled(node.input(), it)))
        }),
        _ => false,
    };
    never_null(node).contains(column) || is_filtered()
}

fn uses_any(node: &Node, columns: &[Column]) -> bool {
    node.op.expressions().into_iter().any(|expr| expr.uses_any(columns))
}

fn set_kind(node: &mut Node, kind: JoinKind) {
    if let Op::Join(join) = &mut node.op {
        join.kind = kind;
    }
}

/// A join on all the keys of a grouping whose columns nothing uses needs no grouping, or no join at all.
pub fn convert_all(tree: &mut Tree, given: Given) {
    tree.root.each_up(&mut |node| convert(node, given.tuning));
}

fn convert(node: &mut Node, tuning: &Tuning) {
    if matches!(&node.op, Op::Join(join) if join.kind.is_test())
        && tuning.release.simplifies_semi_joins()
        && is_grouped_by_keys(node, 1, true)
    {
        return ungroup(&mut node.inputs[1]);
    }
    // The rule looks for a projection, which an aggregate has below it if it computes anything.
    let computes = || node.op.expressions().iter().any(|expr| expr.column().is_none());
    let is_above = matches!(node.op, Op::Select(_) | Op::Window(_))
        || matches!(node.op, Op::Aggregate(_)) && (tuning.release.turns_semi_under_aggregates() || computes());
    let Some(joined @ Node { op: Op::Join(join), .. }) = node.inputs.first().filter(|_| is_above && tuning.semi_joins)
    else {
        return;
    };
    let sides = if tuning.release.turns_either_side_semi() { [1, 0].as_slice() } else { &[1] };
    let is_idle =
        |&&side: &&usize| !uses_any(node, &joined.inputs[side].outputs()) && is_grouped_by_keys(joined, side, false);
    let Some(&side) = sides.iter().find(is_idle).filter(|_| !join.kind.is_test()) else { return };
    let (kind, joined) = (if side == 1 { join.kind } else { join.kind.mirrored() }, &mut node.inputs[0]);
    if matches!(kind, JoinKind::Inner | JoinKind::Left) {
        joined.inputs.swap(side, 1);
    }
    match kind {
        JoinKind::Left => joined.bypass(),
        JoinKind::Inner => {
            set_kind(joined, JoinKind::Semi);
            ungroup(&mut joined.inputs[1]);
        }
        _ => {}
    }
}

fn is_grouped_by_keys(joined: &Node, side: usize, is_bare: bool) -> bool {
    let (Op::Join(join), input) = (&joined.op, &joined.inputs[side]) else { return false };
    let Op::Aggregate(aggregate) = &(if input.is_identity() { input.input() } else { input }).op else { return false };
    let (keys, others) = join.split(&joined.inputs[0].outputs());
    let grouped = &input.outputs()[..aggregate.keys.len()];
    others.is_empty()
        && aggregate.sets.is_none()
        && (aggregate.calls.is_empty() || !is_bare)
        && !keys.is_empty()
        && keys.iter().flatten().all(|key| key.column().is_some())
        && keys.iter().all(|pair| pair[side].column().is_some_and(|it| grouped.contains(it)))
        && grouped.iter().all(|column| keys.iter().any(|pair| pair[side].column() == Some(column)))
}

fn ungroup(node: &mut Node) {
    let names = node.outputs();
    if node.is_identity() {
        node.bypass();
    }
    let Op::Aggregate(aggregate) = &node.op else { return };
    let items = names.into_iter().zip(aggregate.keys.iter().map(|(_, key)| key.clone())).collect();
    node.update(|mut node| node.inputs.remove(0).select(items));
}
