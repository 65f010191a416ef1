//! The types in which values of two types meet.

use crate::catalog::DataType::{self, *};

/// Hive gives every decimal the same width, so we do not follow precision and scale through arithmetic.
pub const WIDE_DECIMAL: DataType = Decimal(38, 15);

/// The type that can hold values of both.
pub fn common(a: &DataType, b: &DataType) -> DataType {
    let rank = |ty: &DataType| {
        [TinyInt, SmallInt, Int, BigInt, WIDE_DECIMAL, Float, Double].iter().position(|it| it == ty).unwrap_or(4)
    };
    match (a, b) {
        _ if a == b => a.clone(),
        (Void, other) | (other, Void) => other.clone(),
        (Unknown, _) | (_, Unknown) => Unknown,
        (Decimal(..), other) | (other, Decimal(..)) if other.is_numeric() && rank(other) <= 4 => WIDE_DECIMAL,
        _ if a.is_numeric() && b.is_numeric() => {
            if rank(a) > rank(b) {
                a.clone()
            } else {
                b.clone()
            }
        }
        (Varchar(a) | Char(a), Varchar(b) | Char(b)) => Varchar(*a.max(b)),
        _ if a.is_time() && b.is_time() => Timestamp,
        _ if a.is_nested() => a.clone(),
        _ => String,
    }
}

/// The type in which Hive compares the two (`FunctionRegistry.getCommonClassForComparison`).
pub fn compared_as(a: &DataType, b: &DataType) -> DataType {
    match (a, b) {
        (text, time) | (time, text) if text.is_text() && time.is_time() => time.clone(),
        (other, number) | (number, other) if number.is_numeric() && (other.is_text() || *other == Timestamp) => Double,
        _ => common(a, b),
    }
}
