//! The shapes of computed columns.

use super::shape::{NEVER, Shape, UNKNOWN_ENTRIES, packed_integer};
use super::{Flow, Guess, values};
use crate::catalog::DataType;
use crate::plan::expr::Function::*;
use crate::plan::expr::{AggregateCall, Expr, Udaf, Value};

/// The bytes of the statistics that Hive gathers for one column. A sketch of the distinct values is most of them, and
/// grows with those.
pub const SKETCH_WITH_FIGURES: Guess = Guess::new(380.0, 560.0, 800.0);
pub const SKETCH: Guess = Guess::new(15.0, 520.0, 800.0);
pub const BOOLEAN_FIGURES: Guess = Guess::within(20.0, 1.3);

pub fn of_expression(expr: &Expr, flow: &Flow) -> Shape {
    if let Some(shape) = expr.column().and_then(|column| flow.shape(column)) {
        return shape.clone();
    }
    let plain = Shape::of_type(expr.ty());
    let (name, args) = match expr {
        Expr::Column(_) => return plain,
        Expr::Constant(value, _) => return constant(value, plain),
        Expr::Call(name, args, _) => (*name, args),
    };
    let each: Vec<Shape> = args.iter().map(|arg| of_expression(arg, flow)).collect();
    let number = |at: usize| args.get(at)?.constant()?.as_f64();
    let described: Vec<(&Expr, &Shape)> = args.iter().zip(&each).collect();
    let branches: Vec<(&Expr, &Shape)> = match name {
        Coalesce => described,
        If | When | Case => described[usize::from(name == Case)..].chunks(2).filter_map(<[_]>::last).copied().collect(),
        _ => Vec::new(),
    };
    let range = values::range(expr, &each);
    let distinct = if branches.is_empty() { values::count(expr, &each, range) } else { among(&branches) };
    let text_bytes = |of: &Shape| if of.ty.is_text() { of.bytes } else { of.bytes.map(|packed| 2.0 * packed) };
    let bytes = match name {
        _ if !branches.is_empty() => {
            branches.iter().map(|(_, it)| it.as_value()).sum::<Guess>().map(|sum| sum / branches.len() as f64)
        }
        Concat | ConcatWs => {
            each.iter().map(|it| text_bytes(it).map(|bytes| bytes - 1.0)).sum::<Guess>().map(|it| it + 1.0)
        }
        Substr if let (Some(text), Some(length)) = (each.first(), number(2)) => {
            text_bytes(text).map(|bytes| bytes.min(length.max(0.0) + 1.0))
        }
        Md5 => Guess::exactly(33.0),
        _ if expr.ty().is_text()
            && ![Member, Index].contains(&name)
            && let Some(first) = each.first() =>
        {
            text_bytes(first)
        }
        _ if expr.ty().is_integer()
            && let Some(few) = distinct.filter(|it| it.high < 128.0) =>
        {
            few.map(|_| 1.0)
        }
        _ if let Some(same) = each.iter().find(|it| it.ty.is_integer() && expr.ty().is_integer()) => {
            same.bytes * Guess::within(1.0, 1.3)
        }
        _ => plain.bytes,
    };
    let present = if branches.is_empty() { each.iter().map(|it| it.present).product() } else { 1.0 };
    Shape { bytes, distinct, present, range, ..plain }
}

/// The values of a choice among `branches`.
fn among(branches: &[(&Expr, &Shape)]) -> Option<Guess> {
    let is_first = |at: usize| branches[..at].iter().all(|(earlier, _)| *earlier != branches[at].0);
    (0..branches.len()).filter(|&at| is_first(at)).map(|at| branches[at].1.distinct).sum()
}

fn constant(value: &Value, plain: Shape) -> Shape {
    let bytes = match value {
        Value::Text(text) => Guess::exactly(text.len() as f64 + 1.0),
        Value::Whole(number) => Guess::exactly(packed_integer(number.unsigned_abs() as f64)),
        _ => plain.bytes,
    };
    Shape {
        bytes,
        distinct: Some(Guess::exactly(1.0)),
        present: if *value == Value::Null { NEVER } else { 1.0 },
        range: value.as_f64().filter(|_| !plain.ty.is_text()).map(|number| (number, number)),
        ..plain
    }
}

/// The result, of type `ty`, of an aggregate over `rows_each` rows.
pub fn of_aggregate(call: &AggregateCall, ty: &DataType, rows_each: Guess, flow: &Flow) -> Shape {
    let plain = Shape::of_type(ty);
    let argument = call.args.first().map(|arg| of_expression(arg, flow));
    let bytes = match (call.function, argument) {
        (Udaf::Count | Udaf::RowNumber | Udaf::Rank | Udaf::DenseRank, _) => rows_each.map(packed_integer),
        (Udaf::Min | Udaf::Max | Udaf::Lead | Udaf::Lag | Udaf::FirstValue | Udaf::LastValue, Some(mut argument)) => {
            argument.loosen();
            return Shape { repeats: 1.0, rank: None, ..argument };
        }
        (Udaf::Sum, Some(argument)) if *ty != DataType::Double => {
            argument.bytes.zip(rows_each, |bytes, rows| bytes + rows.max(1.0).log2() / 8.0)
        }
        (Udaf::CollectList | Udaf::CollectSet, Some(argument)) => {
            let values = rows_each
                .zip(argument.distinct.filter(|_| call.function == Udaf::CollectSet).unwrap_or(rows_each), f64::min);
            (argument.as_value() * values.reaching(1.0, 1.0)).map(|bytes| bytes + 6.0)
        }
        (Udaf::ComputeStats, Some(argument)) if argument.ty == DataType::Boolean => BOOLEAN_FIGURES,
        (Udaf::ComputeStats, _) => SKETCH_WITH_FIGURES,
        (Udaf::ComputeBitVector, _) => SKETCH,
        (Udaf::Unknown, _) => plain.bytes * UNKNOWN_ENTRIES,
        _ => plain.bytes,
    };
    Shape { bytes, ..plain }
}
