//! Single values of columns, and how a filter's literals become such values.

use chrono::{DateTime, NaiveTime};

use crate::catalog::{Bound, Literal, Test};

pub const MICROS_IN_HOUR: i128 = 3_600_000_000;
pub const MICROS_IN_DAY: i128 = 24 * MICROS_IN_HOUR;
/// A literal with a fraction reaches us as a double, which keeps this many digits and more.
const LARGEST_EXACT: f64 = 1e14;

/// A column's type, as far as it matters for bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Boolean,
    Integer,
    Float,
    Double,
    /// With its scale.
    Decimal(u8),
    Date,
    /// One with a time zone is taken to be filtered in UTC.
    Timestamp,
    Text,
    /// No filter is held against such a column.
    Other,
}

#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Datum {
    /// Also a boolean, a decimal without its point, and the days or microseconds since 1970.
    Whole(i128),
    Real(f64),
    Text(Box<str>),
}

/// The greatest value of a column that is not above a literal.
struct Floor {
    value: Datum,
    is_exact: bool,
}

impl Kind {
    /// None if the test's literals cannot be compared with the column's bounds.
    pub fn bind(self, test: &Test<Literal>) -> Option<Test<Datum>> {
        let exact = |floors: Vec<Floor>| floors.into_iter().filter(|it| it.is_exact).map(|it| it.value).collect();
        Some(match test.map(|literal| self.floor(literal))? {
            Test::IsNull => Test::IsNull,
            Test::IsNotNull => Test::IsNotNull,
            Test::Less(Floor { value, is_exact: true }) => Test::Less(value),
            Test::Less(Floor { value, .. }) | Test::AtMost(Floor { value, .. }) => Test::AtMost(value),
            Test::AtLeast(Floor { value, is_exact: true }) => Test::AtLeast(value),
            Test::AtLeast(Floor { value, .. }) | Test::Greater(Floor { value, .. }) => Test::Greater(value),
            Test::In(floors) => Test::In(exact(floors)),
            Test::NotIn(floors) => Test::NotIn(exact(floors)),
            Test::StartsWith(floor) => Test::StartsWith((self == Kind::Text).then_some(floor.value)?),
        })
    }

    fn floor(self, literal: &Literal) -> Option<Floor> {
        let exactly = |value| Some(Floor { value, is_exact: true });
        let micros = || match literal {
            Literal::Date(date) => Some(i128::from(date.and_time(NaiveTime::MIN).and_utc().timestamp_micros())),
            Literal::Timestamp(time) => Some(time.and_utc().timestamp_micros().into()),
            _ => None,
        };
        let scale = if let Kind::Decimal(scale) = self { scale } else { 0 };
        match (self, literal) {
            (Kind::Boolean, &Literal::Boolean(value)) => exactly(Datum::Whole(value.into())),
            (Kind::Integer | Kind::Decimal(_), &Literal::Whole(value)) => {
                exactly(Datum::Whole(10_i128.checked_pow(scale.into())?.checked_mul(value.into())?))
            }
            (Kind::Integer | Kind::Decimal(_), &Literal::Real(value)) => {
                let unit = 10_f64.powi(scale.into());
                let nearest = Some((value * unit).round()).filter(|it| it.abs() < LARGEST_EXACT)?;
                let below = if nearest / unit > value { nearest - 1.0 } else { nearest };
                Some(Floor { value: Datum::Whole(below as i128), is_exact: nearest / unit == value })
            }
            (Kind::Float | Kind::Double, &Literal::Whole(value)) => self.floor(&Literal::Real(value as f64)),
            (Kind::Float, &Literal::Real(value)) => exactly(Datum::Real((value as f32).into())),
            (Kind::Double, &Literal::Real(value)) => exactly(Datum::Real(value)),
            (Kind::Date, _) => micros().map(|micros| Floor {
                value: Datum::Whole(micros.div_euclid(MICROS_IN_DAY)),
                is_exact: micros % MICROS_IN_DAY == 0,
            }),
            (Kind::Timestamp, _) => exactly(Datum::Whole(micros()?)),
            (Kind::Text, Literal::Text(text)) => exactly(Datum::Text((**text).into())),
            _ => None,
        }
    }

    /// In the units of the metastore's column statistics.
    pub fn as_bound(self, value: &Datum) -> Option<Bound> {
        match (self, value) {
            (Kind::Integer | Kind::Date, &Datum::Whole(value)) => value.try_into().ok().map(Bound::Whole),
            (Kind::Timestamp, Datum::Whole(micros)) => micros.div_euclid(1_000_000).try_into().ok().map(Bound::Whole),
            (Kind::Decimal(scale), &Datum::Whole(value)) => Some(Bound::Real(value as f64 / 10_f64.powi(scale.into()))),
            (_, &Datum::Real(value)) => Some(Bound::Real(value)),
            _ => None,
        }
    }

    /// As it stands in a partition's name.
    pub fn show(self, value: &Datum) -> String {
        match (self, value) {
            (Kind::Boolean, Datum::Whole(value)) => (*value != 0).to_string(),
            (Kind::Date, Datum::Whole(days)) => show_time(days.saturating_mul(MICROS_IN_DAY), "%F"),
            (Kind::Timestamp, Datum::Whole(micros)) => show_time(*micros, "%FT%T%.f"),
            (Kind::Decimal(scale @ 1..), Datum::Whole(value)) => {
                let digits = format!("{:01$}", value.unsigned_abs(), usize::from(scale) + 1);
                let (whole, fraction) = digits.split_at(digits.len() - usize::from(scale));
                format!("{}{whole}.{fraction}", if *value < 0 { "-" } else { "" })
            }
            (_, Datum::Whole(value)) => value.to_string(),
            (_, Datum::Real(value)) => format!("{value:?}"),
            (_, Datum::Text(text)) => text.to_string(),
        }
    }
}

pub fn time_at(micros: i128) -> Option<DateTime<chrono::Utc>> {
    DateTime::from_timestamp_micros(micros.try_into().ok()?)
}

pub fn show_time(micros: i128, format: &str) -> String {
    time_at(micros).map_or_else(|| micros.to_string(), |time| time.format(format).to_string())
}
