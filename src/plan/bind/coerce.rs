//! The types of literals, and the conversion of one that is compared with a column.

use crate::catalog::DataType;
use crate::plan::expr::Expr;
use crate::plan::value::Value;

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

/// Gives the constants in a comparison the type of what they are compared with, where that loses nothing.
pub fn align_constants(args: &mut [Expr]) {
    let Some(ty) = args.iter().find(|arg| arg.constant().is_none()).map(|arg| arg.ty().clone()) else { return };
    for arg in args {
        let Some(value) = arg.constant().filter(|value| **value != Value::Null) else { continue };
        let converted = match ty {
            // A constant keeps its own digits beside a decimal column.
            DataType::Decimal(..) => value.as_f64().map(Value::Real),
            _ if ty.is_numeric() || ty.is_time() => value.cast(&ty),
            _ => None,
        };
        if let Some(converted) = converted.filter(|it| it.compare(value).is_some_and(|order| order.is_eq())) {
            *arg = Expr::Constant(converted, ty.clone());
        }
    }
}
