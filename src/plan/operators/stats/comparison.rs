//! A constant against a column's range, in the column's own Java type.

use chrono::DateTime;

use crate::base::Release;
use crate::catalog::{Bound, DataType};
use crate::estimate::ColumnEstimate;
use crate::plan::expr::Value;
use crate::settings::Tuning;

/// The range and the constant as Hive reads them.
struct Placed {
    low: f64,
    high: f64,
    value: f64,
    /// The shares of the range below and above the value.
    shares: [f64; 2],
}

/// The rows that a bound keeps. None where Hive falls back to a third.
pub fn rows_within(
    column: &ColumnEstimate,
    bound: &Value,
    is_upper: bool,
    is_closed: bool,
    rows: i64,
    tuning: &Tuning,
) -> Option<i64> {
    let release = tuning.release;
    let Placed { low, high, value, shares } = place(column, bound, release)?;
    let is_exact = release.compares_bounds_exactly();
    let (keeps_all, keeps_none) = match is_upper {
        true => (
            high < value || high == value && is_closed && is_exact,
            low > value || low == value && !is_closed && is_exact,
        ),
        false => {
            let keeps_lowest = if is_exact { is_closed } else { release.keeps_lowest_value() };
            (low > value || low == value && keeps_lowest, high < value || high == value && !is_closed && is_exact)
        }
    };
    match (keeps_all, keeps_none) {
        (true, _) => Some(rows),
        (_, true) => Some(0),
        _ => tuning.uniform_ranges.then(|| (shares[usize::from(!is_upper)] * rows as f64 + 0.5).floor() as i64),
    }
}

pub fn in_range(column: &ColumnEstimate, value: &Value, release: Release) -> bool {
    place(column, value, release).is_none_or(|it| it.value >= it.low && (it.value <= it.high || it.value == it.low))
}

fn place(column: &ColumnEstimate, constant: &Value, release: Release) -> Option<Placed> {
    let (low, high) = column.range?;
    let is_exact = release.compares_every_range();
    let seconds = || constant.as_time().map(|time| (time - DateTime::UNIX_EPOCH.naive_utc()).num_seconds());
    let whole = || if let Value::Whole(value) = constant { Some(*value) } else { None };
    match column.ty {
        DataType::TinyInt => narrow(low, high, whole()?, |it| (it as i8).into()),
        DataType::SmallInt => narrow(low, high, whole()?, |it| (it as i16).into()),
        DataType::Int if release.measures_ints_in_longs() => {
            Some(wide(low.as_i64(), high.as_i64(), i32::try_from(whole()?).ok()?.into()))
        }
        DataType::Int => narrow(low, high, whole()?, |it| it as i32),
        DataType::Date if release.compares_dates() => narrow(low, high, seconds()?.div_euclid(86_400), |it| it as i32),
        DataType::BigInt | DataType::Decimal(..) if release.rounds_shares_to_ten_places() => {
            Some(rounded_up(real([low.as_f64(), high.as_f64(), constant.as_f64()?]), [10, 10]))
        }
        DataType::BigInt => Some(wide(low.as_i64(), high.as_i64(), whole()?)),
        DataType::Timestamp if is_exact => Some(wide(low.as_i64(), high.as_i64(), seconds()?)),
        DataType::Float => Some(real([low.as_f64(), high.as_f64(), constant.as_f64()?].map(|it| (it as f32).into()))),
        DataType::Double => Some(real([low.as_f64(), high.as_f64(), constant.as_f64()?])),
        DataType::Decimal(..) if is_exact => Some(decimal(low.as_f64(), high.as_f64(), constant.as_f64()?)),
        _ => None,
    }
}

/// Types that Java subtracts in 32 bits.
fn narrow(low: Bound, high: Bound, value: i64, cut: fn(i64) -> i32) -> Option<Placed> {
    let (low, high, value) =
        (cut(low.as_i64()), cut(high.as_i64()), Some(cut(value)).filter(|&it| i64::from(it) == value)?);
    let shares = [value.wrapping_sub(low), high.wrapping_sub(value)]
        .map(|part| f64::from(part) / f64::from(high.wrapping_sub(low)));
    Some(Placed { low: low.into(), high: high.into(), value: value.into(), shares })
}

fn wide(low: i64, high: i64, value: i64) -> Placed {
    let shares =
        [value.wrapping_sub(low), high.wrapping_sub(value)].map(|part| part as f64 / high.wrapping_sub(low) as f64);
    Placed { low: low as f64, high: high as f64, value: value as f64, shares }
}

fn real([low, high, value]: [f64; 3]) -> Placed {
    Placed { low, high, value, shares: [value - low, high - value].map(|part| part / (high - low)) }
}

/// `BigDecimal` rounds each share up to as many places as its dividend has, which may be none.
fn decimal(low: f64, high: f64, value: f64) -> Placed {
    let places = |number: f64| number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
    rounded_up(real([low, high, value]), [low, high].map(|end| places(end).max(places(value)).min(15)))
}

fn rounded_up(mut placed: Placed, places: [i32; 2]) -> Placed {
    for (share, places) in placed.shares.iter_mut().zip(places) {
        let unit = 10_f64.powi(places);
        *share = (*share * unit).ceil() / unit;
    }
    placed
}
