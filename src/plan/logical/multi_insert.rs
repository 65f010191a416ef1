//! Of a multi-insert, Calcite gets only the FROM clause (`CalcitePlanner.handleMultiDestQuery`).

use std::collections::HashSet;
use std::mem::replace;

use super::{Node, Op, Tree};
use crate::plan::descriptors::{Operation, unchanged};
use crate::plan::expr::{Column, Expr};
use crate::plan::pass::{self, Given, Pass, Trace};

/// Runs the passes on each part of the tree with the optimizer that the part gets.
pub fn run(passes: &[Pass<Tree>], tree: &mut Tree, given: Given, trace: &mut Option<Trace>) {
    if !given.optimizer.is_cost_based || !matches!(tree.root.op, Op::MultiInsert) {
        return pass::run(passes, tree, given, trace);
    }
    let from = tree.root.inputs.remove(0);
    pass::run(passes, tree, Given { optimizer: given.optimizer.without_calcite(), ..given }, &mut None);
    let from = as_query(from, tree);
    let inserts = replace(&mut tree.root, from);
    pass::run(passes, tree, given, trace);
    let from = replace(&mut tree.root, inserts);
    tree.root.inputs.insert(0, from);
}

/// A join becomes a query of the columns that the inserts name (`rewriteASTForMultiInsert`).
fn as_query(from: Node, inserts: &mut Tree) -> Node {
    if !matches!(from.op, Op::Join(_)) {
        return from;
    }
    let copies = copy_checked_keys(inserts);
    let used: HashSet<_> = inserts.root.walk().flat_map(Node::used).collect();
    let mut columns = from.outputs();
    columns.retain(|column| used.contains(&column.key));
    from.select([unchanged(&columns), copies].concat())
}

/// That query has a column for each spelling of a name, and the cardinality check of a MERGE quotes the partition keys
/// in a way of its own. They follow the row id among the keys of its grouping.
fn copy_checked_keys(Tree { root, columns, .. }: &mut Tree) -> Vec<(Column, Expr)> {
    let is_check = |node: &&mut Node| matches!(&node.op, Op::Write(it) if it.operation == Operation::CardinalityCheck);
    let mut copies = Vec::new();
    for check in root.inputs.iter_mut().filter(is_check) {
        check.each_up(&mut |node| {
            let Op::Aggregate(grouping) = &mut node.op else { return };
            for (_, key) in &mut grouping.keys[1..] {
                let copy = columns.define(key.clone());
                *key = (&copy.0).into();
                copies.push(copy);
            }
        });
    }
    copies
}
