//! Joins that only look up the parent of each row (`HiveJoinConstraintsRule`, `HiveJoinSwapConstraintsRule`).

use super::are_unique;
use super::nulls::never_null;
use super::references::only_looks_up;
use super::uniqueness::among;
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::unchanged;
use crate::plan::expr::{Column, Expr};
use crate::plan::logical::projections::{
    computes, has_split_projection, is_open, keeps_every_column, lift_above_joins,
};
use crate::plan::logical::{Node, Op, Tree};
use crate::plan::pass::Given;

/// Drops such a join if nothing of the parent is used. Otherwise it need not be an outer join.
pub fn drop_lookups(tree: &mut Tree, _: Given) {
    if tree.root.scans().any(|scan| !scan.keys.foreign.is_empty()) {
        visit(&mut tree.root, false);
    }
}

/// The rule needs a projection right above the join. Each operator that stands for one starts a search.
fn visit(node: &mut Node, is_sorted: bool) {
    let used = match (&node.op, node.inputs.as_slice()) {
        (_, [joined @ Node { op: Op::Join(_), .. }]) if keeps_every_column(node, is_sorted) => Some(joined.outputs()),
        (Op::Select(_) | Op::Aggregate(_), [Node { op: Op::Join(_), .. }]) => Some(read_by(node)),
        _ => None,
    };
    match used {
        Some(used) => _ = visit_join(&mut node.inputs[0], &used, true),
        None => visit_inputs(node),
    }
}

fn visit_inputs(node: &mut Node) {
    let is_sort = node.op.sorts();
    node.inputs.iter_mut().for_each(|input| visit(input, is_sort));
}

fn read_by(node: &Node) -> Vec<Column> {
    node.op.expressions().into_iter().flat_map(Expr::columns).cloned().collect()
}

/// For a join under a projection of `used`. `HiveProjectJoinTransposeRule` comes first: it gives each input a
/// projection, and drops this one if it then changes nothing, unless it `is_written`. False if it has been dropped.
fn visit_join(node: &mut Node, used: &[Column], is_written: bool) -> bool {
    let needed = [used, &read_by(node)].concat();
    let is_split = has_split_projection(node) || is_open(node) && node.outputs().iter().any(|it| !needed.contains(it));
    if !is_split {
        let was_outer = is_outer(node);
        if simplify(node, used).is_some() {
            visit(node, false);
        } else if was_outer && !is_outer(node) && is_open(node) && !never_null(node).is_empty() {
            // The casts that keep the types as they were go below the join.
            visit_sides(node, &needed);
        } else {
            visit_inputs(node);
        }
        return true;
    }
    // What the left input computes comes out before the columns of the right one.
    let stays = is_written || needed.iter().any(|it| !used.contains(it)) || computes(&node.inputs[0]);
    let are_projected = visit_sides(node, &needed);
    if stays && simplify(node, used).is_some_and(|kept| !are_projected[kept]) {
        match node.op {
            Op::Join(_) => _ = simplify(node, used),
            _ => {
                let used = read_by(node);
                simplify(&mut node.inputs[0], &used);
            }
        }
    }
    stays
}

/// Gives for each input whether its projection stays. One of which nothing is needed gives its first column.
fn visit_sides(node: &mut Node, needed: &[Column]) -> [bool; 2] {
    [0, 1].map(|side| {
        let input = &mut node.inputs[side];
        if !matches!(input.op, Op::Join(_)) {
            visit(input, false);
            return true;
        }
        let outputs = input.outputs();
        let own = among(&outputs, needed);
        visit_join(input, if own.is_empty() { &outputs[..outputs.len().min(1)] } else { &own }, false)
    })
}

fn is_outer(node: &Node) -> bool {
    matches!(&node.op, Op::Join(join) if join.kind.pads(0) || join.kind.pads(1))
}

/// If the join is gone, the side that is left.
fn simplify(node: &mut Node, used: &[Column]) -> Option<usize> {
    let Op::Join(join) = &node.op else { return None };
    let sides = [0, 1].map(|side| node.inputs[side].outputs());
    let pairs = join.split(&sides[0]).0;
    let plain: Vec<[&Column; 2]> = pairs.iter().filter_map(|[a, b]| Some([a.column()?, b.column()?])).collect();
    let used_of = |side: usize| used.iter().filter(|it| sides[side].contains(it)).collect::<Vec<_>>();
    let is_only_keys = |side: usize| used_of(side).iter().all(|it| plain.iter().any(|pair| pair[side] == *it));
    let kept = match (join.kind, [0, 1].map(|side| !used_of(side).is_empty())) {
        (JoinKind::Anti | JoinKind::Full, _) => return None,
        (JoinKind::Left, [_, false]) | (JoinKind::Inner | JoinKind::Semi, [_, false]) => 0,
        (JoinKind::Right | JoinKind::Inner, [false, true]) => 1,
        (JoinKind::Inner, _) if let Some(side) = [1, 0].into_iter().find(|&side| is_only_keys(side)) => 1 - side,
        (kind, _) => {
            let is_lookup = (0..2).any(|side| kind.pads(1 - side) && only_looks_up(node, side));
            if let (Op::Join(join), true) = (&mut node.op, is_lookup) {
                join.kind = JoinKind::Inner;
                return simplify(node, used);
            }
            return None;
        }
    };
    // Hive also drops a child that has at most one row for each parent, as if every parent had one.
    let is_lone_child = || {
        let (child, keys) = (&node.inputs[1 - kept], Vec::from_iter(plain.iter().map(|it| it[1 - kept].clone())));
        let known = never_null(child);
        only_looks_up(node, 1 - kept) && keys.iter().all(|it| known.contains(it)) && are_unique(child, &keys, false)
    };
    if !(only_looks_up(node, kept) || join.kind == JoinKind::Inner && is_lone_child()) {
        return None;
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
    Some(kept)
}

/// Moves such a join after the joins and filters that may drop rows.
pub fn defer_lookups(tree: &mut Tree, given: Given) {
    loop {
        let mut has_passed_filter = false;
        tree.root.each_up(&mut |node| {
            defer(node);
            has_passed_filter |= filter_first(node);
        });
        if !has_passed_filter {
            return;
        }
        // The projection above that filter now stands on a join.
        lift_above_joins(tree, given);
    }
}

/// `HiveFilterJoinRule.FILTER_ON_NON_FILTERING_JOIN`
fn filter_first(node: &mut Node) -> bool {
    let (Op::Filter(condition), [joined]) = (&node.op, &node.inputs[..]) else { return false };
    let passes =
        only_looks_up(joined, 0) && condition.is_deterministic() && !condition.uses_any(&joined.inputs[1].outputs());
    if passes {
        let filter = node.op.clone();
        node.bypass();
        node.inputs[0].update(|left| left.then(filter));
        filter_first(&mut node.inputs[0]);
    }
    passes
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
