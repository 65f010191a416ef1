//! Puts what is known of columns in their place. Both Calcite's rules and Hive's own do that.

use crate::catalog::DataType;
use crate::plan::expr::eval::fold_all;
use crate::plan::expr::{Column, Expr, Function, Value};
use crate::plan::optimizer::Optimizer;

/// Putting definitions in place of columns can double a term at every level.
pub const LARGEST_INLINED: usize = 10_000;

/// Columns with the value that each has in every row.
pub type Constants = Vec<(Column, Expr)>;

/// A term over an operator's output, as one over its input. Hive's older rule stops at a computed column.
pub fn through(term: &Expr, definitions: &[(Column, Expr)], optimizer: Optimizer) -> Option<Expr> {
    let stops_at_functions = !optimizer.is_cost_based && !optimizer.tuning.release.pushes_through_functions();
    let mut used = definitions.iter().filter(|(column, _)| term.columns().any(|it| it == column));
    if used.any(|(_, expr)| !expr.is_deterministic() || stops_at_functions && expr.is_function()) {
        return None;
    }
    let mut term = term.clone();
    term.inline(definitions);
    term.drop_nullability_casts();
    fold_all(&mut term);
    (term.walk().count() < LARGEST_INLINED.max(term.call().1.len() * 4)).then_some(term)
}

pub fn fill_in<'a>(exprs: impl IntoIterator<Item = &'a mut Expr>, known: &Constants) {
    let mut exprs: Vec<_> = exprs.into_iter().collect();
    Expr::inline_all(exprs.iter_mut().map(|expr| &mut **expr), known);
    exprs.into_iter().for_each(fold_all);
}

pub fn constant_items(items: &[(Column, Expr)]) -> Constants {
    items.iter().filter(|(_, expr)| expr.constant().is_some()).cloned().collect()
}

/// The columns that a condition fixes, as `c = 5` does.
pub fn fixed_by(condition: &Expr, is_cost_based: bool) -> Constants {
    let fixed = |term: &Expr| {
        let (column, value) = match term.call() {
            (Function::IsNull, [Expr::Column(column)]) => (column, Value::Null),
            (
                Function::Equal,
                [Expr::Column(column), Expr::Constant(value, ty)] | [Expr::Constant(value, ty), Expr::Column(column)],
            ) => {
                let is_same_kind = column.ty == *ty || column.ty.is_text() && ty.is_text();
                (column, Some(value).filter(|_| is_same_kind)?.clone())
            }
            _ => return None,
        };
        let is_supported =
            is_cost_based || !matches!(column.ty, DataType::Decimal(..) | DataType::Varchar(_) | DataType::Char(_));
        (is_supported && !column.ty.is_nested()).then(|| (column.clone(), Expr::Constant(value, column.ty.clone())))
    };
    condition.conjuncts().filter_map(fixed).collect()
}
