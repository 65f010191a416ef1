//! Parts of a query that can give no rows.

use super::Tree;
use super::{Node, Op};
use crate::base::Release;
use crate::plan::descriptors::Union;
use crate::plan::expr::Expr;
use crate::plan::pass::Given;

pub fn gives_no_rows(node: &Node) -> bool {
    match &node.op {
        Op::Filter(condition) if *condition == Expr::FALSE => true,
        Op::Limit(limit) if limit.rows == 0 => true,
        // A grouping without keys gives a row even from none.
        Op::Aggregate(it) if it.keys.is_empty() => false,
        Op::Join(join) => {
            let [left, right] = [0, 1].map(|side| gives_no_rows(&node.inputs[side]));
            left && (right || !join.kind.keeps(1)) || right && !join.kind.keeps(0)
        }
        Op::Scan(_) | Op::Values(_) | Op::From(_) | Op::Write(_) => false,
        _ => node.inputs.iter().all(gives_no_rows),
    }
}

/// A filter that is pushed into a union drops the branches that it rules out (`HiveFilterSetOpTransposeRule`).
pub fn drop_branches(tree: &mut Tree, given: Given) {
    tree.root.each_up(&mut |node| drop_from(node, given.tuning.release));
}

fn drop_from(node: &mut Node, release: Release) {
    let Op::Union(Union { outputs, sides }) = &mut node.op else { return };
    let is_dropped = |input: &Node| match release.drops_empty_branches() {
        true => gives_no_rows(input),
        false => input.walk().any(|it| matches!(&it.op, Op::Filter(it) if *it == Expr::FALSE)) && gives_no_rows(input),
    };
    while let Some(at) = node.inputs.iter().rposition(is_dropped).filter(|_| sides.len() > 1) {
        node.inputs.remove(at);
        sides.remove(at);
    }
    if let [only] = sides.as_slice() {
        let items = outputs.iter().cloned().zip(only.iter().map(Expr::from)).collect();
        *node = node.inputs.remove(0).select(items);
    }
}
