//! Calcite's merging of a projection into the operator above it (`HiveProjectMergeRule`).

use super::Tree;
use super::{Node, Op};
use crate::plan::conditions::inlining::LARGEST_INLINED;
use crate::plan::expr::Expr;
use crate::plan::pass::Given;

pub fn projections(tree: &mut Tree, _: Given) {
    tree.root.each_up(&mut merge_selects);
}

pub fn merge_selects(node: &mut Node) {
    // A filter that cannot pass the windows stays above their projection.
    if matches!(node.op, Op::Filter(_)) && has_computed_input(node.input()) {
        node.inputs[0].update(Node::select_all);
        merge_selects(&mut node.inputs[0]);
        if node.input().is_identity() {
            node.inputs[0].bypass();
        }
    }
    match &mut node.op {
        // Calcite writes out every column, so no SELECT is a `SELECT *` any more.
        Op::Select(select) => select.is_star = false,
        Op::Aggregate(_) => {}
        _ => return,
    }
    // To Calcite, windows are part of the projection that uses them.
    let is_window = |node: &&Node| matches!(node.op, Op::Window(_));
    let windows = node.chain().skip(1).take_while(is_window).count();
    let Some(below @ Node { op: Op::Select(select), .. }) = node.chain().nth(windows + 1) else { return };
    let size: usize = select.items.iter().map(|(_, expr)| expr.walk().count()).sum();
    let is_mergeable = select.items.iter().all(|(_, expr)| expr.is_deterministic()) && size < LARGEST_INLINED;
    let is_plain = windows == 0 && matches!(node.op, Op::Select(_));
    if !is_mergeable || is_window(&below.input()) && !is_plain {
        return;
    }
    let definitions = select.items.clone();
    let mut at = node;
    for _ in 0..=windows {
        Expr::inline_all(at.op.expressions_mut(), &definitions);
        at = &mut at.inputs[0];
    }
    at.bypass();
}

/// Whether it is a window over a projection that computes something.
fn has_computed_input(node: &Node) -> bool {
    let is_window = |node: &Node| matches!(node.op, Op::Window(_));
    let computes = |node: &Node| node.op.expressions().iter().any(|expr| expr.column().is_none());
    is_window(node)
        && node.chain().find(|it| !is_window(it)).is_some_and(|it| matches!(it.op, Op::Select(_)) && computes(it))
}
