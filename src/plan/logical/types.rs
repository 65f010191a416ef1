//! Each condition as Hive's type checker leaves it: with its conversions written out, and simplified.

use super::{Join, Op, Tree};
use crate::plan::conditions::casts;
use crate::plan::conditions::comparisons::with_lists_united;
use crate::plan::conditions::simplify::simplify;
use crate::plan::expr::Expr;
use crate::plan::expr::Function::{And, In, Or};
use crate::plan::pass::Given;

pub fn convert_conditions(tree: &mut Tree, Given { optimizer, .. }: Given) {
    tree.root.each_up(&mut |node| {
        if let Op::Filter(condition) | Op::Join(Join { condition, .. }) = &mut node.op {
            casts::convert(condition, optimizer);
        }
    });
}

pub fn simplify_conditions(tree: &mut Tree, Given { optimizer, .. }: Given) {
    tree.root.each_up(&mut |node| {
        // Calcite takes the terms to their tables before it finds that some contradict each other.
        let is_divided = optimizer.is_cost_based
            && !optimizer.tuning.release.skips_empty_queries()
            && node.chain().take(2).any(|it| matches!(it.op, Op::Join(_)));
        if let Op::Filter(condition) | Op::Join(Join { condition, .. }) = &mut node.op {
            *condition = match simplify(condition.clone(), optimizer) {
                whole if whole == Expr::FALSE && is_divided => {
                    Expr::joined(And, condition.conjuncts().map(|term| simplify(term.clone(), optimizer)).collect())
                }
                whole => whole,
            };
        }
    });
}

/// Only at the top of a condition.
pub fn gather_lists(tree: &mut Tree, _: Given) {
    tree.root.each_up(&mut |node| {
        if let Op::Filter(condition) = &mut node.op {
            let mut terms = Expr::joined(Or, with_lists_united(condition.clone().terms(Or))).terms(And);
            terms.sort_by_key(|term| term.call().0 != In);
            *condition = Expr::joined(And, terms);
        }
    });
}
