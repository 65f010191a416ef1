//! The types of literals, and the conversion of one that is compared with a column.

use crate::base::Release;
use crate::catalog::DataType;
use crate::hql::ast::{self, ExprKind};
use crate::plan::conditions::casts::{align, subject_of};
use crate::plan::expr::{Expr, Function, Value};

pub fn number(text: &str) -> Option<Expr> {
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let ty = match &text[digits.len()..] {
        "L" => DataType::BigInt,
        "S" => DataType::SmallInt,
        "Y" => DataType::TinyInt,
        "F" => DataType::Float,
        suffix if suffix == "D" || digits.contains('E') => DataType::Double,
        "" if digits.parse::<i32>().is_ok() => DataType::Int,
        "" if digits.parse::<i64>().is_ok() => DataType::BigInt,
        _ => DataType::Decimal(38, digits.split_once('.').map_or(0, |(_, fraction)| fraction.len().min(38) as u8)),
    };
    let value = if ty.is_integer() { Value::Whole(digits.parse().ok()?) } else { Value::Real(digits.parse().ok()?) };
    Some(Expr::Constant(value, ty))
}

/// Gives the literals in a comparison the type of the number that they are compared with (`TypeCheckProcFactory`).
/// A constant that a function computes keeps its type.
pub fn narrow_literals(operator: Function, args: &mut [Expr], written: &[ast::Expr], release: Release) {
    let Some(subject) = subject_of(args).filter(|it| it.ty().is_numeric()) else { return };
    let ty = subject.ty().clone();
    let takes_text = match operator {
        Function::In if matches!(ty, DataType::TinyInt | DataType::SmallInt) && release.widens_listed_columns() => {
            return;
        }
        Function::In => subject.column().is_some() && release.converts_listed_strings(),
        Function::Between if matches!(ty, DataType::TinyInt | DataType::SmallInt) => return,
        Function::Between => false,
        _ if operator.compares_two() => subject.column().is_some(),
        _ => return,
    };
    for (arg, written) in args.iter_mut().zip(written) {
        if is_number(written, release) || takes_text && matches!(written.kind, ExprKind::Text(_)) {
            align(arg, &ty);
        }
    }
}

fn is_number(written: &ast::Expr, release: Release) -> bool {
    match &written.kind {
        ExprKind::Call(name, args) if name == "negative" => {
            release.narrows_negative_numbers() && args.iter().all(|it| is_number(it, release))
        }
        kind => matches!(kind, ExprKind::Number(_) | ExprKind::Unfilled(_)),
    }
}
