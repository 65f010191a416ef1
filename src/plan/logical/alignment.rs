//! The order of a grouping's keys, which decides whether its shuffle can serve the next one too.
//!
//! Calcite keeps keys as a set in the order of the input's columns. Hive then moves to the front those that a
//! later sort or grouping begins with (`HiveRelColumnsAlignment`).

use std::collections::HashSet;

use super::Tree;
use super::keys_of;
use super::{Node, Op};
use crate::estimate::ColumnKey;
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::pass::Given;

pub fn align_keys(Tree { root, .. }: &mut Tree, _: Given) {
    let expressions = root.walk().flat_map(|node| node.op.expressions());
    let used = expressions.flat_map(Expr::columns).map(|column| column.key).collect();
    align(root, &[], &used);
}

fn align(node: &mut Node, wanted: &[Column], used: &HashSet<ColumnKey>) {
    let columns = |exprs: &mut dyn Iterator<Item = &Expr>| exprs.filter_map(Expr::column).cloned().collect::<Vec<_>>();
    let input = node.inputs.first().map(Node::outputs).unwrap_or_default();
    let is_plain = node.op.expressions().iter().all(|expr| expr.column().is_some());
    let passed = match &mut node.op {
        Op::Aggregate(aggregate) => {
            if is_plain && aggregate.sets.as_ref().is_none_or(|(id, _)| !used.contains(&id.key)) {
                aggregate.keys.sort_by_key(|(_, key)| input.iter().position(|column| key.column() == Some(column)));
            }
            if aggregate.sets.is_none() {
                aggregate
                    .keys
                    .sort_by_key(|(column, _)| wanted.iter().position(|it| it == column).unwrap_or(usize::MAX));
            }
            columns(&mut aggregate.keys.iter().map(|(_, key)| key))
        }
        Op::Select(select) => {
            let definition = |column: &Column| select.items.iter().find(|(it, _)| it == column).map(|(_, expr)| expr);
            columns(&mut wanted.iter().filter_map(definition))
        }
        Op::Join(join) => {
            let mut terms = join.terms();
            let position = |term: &Expr| {
                wanted.iter().position(|column| {
                    keys_of(term, &input).is_some_and(|keys| keys.iter().any(|it| it.column() == Some(column)))
                })
            };
            terms.sort_by_key(|term| position(term).unwrap_or(usize::MAX));
            join.condition = Expr::joined(Function::And, terms);
            columns(&mut join.split(&input).0.iter().flatten())
        }
        Op::Sort(sort) if sort.is_total => columns(&mut sort.keys.iter()),
        Op::Filter(_) | Op::Write(_) => wanted.to_vec(),
        _ => Vec::new(),
    };
    node.inputs.iter_mut().for_each(|input| align(input, &passed, used));
}
