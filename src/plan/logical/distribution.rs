//! Calcite distributes rows by columns only, so a projection before the shuffle computes each key, and adds to its size.

use super::{Op, Tree};
use crate::plan::descriptors::unchanged;
use crate::plan::expr::Expr;
use crate::plan::pass::Given;

pub fn compute_keys(Tree { root, columns, .. }: &mut Tree, _: Given) {
    root.each_up(&mut |node| {
        let is_computed = |key: &Expr| key.column().is_none() && key.constant().is_none();
        if !matches!(&node.op, Op::Sort(sort) if sort.distribute_by.iter().any(is_computed)) {
            return;
        }
        let shown = unchanged(&node.outputs());
        let mut items = shown.clone();
        for key in node.op.expressions_mut().into_iter().filter(|key| is_computed(key)) {
            let at = items.iter().position(|(_, expr)| expr == key).unwrap_or_else(|| {
                items.push(columns.define(key.clone()));
                items.len() - 1
            });
            *key = Expr::from(&items[at].0);
        }
        node.inputs[0].update(|input| input.select(items));
        node.update(|node| node.select(shown));
    });
}
