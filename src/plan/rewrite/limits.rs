//! Calcite's rewrites of ORDER BY and LIMIT.

use crate::base::Release;
use crate::plan::expr::Expr;
use crate::plan::node::{Aggregate, Node, Op, Sort};
use crate::settings::Tuning;

pub fn drop_idle_sorts(root: &mut Node, tuning: &Tuning) {
    root.each_up(&mut |node| {
        if let (Op::Sort(sort @ Sort { is_idle: true, .. }), true) = (&mut node.op, tuning.drop_inner_order) {
            sort.keys.clear();
            if sort.distribute_by.is_empty() {
                node.bypass();
            }
        }
    });
}

pub fn rewrite(root: &mut Node, release: Release) {
    // With nothing but an unchanged SELECT above it, a subquery's LIMIT is the query's own.
    if is_identity(root) && matches!(root.input().op, Op::Limit(_)) {
        root.bypass();
        if let Op::Limit(limit) = &mut root.op {
            limit.is_inner = false;
        }
    }
    if release.rewrites_limits() {
        root.each_up(&mut |node| {
            let is_idle = matches!(&node.op, Op::Sort(Sort { is_total: true, .. }))
                || matches!(node.op, Op::Limit(limit) if limit.rows > 0 && limit.offset == 0);
            if is_idle && gives_one_row(node.input()) {
                node.bypass();
            }
            sort_limited_groups(node);
        });
    }
}

fn gives_one_row(node: &Node) -> bool {
    let source = node.chain().find(|node| !matches!(node.op, Op::Select(_) | Op::Filter(_)));
    source.is_some_and(|node| matches!(&node.op, Op::Aggregate(Aggregate { keys, .. }) if keys.is_empty()))
}

/// `HiveAggregateSortLimitRule`
fn sort_limited_groups(node: &mut Node) {
    let Op::Limit(_) = node.op else { return };
    let input = node.input();
    let grouping = if is_identity(input) { input.input() } else { input };
    if let Op::Aggregate(aggregate @ Aggregate { sets: None, .. }) = &grouping.op
        && !aggregate.calls.is_empty()
    {
        let keys: Vec<Expr> = input.outputs().iter().take(aggregate.keys.len()).map(Expr::from).collect();
        node.inputs[0].update(|input| {
            input.then(Op::Sort(Sort { keys, distribute_by: Vec::new(), is_total: true, is_idle: false }))
        });
    }
}

pub fn is_identity(node: &Node) -> bool {
    let Op::Select(select) = &node.op else { return false };
    select.items.iter().map(|(_, expr)| expr.column()).eq(node.input().outputs().iter().map(Some))
}
