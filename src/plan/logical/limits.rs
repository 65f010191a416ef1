//! Calcite's rewrites of ORDER BY and LIMIT.

use super::Tree;
use super::{Node, Op, Sort};
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::Aggregate;
use crate::plan::expr::Expr;
use crate::plan::pass::Given;

pub fn drop_inner_sorts(tree: &mut Tree, _: Given) {
    tree.root.each_up(&mut |node| {
        if let Op::Sort(sort @ Sort { is_in_subquery: true, .. }) = &mut node.op {
            sort.keys.clear();
            if sort.distribute_by.is_empty() {
                node.bypass();
            }
        }
    });
}

/// With nothing but an unchanged SELECT above it, a subquery's LIMIT is the query's own.
pub fn drop_outer_select(Tree { root, .. }: &mut Tree, _: Given) {
    if root.is_identity() && matches!(root.input().op, Op::Limit(_)) {
        root.bypass();
        if let Op::Limit(limit) = &mut root.op {
            limit.is_inner = false;
        }
    }
}

pub fn drop_over_one_row(tree: &mut Tree, _: Given) {
    tree.root.each_up(&mut |node| {
        let orders_or_limits = matches!(&node.op, Op::Sort(Sort { is_total: true, .. }))
            || matches!(node.op, Op::Limit(limit) if limit.rows > 0 && limit.offset == 0);
        if orders_or_limits && gives_one_row(node.input()) {
            node.bypass();
        }
    });
}

fn gives_one_row(node: &Node) -> bool {
    let source = node.chain().find(|node| !matches!(node.op, Op::Select(_) | Op::Filter(_)));
    source.is_some_and(|node| match &node.op {
        Op::Aggregate(Aggregate { keys, sets: None, .. }) => keys.iter().all(|(_, key)| key.constant().is_some()),
        Op::Join(join) => join.kind != JoinKind::Full && node.inputs.iter().all(gives_one_row),
        _ => false,
    })
}

pub fn sort_limited_groups(tree: &mut Tree, _: Given) {
    tree.root.each_up(&mut sort_groups);
}

fn sort_groups(node: &mut Node) {
    let Op::Limit(_) = node.op else { return };
    let input = node.input();
    let grouping = if input.is_identity() { input.input() } else { input };
    if let Op::Aggregate(aggregate @ Aggregate { sets: None, .. }) = &grouping.op
        && !aggregate.calls.is_empty()
    {
        let keys: Vec<Expr> = input.outputs().iter().take(aggregate.keys.len()).map(Expr::from).collect();
        node.inputs[0].update(|input| {
            input.then(Op::Sort(Sort {
                keys,
                descending: Vec::new(),
                distribute_by: Vec::new(),
                is_total: true,
                is_sort_by: false,
                is_in_subquery: false,
            }))
        });
    }
}
