//! A comparison of a column with constants, and the share of the rows that pass it.

use chrono::{DateTime, Datelike};

use super::Guess;
use super::shape::Shape;
use crate::catalog::DataType;
use crate::plan::expr::Function::{AtLeast, AtMost, Between, Equal, Greater, Less};
use crate::plan::expr::{Column, Expr, Value};

/// The share of rows with an end date that stands for "still valid".
pub const OPEN_ENDED: Guess = Guess::new(0.02, 0.3, 0.99);
/// How much rarer than the mean a value may be.
pub const RARITY: f64 = 30.0;
/// A date from this year on stands for "never".
const FAR_YEAR: i32 = 2900;
const DAY_SECONDS: f64 = 86_400.0;
/// How much busier or quieter than the mean some days may be.
const DAYS_SPREAD: f64 = 5.0;
/// How much rarer than by an even spread the large values of an amount may be.
const TAIL_RARITY: f64 = 300.0;
/// What the share may be off by where every value is there once.
const EVEN_SPREAD: f64 = 1.2;

/// The least and the greatest value that pass.
pub struct Interval<'a> {
    pub column: &'a Column,
    pub from: f64,
    pub to: f64,
}

impl<'a> Interval<'a> {
    pub fn of(term: &'a Expr) -> Option<Self> {
        let (column, name, bound, is_mirrored) = match term.call() {
            (Between, [Expr::Column(column), low, high]) => {
                return Some(Self { column, from: number(low)?, to: number(high)? });
            }
            (name, [Expr::Column(column), bound]) => (column, name, number(bound)?, false),
            (name, [bound, Expr::Column(column)]) => (column, name, number(bound)?, true),
            _ => return None,
        };
        let open = if matches!(name, AtMost | AtLeast) { 0.0 } else { step(&column.ty) };
        let (from, to) = match (name, is_mirrored) {
            (Equal, _) => (bound, bound),
            (Less | AtMost, false) | (Greater | AtLeast, true) => (f64::MIN, bound - open),
            (Greater | AtLeast, false) | (Less | AtMost, true) => (bound + open, f64::MAX),
            _ => return None,
        };
        Some(Self { column, from, to })
    }

    /// None if the column's bounds are unknown.
    pub fn share(&self, shape: &Shape) -> Option<Guess> {
        let (low, high) = shape.range?;
        let day = if shape.ty == DataType::Date { 1.0 } else { DAY_SECONDS };
        let is_open_ended = shape.ty.is_time() && high / day > f64::from(FAR_YEAR - 1970) * 365.0;
        let even = self.even_share(low, high);
        let share = match even {
            0.0 | 1.0 => Guess::exactly(even),
            _ if is_open_ended => {
                // The real dates are taken to follow one another, and real times to span three years.
                let days = shape.distinct.filter(|_| shape.ty == DataType::Date).map_or(1100.0, |it| it.mid);
                let (real, open) = (self.even_share(low, low + days * day), f64::from(self.to >= high));
                let mid = (real * (1.0 - OPEN_ENDED.mid) + open * OPEN_ENDED.mid).max(OPEN_ENDED.low);
                Guess::new(mid / RARITY, mid, 1.0)
            }
            _ => self.spread(even, shape, high - low),
        };
        share.mid.is_finite().then(|| share.map(|it| it.min(1.0) * shape.present))
    }

    fn even_share(&self, low: f64, high: f64) -> f64 {
        let step = step(&self.column.ty);
        ((self.to.min(high) - self.from.max(low) + step) / (high - low + step)).clamp(0.0, 1.0)
    }

    /// Bounds say little, unless the column has most of the values between them.
    fn spread(&self, even: f64, shape: &Shape, span: f64) -> Guess {
        let is_dense = step(&shape.ty) > 0.0 && shape.distinct.is_some_and(|it| it.mid >= span / 2.0);
        let rarity = if self.from > shape.range.map_or(0.0, |it| it.0) { TAIL_RARITY } else { RARITY };
        match is_dense {
            true if shape.ty == DataType::Date => Guess::within(even, DAYS_SPREAD),
            // Every value has a row, and the rows that are left over may lie anywhere.
            true => {
                let once = even * (1.0 - shape.repeats);
                Guess::new(once.max(even / rarity) / EVEN_SPREAD, even, (once + shape.repeats) * EVEN_SPREAD)
            }
            false => Guess::new(even / rarity, even, 1.0),
        }
    }
}

pub fn is_far_future(value: &Value) -> bool {
    let year = match value {
        Value::Date(date) => Some(date.year()),
        Value::Timestamp(time) => Some(time.year()),
        Value::Text(text) if text.len() >= 8 && (text.contains("12-31") || text.ends_with("1231")) => {
            text.get(..4).and_then(|year| year.parse().ok())
        }
        Value::Whole(day @ 10_000_000..=99_991_231) if day % 10_000 == 1231 => Some((day / 10_000) as i32),
        _ => None,
    };
    year.is_some_and(|year| year >= FAR_YEAR)
}

/// In the unit of a column's bounds.
fn number(expr: &Expr) -> Option<f64> {
    match expr.constant()? {
        Value::Date(date) => Some((*date - DateTime::UNIX_EPOCH.date_naive()).num_days() as f64),
        Value::Timestamp(time) => Some(time.and_utc().timestamp() as f64),
        other => other.as_f64(),
    }
}

/// The gap between neighbouring values.
fn step(ty: &DataType) -> f64 {
    f64::from(ty.is_integer() || *ty == DataType::Date)
}
