//! Hive 4 tests first the terms that drop the most rows for their cost (`HiveFilterSortPredicates`).

use super::rel::{Model, Rel};
use crate::catalog::DataType;
use crate::plan::expr::Expr;
use crate::plan::expr::Function::*;

impl Model<'_> {
    pub(super) fn sort_terms(&self, condition: &mut Expr, input: &Rel) {
        let Expr::Call(operator @ (And | Or), terms, _) = condition else { return };
        let rank = |term: &Expr| {
            let share = self.share(input, term)?;
            Some(if *operator == And { share - 1.0 } else { -share } / cost(term)?)
        };
        let mut ranked: Vec<(f64, Expr)> =
            terms.drain(..).map(|term| (rank(&term).unwrap_or(f64::INFINITY), term)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        terms.extend(ranked.into_iter().map(|(_, term)| term));
    }
}

fn cost(expr: &Expr) -> Option<f64> {
    let (name, args) = expr.call();
    let own = match name {
        NotACall => 0,
        Equal | NotEqual | Less | AtMost | Greater | AtLeast | IsNull | IsNotNull | IsTrue | IsNotTrue | IsFalse
        | IsNotFalse => 1,
        // Its first argument is a flag that says whether it is negated.
        Between => 3 + 1,
        Not if args[0].call().0 == Between => return cost(&args[0]),
        In => 2 * (args.len() - 1),
        And | Or => args.len(),
        Cast => 8,
        _ => 32,
    };
    args.iter().try_fold(own as f64, |sum, arg| Some(sum + cost(arg)? + bytes(arg)?))
}

/// Of a value that Calcite has no statistics for (`HiveRelMdSize`).
pub fn bytes(expr: &Expr) -> Option<f64> {
    Some(match expr.ty() {
        ty if ty.is_text()
            && let Some(text) = expr.constant().and_then(|it| it.as_text()) =>
        {
            2.0 * text.len() as f64
        }
        DataType::Boolean | DataType::TinyInt => 1.0,
        DataType::SmallInt => 2.0,
        DataType::Int | DataType::Float | DataType::Decimal(..) | DataType::Date => 4.0,
        DataType::BigInt | DataType::Double | DataType::Timestamp => 8.0,
        DataType::String => 100.0,
        DataType::Varchar(length) | DataType::Char(length) => (2.0 * f64::from(*length)).min(100.0),
        _ => return None,
    })
}
