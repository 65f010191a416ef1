//! Each materialized CTE goes through Calcite as a statement of its own.

use std::mem::{replace, swap};

use super::{Node, Op, Tree, multi_insert};
use crate::plan::pass::{Given, Pass, Trace};

/// Runs the passes on each query of the tree.
pub fn run(passes: &[Pass<Tree>], tree: &mut Tree, given: Given, trace: &mut Option<Trace>) {
    let Op::Materialized(route) = tree.root.op else { return multi_insert::run(passes, tree, given, trace) };
    let mut whole = replace(&mut tree.root, Node::new(Op::Values(Vec::new()), Vec::new()));
    for (query, optimizer) in whole.inputs.iter_mut().zip([given.optimizer.on(route), given.optimizer]) {
        swap(query, &mut tree.root);
        run(passes, tree, Given { optimizer, ..given }, trace);
        swap(query, &mut tree.root);
    }
    tree.root = whole;
}
