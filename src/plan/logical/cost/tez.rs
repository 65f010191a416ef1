//! What Calcite takes a plan to cost on Tez (`HiveOnTezCostModel`). The unit is the hashing of one row.

use std::mem::discriminant;

use super::predicates::bytes;
use super::rel::Rel;
use crate::plan::expr::{Column, Expr};
use crate::plan::logical::Op;

/// To compare one row.
const CPU: f64 = 1e-6;
/// For one byte.
const NETWORK: f64 = 150.0 * CPU;
const LOCAL_DISK: f64 = 4.0 * NETWORK;
const HDFS: f64 = 1.5 * LOCAL_DISK;

/// With its inputs. Of those of a join, only the costlier counts.
pub fn cost(rel: &Rel) -> f64 {
    let inputs = rel.inputs.iter().map(|input| cost(input));
    match &rel.op {
        Op::Scan(_) => size(rel) * HDFS,
        Op::Join(join) if !join.kind.is_test() => of_join(rel) + inputs.fold(0.0, f64::max),
        Op::Aggregate(_) => of_shuffle(&rel.inputs[0]) + inputs.sum::<f64>(),
        _ => inputs.sum(),
    }
}

/// Calcite knows no memory for a join, and takes a table to need none. So any table can be hashed, and no join.
fn of_join(rel: &Rel) -> f64 {
    let (left, right) = (&rel.inputs[0], &rel.inputs[1]);
    let hashed = if matches!(right.op, Op::Join(_)) { left } else { right };
    let map_join = hashed.only_scan().map_or(f64::INFINITY, |_| hashed.rows + size(hashed) * NETWORK);
    (left.rows + right.rows) * CPU + map_join.min(of_shuffle(left) + of_shuffle(right))
}

/// A sort, a write, a read and a transfer.
fn of_shuffle(rel: &Rel) -> f64 {
    rel.rows * rel.rows.ln() * CPU + size(rel) * (2.0 * LOCAL_DISK + NETWORK)
}

fn size(rel: &Rel) -> f64 {
    let width: f64 = match &rel.scanned {
        Some(stats) => stats.columns.iter().map(|column| column.mean_length).sum(),
        None => rel.outputs().iter().filter_map(|column| width(rel, column)).sum(),
    };
    rel.rows * width
}

fn width(rel: &Rel, column: &Column) -> Option<f64> {
    if let Op::Scan(_) = rel.op {
        return Some(rel.scanned.as_ref()?.column(column.key)?.mean_length);
    }
    match rel.op.definition_of(column) {
        Some(expr) => width_of_result(&rel.inputs[0], expr),
        None => match rel.inputs.iter().find(|it| it.columns.contains(&column.key)) {
            Some(input) => width(input, column),
            None => bytes(&column.into()),
        },
    }
}

/// A call is as wide as its first argument of the same type.
fn width_of_result(input: &Rel, expr: &Expr) -> Option<f64> {
    let alike = expr.call().1.iter().find(|arg| discriminant(arg.ty()) == discriminant(expr.ty()));
    match (expr, alike) {
        (Expr::Column(column), _) => width(input, column),
        (_, Some(arg)) => width_of_result(input, arg),
        (_, None) => bytes(expr),
    }
}
