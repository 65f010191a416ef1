//! Follows a join key back to the column of a table that it comes from.

use crate::plan::expr::{Column, Expr, Function};
use crate::plan::operators::Op;

/// `ExprNodeDescUtils.getColumnExpr`
pub fn under_casts(expr: &Expr) -> Option<&Column> {
    if let (Function::Cast, [inner]) = expr.call() { under_casts(inner) } else { expr.column() }
}

/// The scan that one of an operator's outputs comes from, and its column there.
pub fn origin<'g>(mut op: Op<'g>, column: &Column) -> Option<(Op<'g>, Column)> {
    let mut column = column.clone();
    while op.scan().is_none() {
        if let Some((_, definition)) = op.kind().definitions().iter().find(|(it, _)| *it == column) {
            column = under_casts(definition)?.clone();
        }
        op = op.parents().find(|parent| parent.outputs().contains(&column))?;
    }
    Some((op, column))
}
