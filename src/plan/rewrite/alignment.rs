//! The order of a grouping's keys, which decides whether its shuffle can serve the next one too.
//!
//! Calcite keeps keys as a set in the order of the input's columns. Hive then moves to the front those that a
//! later sort or grouping begins with (`HiveRelColumnsAlignment`).

use crate::plan::expr::{Column, Expr};
use crate::plan::node::{Node, Op};

pub fn align_keys(node: &mut Node, wanted: &[Column]) {
    let columns = |exprs: &mut dyn Iterator<Item = &Expr>| exprs.filter_map(Expr::column).cloned().collect::<Vec<_>>();
    let input = node.inputs.first().map(Node::outputs).unwrap_or_default();
    let is_plain = node.op.expressions().iter().all(|expr| expr.column().is_some());
    let passed = match &mut node.op {
        Op::Aggregate(aggregate) => {
            if is_plain {
                aggregate.keys.sort_by_key(|(_, key)| input.iter().position(|column| key.column() == Some(column)));
            }
            aggregate.keys.sort_by_key(|(column, _)| wanted.iter().position(|it| it == column).unwrap_or(usize::MAX));
            columns(&mut aggregate.keys.iter().map(|(_, key)| key))
        }
        Op::Select(select) => {
            let definition = |column: &Column| select.items.iter().find(|(it, _)| it == column).map(|(_, expr)| expr);
            columns(&mut wanted.iter().filter_map(definition))
        }
        Op::Sort(sort) => columns(&mut sort.keys.iter()),
        Op::Window(window) => columns(&mut window.partition_by.iter()),
        Op::Filter(_) => wanted.to_vec(),
        _ => Vec::new(),
    };
    node.inputs.iter_mut().for_each(|input| align_keys(input, &passed));
}
