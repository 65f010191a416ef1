//! The bytes that a reduce sink sends, from the rows that reach it.

use super::changing;
use super::computed::of_expression;
use super::flow::Flow;
use super::guess::Guess;
use super::shape::Shape;
use super::size::{Evidence, Likely, Range};
use crate::estimate::{ColumnKey, Keyed};
use crate::plan::expr::Expr;
use crate::plan::operators::ReduceSink;

/// What the formula itself may be off by.
const FORMULA_SPREAD: f64 = 1.15;

/// `buckets` counts those of the rows that it sends to be changed.
pub fn measure(shuffle: &ReduceSink, flow: &Flow, buckets: impl Fn() -> Option<i64>) -> Likely {
    let shapes = |exprs: &[Expr]| exprs.iter().map(|expr| of_expression(expr, flow)).collect::<Vec<_>>();
    let mut keys: Vec<Guess> = shapes(&shuffle.keys).iter().map(Shape::as_key).collect();
    let copies = shuffle.distinct_calls.max(1) as f64;
    if shuffle.distinct_calls > 0 {
        // Each copy of the row carries the arguments of one DISTINCT call, after a byte that says which.
        let arguments = keys.split_off(shuffle.partition_by.len().min(keys.len()));
        keys.push(arguments.into_iter().sum::<Guess>().map(|bytes| bytes / copies + 2.0));
    }
    let in_keys: Keyed<ColumnKey> = shuffle.keys.iter().filter_map(|key| Some(key.column()?.key)).collect();
    let values: Vec<Guess> = (shuffle.columns.iter().filter(|column| in_keys.find(column.key).is_none()))
        .map(|column| flow.shape(column).map_or_else(|| Shape::of_type(&column.ty).as_value(), Shape::as_value))
        .collect();
    let overhead = Guess::exactly(values.len().div_ceil(8) as f64 + 1.0);
    let record = keys.into_iter().chain(values).sum::<Guess>() + overhead;
    // Rows that come from a file size already carry the doubt about their width.
    let record = if flow.evidence == Evidence::FileSize { Guess::within(record.mid, 1.4) } else { record };
    let bytes = (flow.rows * record).zip(Guess::within(copies, FORMULA_SPREAD), |bytes, times| bytes * times);

    let shape_of_key = |key: &Expr| match changing::is_bucket(key) {
        true => Shape { distinct: buckets().map(|count| Guess::exactly(count as f64)), ..Shape::of_type(key.ty()) },
        false => of_expression(key, flow),
    };
    let spread_by: Vec<Shape> = shuffle.partition_by.iter().map(shape_of_key).collect();
    let combinations = match flow.filled {
        Some(filled) => Some(filled.keys),
        None => spread_by.iter().map(|shape| Some(shape.keys()?.mid)).product(),
    };
    Likely {
        bytes: Range::of(bytes),
        records: flow.rows.mid * copies,
        has_integer_key: matches!(&shuffle.keys[..], [key] if key.ty().is_integer()),
        evidence: flow.evidence,
        keys: combinations.filter(|_| !spread_by.is_empty()).map(|count| count.ceil() as i64),
        null_share: if spread_by.is_empty() {
            0.0
        } else {
            spread_by.iter().map(|shape| 1.0 - shape.present).product()
        },
    }
}
