//! The steps in which Calcite goes by statistics: the order of joins, and the order of a filter's terms.
//!
//! Its estimates are its own. They choose a plan, and the sizes of that plan are then worked out afresh.

mod distinct;
mod estimates;
mod foreign_keys;
mod late_columns;
mod order;
mod predicates;
mod rel;
mod rows;
mod selectivity;
mod self_joins;
mod tez;
mod unique;

pub use late_columns::fetch_columns_late;

use std::cell::Cell;

use super::{Op, Tree};
use crate::plan::expr::Function;
use crate::plan::pass::Given;
use rel::Model;

pub fn order_joins(tree: &mut Tree, given: Given) {
    let model = Model { tuning: given.tuning, is_blind: Cell::new(false) };
    let ordered = order::all(&model.of_tree(&tree.root, given.selections), &model, true);
    tree.keeps_written_order |= model.is_blind.get();
    if !model.is_blind.get() {
        tree.root = ordered.to_node(&|_, _| ());
    }
}

pub fn sort_predicates(tree: &mut Tree, given: Given) {
    if tree
        .root
        .walk()
        .any(|it| matches!(&it.op, Op::Filter(it) if [Function::And, Function::Or].contains(&it.call().0)))
    {
        let model = Model { tuning: given.tuning, is_blind: Cell::new(false) };
        tree.root =
            model.of_tree(&tree.root, given.selections).to_node(&|condition, input| model.sort_terms(condition, input));
    }
}
