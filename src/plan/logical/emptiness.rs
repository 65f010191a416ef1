//! Parts of a query that can give no rows.

use super::Tree;
use super::{Node, Op, Sort};
use crate::base::Release;
use crate::plan::descriptors::{Limit, Union};
use crate::plan::expr::{Column, Expr, Value};
use crate::plan::optimizer::Optimizer;
use crate::plan::pass::Given;

/// Hive runs nothing for a query with `LIMIT 0` (`TaskCompiler.compile`), and Calcite may give it that limit.
pub fn is_skipped(root: &Node, Optimizer { tuning, is_cost_based, .. }: Optimizer) -> bool {
    matches!(root.op, Op::Limit(Limit { rows: 0, .. }))
        || is_cost_based && tuning.release.skips_empty_queries() && gives_no_rows(root)
}

pub fn gives_no_rows(node: &Node) -> bool {
    match &node.op {
        Op::Filter(condition) if *condition == Expr::FALSE => true,
        Op::Limit(limit) if limit.rows == 0 => true,
        // A grouping without keys gives a row even from none.
        Op::Aggregate(it) if it.keys.is_empty() => false,
        // Calcite has no rule for an empty SORT BY.
        Op::Sort(Sort { is_total: false, .. }) => false,
        Op::Join(join) => {
            let [left, right] = [0, 1].map(|side| gives_no_rows(&node.inputs[side]));
            left && (right || !join.kind.keeps(1)) || right && !join.kind.keeps(0)
        }
        Op::Scan(_) | Op::Values(_) | Op::From(_) | Op::Write(_) => false,
        _ => node.inputs.iter().all(gives_no_rows),
    }
}

/// Reads no table for a part that can give no rows (`HiveRemoveEmptySingleRules`).
pub fn remove_parts(tree: &mut Tree, _: Given) {
    if !gives_no_rows(&tree.root) {
        remove_below(&mut tree.root);
    }
}

fn remove_below(node: &mut Node) {
    let empty = node.inputs.iter().position(gives_no_rows);
    if let (Op::Join(_), Some(side)) = (&node.op, empty) {
        let (outputs, kept) = (node.outputs(), node.inputs.swap_remove(1 - side));
        *node = padded(kept, outputs);
    }
    for input in &mut node.inputs {
        if gives_no_rows(input) {
            let nothing = padded(Node::new(Op::Values(Vec::new()), Vec::new()), input.outputs());
            *input = nothing.then(Op::Limit(Limit { rows: 0, offset: 0, is_inner: false }));
        } else {
            remove_below(input);
        }
    }
}

/// Gives `outputs`, with NULL for those that `node` lacks.
fn padded(node: Node, outputs: Vec<Column>) -> Node {
    let own = node.outputs();
    let value = |it: &Column| if own.contains(it) { it.into() } else { Expr::Constant(Value::Null, it.ty.clone()) };
    node.select(outputs.iter().map(|column| (column.clone(), value(column))).collect())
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
