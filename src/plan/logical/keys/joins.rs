//! Joins that only look up the parent of each row (`HiveJoinConstraintsRule`, `HiveJoinSwapConstraintsRule`).

use super::are_unique;
use super::nulls::never_null;
use super::references::only_looks_up;
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::unchanged;
use crate::plan::expr::{Column, Expr};
use crate::plan::logical::projections::keeps_every_column;
use crate::plan::logical::{Node, Op, Tree};
use crate::plan::pass::Given;

/// Drops such a join if nothing of the parent is used. Otherwise it need not be an outer join.
pub fn drop_lookups(tree: &mut Tree, _: Given) {
    if tree.root.scans().any(|scan| !scan.keys.foreign.is_empty()) {
        visit(&mut tree.root, None, false);
    }
}

/// `used` are the columns that a projection right above reads. Calcite puts one above each join that is below another.
fn visit(node: &mut Node, used: Option<Vec<Column>>, is_sorted: bool) {
    if keeps_every_column(node, is_sorted) {
        return visit_whole(&mut node.inputs[0]);
    }
    let own = || node.op.expressions().into_iter().flat_map(Expr::columns).cloned();
    let below: Option<Vec<Column>> = match &node.op {
        Op::Select(_) | Op::Aggregate(_) => Some(own().collect()),
        Op::Join(join) if join.kind.is_test() => None,
        Op::Join(_) => used.as_ref().map(|used| used.iter().cloned().chain(own()).collect()),
        _ => None,
    };
    if used.is_some_and(|used| simplify(node, &used)) {
        return visit(node, below, false);
    }
    let is_sort = node.op.sorts();
    node.inputs.iter_mut().for_each(|input| visit(input, below.clone(), is_sort));
}

/// Under a projection of every column, only the joins that an expression has moved through have more projections.
fn visit_whole(node: &mut Node) {
    simplify(node, &node.outputs());
    match matches!(node.op, Op::Join(_)) && computes(node) {
        true => node.inputs.iter_mut().for_each(visit_whole),
        false => visit(node, None, false),
    }
}

fn computes(node: &Node) -> bool {
    match &node.op {
        Op::Join(_) => node.inputs.iter().any(computes),
        Op::Select(select) => select.items.iter().any(|(_, it)| it.is_function() && it.same_column().is_none()),
        _ => false,
    }
}

/// True if the join is gone.
fn simplify(node: &mut Node, used: &[Column]) -> bool {
    let Op::Join(join) = &node.op else { return false };
    let sides = [0, 1].map(|side| node.inputs[side].outputs());
    let pairs = join.split(&sides[0]).0;
    let plain: Vec<[&Column; 2]> = pairs.iter().filter_map(|[a, b]| Some([a.column()?, b.column()?])).collect();
    let used_of = |side: usize| used.iter().filter(|it| sides[side].contains(it)).collect::<Vec<_>>();
    let is_only_keys = |side: usize| used_of(side).iter().all(|it| plain.iter().any(|pair| pair[side] == *it));
    let kept = match (join.kind, [0, 1].map(|side| !used_of(side).is_empty())) {
        (JoinKind::Anti | JoinKind::Full, _) => return false,
        (JoinKind::Left, [_, false]) | (JoinKind::Inner | JoinKind::Semi, [_, false]) => 0,
        (JoinKind::Right | JoinKind::Inner, [false, true]) => 1,
        (JoinKind::Inner, _) if let Some(side) = [1, 0].into_iter().find(|&side| is_only_keys(side)) => 1 - side,
        (kind, _) => {
            let is_lookup = (0..2).any(|side| kind.pads(1 - side) && only_looks_up(node, side));
            if let (Op::Join(join), true) = (&mut node.op, is_lookup) {
                join.kind = JoinKind::Inner;
                return simplify(node, used);
            }
            return false;
        }
    };
    // Hive also drops a child that has at most one row for each parent, as if every parent had one.
    let is_lone_child = || {
        let (child, keys) = (&node.inputs[1 - kept], Vec::from_iter(plain.iter().map(|it| it[1 - kept].clone())));
        let known = never_null(child);
        only_looks_up(node, 1 - kept) && keys.iter().all(|it| known.contains(it)) && are_unique(child, &keys, false)
    };
    if !(only_looks_up(node, kept) || join.kind == JoinKind::Inner && is_lone_child()) {
        return false;
    }
    let known = never_null(node);
    let stand_in = |pair: &[&Column; 2]| match Expr::from(pair[kept]) {
        key if known.contains(pair[0]) == known.contains(pair[1]) => key,
        key => key.with_other_nullability(),
    };
    let mut stand_ins: Vec<(Column, Expr)> = plain.iter().map(|it| (it[1 - kept].clone(), stand_in(it))).collect();
    stand_ins.retain(|(column, _)| used.contains(column));
    *node = node.inputs.swap_remove(kept);
    if !stand_ins.is_empty() {
        let items = unchanged(&sides[kept]).into_iter().filter(|(it, _)| used.contains(it)).chain(stand_ins).collect();
        node.update(|node| node.select(items));
    }
    true
}

/// Moves such a join after the joins that may drop rows.
pub fn defer_lookups(tree: &mut Tree, _: Given) {
    tree.root.each_up(&mut defer);
}

fn defer(node: &mut Node) {
    let (Op::Join(top), Some(below @ Node { op: Op::Join(bottom), .. })) = (&node.op, node.inputs.first()) else {
        return;
    };
    let is_movable = !top.kind.pads(0) && !bottom.kind.pads(0) && !bottom.kind.is_test();
    if is_movable
        && only_looks_up(below, 0)
        && !only_looks_up(node, 0)
        && !top.condition.uses_any(&below.inputs[1].outputs())
    {
        let Node { op, inputs } = node;
        let [below, other] = &mut inputs[..] else { return };
        std::mem::swap(op, &mut below.op);
        std::mem::swap(other, &mut below.inputs[1]);
        defer(below);
    }
}
