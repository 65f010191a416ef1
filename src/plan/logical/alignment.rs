//! The order of a grouping's keys, which decides whether its shuffle can serve the next one too.
//!
//! Calcite keeps keys as a set in the order of the input's columns. Hive then moves to the front those that a
//! later sort or grouping begins with (`HiveRelColumnsAlignment`).

use std::collections::HashSet;

use super::Tree;
use super::{Node, Op, Side};
use crate::estimate::{ByKey, ColumnKey};
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::pass::Given;

/// A grouping that computes nothing reads its input directly (`HiveAggregateProjectMergeRule`).
pub fn keys_in_input_order(Tree { root, .. }: &mut Tree, _: Given) {
    let expressions = root.walk().flat_map(|node| node.op.expressions());
    let used: HashSet<ColumnKey> = expressions.flat_map(Expr::columns).map(|column| column.key).collect();
    root.each_up(&mut |node| {
        if let Op::Aggregate(aggregate) = &mut node.op
            && aggregate.expressions().all(|expr| expr.column().is_some())
            && aggregate.sets.as_ref().is_none_or(|(id, _)| !used.contains(&id.key))
        {
            let input = node.inputs[0].outputs();
            let input = ByKey::new(&input);
            aggregate.keys.sort_by_key(|(_, key)| input.position(key.column()?.key));
        }
    });
}

pub fn align_keys(tree: &mut Tree, _: Given) {
    align(&mut tree.root, &[]);
}

fn align(node: &mut Node, wanted: &[Column]) {
    let columns = |exprs: &mut dyn Iterator<Item = &Expr>| exprs.filter_map(Expr::column).cloned().collect::<Vec<_>>();
    let passed = match &mut node.op {
        Op::Aggregate(aggregate) => {
            if aggregate.sets.is_none() {
                let wanted = ByKey::new(wanted);
                aggregate.keys.sort_by_key(|(column, _)| wanted.position(column.key).unwrap_or(usize::MAX));
            }
            columns(&mut aggregate.keys.iter().map(|(_, key)| key))
        }
        Op::Select(select) => {
            let items = ByKey::new(&select.items);
            let definition = |column: &Column| items.get(column.key).map(|(_, expr)| expr);
            columns(&mut wanted.iter().filter_map(definition))
        }
        Op::Join(join) => {
            let mut terms = join.terms();
            if terms.len() > 1 {
                terms = in_order(terms, wanted, &[node.inputs[0].outputs(), node.inputs[1].outputs()].concat());
            }
            join.condition = Expr::joined(Function::And, terms);
            columns(&mut join.split(&Side::left(&node.inputs[1])).0.iter().flatten())
        }
        Op::Sort(sort) if sort.is_total => columns(&mut sort.keys.iter()),
        Op::Filter(_) | Op::Write(_) => wanted.to_vec(),
        _ => Vec::new(),
    };
    node.inputs.iter_mut().for_each(|input| align(input, &passed));
}

/// The equalities of two columns come first: those that are `wanted`, and then the others in the order of `columns`.
fn in_order(mut terms: Vec<Expr>, wanted: &[Column], columns: &[Column]) -> Vec<Expr> {
    let compares = |term: &Expr, column: &Column| matches!(term.call(), (Function::Equal, [Expr::Column(a), Expr::Column(b)]) if a == column || b == column);
    // A column that is compared twice stands only for its last term.
    let first: Vec<Expr> = (wanted.iter().chain(columns))
        .filter_map(|column| terms.iter().rfind(|term| compares(term, column)).cloned())
        .collect();
    terms.sort_by_key(|term| first.iter().position(|it| it == term).unwrap_or(usize::MAX));
    terms
}
