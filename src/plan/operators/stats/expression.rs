//! The statistics of a computed column (`StatsUtils.getColStatisticsFromExpression`).

use crate::catalog::{Bound, DataType};
use crate::estimate::widths::{assumed_length, constant_array_bytes};
use crate::estimate::{ColumnEstimate, ColumnKey, Stats};
use crate::plan::expr::Function::*;
use crate::plan::expr::types::common;
use crate::plan::expr::{Column, Expr, Function, Value};
use crate::settings::Tuning;

/// None for a column that the input has no statistics of.
pub fn of_expression(key: ColumnKey, expr: &Expr, input: &Stats, tuning: &Tuning) -> Option<ColumnEstimate> {
    let ty = expr.ty();
    let guessed = |distinct| guess(key, ty, distinct, tuning);
    Some(match expr {
        Expr::Column(column) => return of_column(key, column, input, tuning),
        Expr::Constant(value, _) => constant(value, guessed(1), input.rows, tuning),
        Expr::Call(Member, ..) => guessed(input.rows),
        Expr::Call(Array, args, DataType::Array(item)) if args.iter().all(|it| it.constant().is_some()) => {
            ColumnEstimate { mean_length: constant_array_bytes(item, args.len(), tuning) as f64, ..guessed(input.rows) }
        }
        Expr::Call(Cast, args, _)
            if is_widening(args[0].ty(), ty)
                && let Some(source) = args[0].column().and_then(|it| input.column(it.key)) =>
        {
            ColumnEstimate { key, ty: ty.clone(), mean_length: guessed(0).mean_length, ..*source }
        }
        Expr::Call(name, args, _) => {
            match tuning.function_estimators.then(|| from_arguments(*name, args, input, tuning)).flatten() {
                Some(estimate) => ColumnEstimate { key, ty: ty.clone(), ..estimate },
                None => guessed(distinct_results(expr, input)),
            }
        }
    })
}

pub fn of_column(key: ColumnKey, column: &Column, input: &Stats, tuning: &Tuning) -> Option<ColumnEstimate> {
    let known = input.column(column.key).map(|found| ColumnEstimate { key, ..found.clone() });
    known.or_else(|| column.is_virtual.then(|| guess(key, &column.ty, input.rows, tuning)))
}

fn guess(key: ColumnKey, ty: &DataType, distinct: i64, tuning: &Tuning) -> ColumnEstimate {
    ColumnEstimate::new(key, ty.clone(), assumed_length(ty, tuning) as f64, distinct)
}

fn constant(value: &Value, mut estimate: ColumnEstimate, rows: i64, tuning: &Tuning) -> ColumnEstimate {
    if estimate.ty.is_text() {
        estimate.mean_length = value.as_text().map_or(0, |text| text.encode_utf16().count()) as f64;
    }
    if let (DataType::Char(length), Value::Text(_)) = (&estimate.ty, value) {
        estimate.mean_length = (*length).into();
    }
    match value {
        Value::Null => (estimate.distinct, estimate.nulls) = (0, rows),
        Value::Whole(number) if tuning.release.gives_constants_ranges() => {
            estimate.range = Some((Bound::Whole(*number), Bound::Whole(*number)))
        }
        _ => {}
    }
    estimate
}

/// Whether Hive would make this conversion unasked.
fn is_widening(from: &DataType, to: &DataType) -> bool {
    match to {
        _ if to.is_text() => from.is_text() || from.is_numeric() || from.is_time(),
        DataType::Double => from.is_text() || from.is_numeric(),
        DataType::Decimal(..) => from.is_text() || from.is_integer() || matches!(from, DataType::Decimal(..)),
        _ => from.is_numeric() && to.is_numeric() && common(from, to) == *to,
    }
}

/// `StatsUtils.getNDVFor`: the widest column counts fully, the next by its square root, and so on.
fn distinct_results(call: &Expr, input: &Stats) -> i64 {
    let (name, args) = call.call();
    if !Expr::Call(name, Vec::new(), DataType::Void).is_deterministic() {
        return input.rows;
    }
    if let Some(most) = name.most_distinct_values() {
        return most.min(input.rows);
    }
    let mut keys: Vec<ColumnKey> = args.iter().flat_map(Expr::columns).map(|column| column.key).collect();
    keys.sort_unstable();
    keys.dedup();
    let counts = keys.into_iter().filter_map(|key| Some(input.column(key)?.distinct)).collect();
    with_decay(counts).map_or(input.rows, |count| count.min(input.rows))
}

pub fn with_decay(mut counts: Vec<i64>) -> Option<i64> {
    counts.sort_unstable_by(|a, b| b.cmp(a));
    let weighted = |(product, exponent): (i64, f64), count: i64| {
        ((product as f64 * (count as f64).powf(exponent)) as i64, exponent / 2.0)
    };
    let (first, rest) = counts.split_first()?;
    Some(rest.iter().copied().fold((*first, 0.5), weighted).0)
}

/// The few functions that have an estimator of their own in Hive 4.
fn from_arguments(name: Function, args: &[Expr], input: &Stats, tuning: &Tuning) -> Option<ColumnEstimate> {
    if ![Upper, Lower, Substr, Coalesce, If, When, Case].contains(&name) {
        return None;
    }
    let mut each: Vec<ColumnEstimate> =
        args.iter().map(|arg| of_expression(0, arg, input, tuning)).collect::<Option<_>>()?;
    let results: Vec<&ColumnEstimate> = match name {
        Upper | Lower => return each.pop(),
        Substr => {
            let (start, length) = (each.get(1)?.range, each.get(2).and_then(|it| it.range));
            let mut text = each.swap_remove(0);
            let after_start = text.mean_length - start.map_or(0.0, |(low, _)| low.as_f64());
            text.mean_length = if after_start > 0.0 { after_start } else { text.mean_length };
            text.mean_length = length.map_or(text.mean_length, |(_, high)| text.mean_length.min(high.as_f64()));
            return Some(text);
        }
        Coalesce => each.iter().collect(),
        _ => each.get(usize::from(name == Case)..)?.chunks(2).filter_map(<[_]>::last).collect(),
    };
    let first = ColumnEstimate { range: None, ..(*results.first()?).clone() };
    Some(results.iter().fold(first, |widest, it| ColumnEstimate {
        mean_length: widest.mean_length.max(it.mean_length),
        distinct: widest.distinct.max(it.distinct),
        nulls: widest.nulls.max(it.nulls),
        trues: widest.trues.max(it.trues),
        falses: widest.falses.max(it.falses),
        ..widest
    }))
}
