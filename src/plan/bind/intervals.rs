//! Finds an interval in what Calcite makes the condition of a join. Hive 3 cannot read that back, and starts again
//! without Calcite (`SemanticAnalyzer.parseJoinCondPopulateAlias`).

use crate::catalog::DataType;
use crate::hql::ast::JoinKind;
use crate::plan::expr::{Expr, Function};
use crate::plan::logical::{Node, Op, Side};

pub fn are_in_a_join(root: &Node) -> bool {
    let has_interval = |term: &&Expr| {
        let is_interval =
            |it: &Expr| matches!(it, Expr::Constant(_, DataType::DayTimeInterval | DataType::YearMonthInterval));
        term.call().0 != Function::Or && term.walk().any(is_interval)
    };
    root.walk().any(|node| match &node.op {
        Op::Filter(condition) => condition.conjuncts().filter(has_interval).any(|term| joins(term, node.input())),
        _ => false,
    })
}

/// Whether the term needs both sides of an inner join among these.
fn joins(term: &Expr, node: &Node) -> bool {
    let Op::Join(join) = &node.op else { return false };
    match Side::both(&node.inputs[1]).iter().position(|side| term.uses_only(side)) {
        Some(side) => joins(term, &node.inputs[side]),
        None => join.kind == JoinKind::Inner,
    }
}
