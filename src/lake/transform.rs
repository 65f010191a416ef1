//! Hidden partitions: what a partition's value is made of, and what a test of a column asks of that value.

use std::fmt;

use chrono::Datelike;

use super::datum::{MICROS_IN_DAY, MICROS_IN_HOUR, show_time, time_at};
use super::{Datum, Kind};
use crate::catalog::Test;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    Identity,
    Bucket(u32),
    Truncate(u32),
    Year,
    Month,
    Day,
    Hour,
    /// `void`, which is left where a field was dropped, or one that we do not know.
    Other,
}

impl Transform {
    pub fn parse(text: &str) -> Self {
        let (name, rest) = text.split_once('[').unwrap_or((text, ""));
        match (name, rest.strip_suffix(']').and_then(|number| number.parse().ok())) {
            ("identity", _) => Self::Identity,
            ("bucket", Some(count @ 1..)) => Self::Bucket(count),
            ("truncate", Some(width @ 1..)) => Self::Truncate(width),
            ("year", _) => Self::Year,
            ("month", _) => Self::Month,
            ("day", _) => Self::Day,
            ("hour", _) => Self::Hour,
            _ => Self::Other,
        }
    }

    /// As Hive's `PARTITIONED BY SPEC` has it. None for a field that partitions nothing.
    pub fn describe(self, column: &str) -> Option<String> {
        match self {
            Self::Identity => Some(column.to_owned()),
            Self::Bucket(count) => Some(format!("bucket({count}, {column})")),
            Self::Truncate(width) => Some(format!("truncate({width}, {column})")),
            Self::Other => None,
            _ => Some(format!("{self}({column})")),
        }
    }

    pub(super) fn result(self, source: Kind) -> Kind {
        match self {
            Self::Identity | Self::Truncate(_) | Self::Other => source,
            Self::Day => Kind::Date,
            _ => Kind::Integer,
        }
    }

    /// A test that the partition of every row passes, if the row passes `test`.
    pub(super) fn project(self, test: &Test<Datum>, source: Kind) -> Option<Test<Datum>> {
        let step = |value: &Datum, by: i128| match value {
            Datum::Whole(value) => Datum::Whole(value.saturating_add(by)),
            other => other.clone(),
        };
        let inclusive = match (self, test) {
            (Self::Identity, _) => return Some(test.clone()),
            (Self::Other, _) | (_, Test::NotIn(_)) => return None,
            (_, Test::IsNull | Test::IsNotNull | Test::In(_)) => test.clone(),
            (Self::Bucket(_), _) => return None,
            (_, Test::Less(value)) => Test::AtMost(step(value, -1)),
            (_, Test::Greater(value)) => Test::AtLeast(step(value, 1)),
            _ => test.clone(),
        };
        inclusive.map(|value| self.apply(value, source))
    }

    pub(super) fn apply(self, value: &Datum, source: Kind) -> Option<Datum> {
        let micros = || match (source, value) {
            (Kind::Date, Datum::Whole(days)) => days.checked_mul(MICROS_IN_DAY),
            (Kind::Timestamp, &Datum::Whole(micros)) => Some(micros),
            _ => None,
        };
        let months = || time_at(micros()?).map(|time| i128::from(time.year() - 1970) * 12 + i128::from(time.month0()));
        Some(match (self, value) {
            (Self::Identity, _) => value.clone(),
            (Self::Bucket(count), _) => Datum::Whole(((hash(value, source)? & 0x7fff_ffff) % count).into()),
            (Self::Truncate(width), Datum::Text(text)) => Datum::Text(text.chars().take(width as usize).collect()),
            (Self::Truncate(width), &Datum::Whole(it)) => Datum::Whole(it.checked_sub(it.rem_euclid(width.into()))?),
            (Self::Year, _) => Datum::Whole(months()?.div_euclid(12)),
            (Self::Month, _) => Datum::Whole(months()?),
            (Self::Day, _) => Datum::Whole(micros()?.div_euclid(MICROS_IN_DAY)),
            (Self::Hour, _) => Datum::Whole(micros()?.div_euclid(MICROS_IN_HOUR)),
            _ => return None,
        })
    }

    /// As it stands in a partition's name.
    pub(super) fn show(self, value: &Datum, result: Kind) -> String {
        match (self, value) {
            (Self::Year, Datum::Whole(years)) => years.saturating_add(1970).to_string(),
            (Self::Month, Datum::Whole(months)) => {
                format!("{}-{:02}", 1970 + months.div_euclid(12), 1 + months.rem_euclid(12))
            }
            (Self::Hour, Datum::Whole(hours)) => show_time(hours.saturating_mul(MICROS_IN_HOUR), "%F-%H"),
            _ => result.show(value),
        }
    }
}

/// The opposite of `parse`.
impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bucket(count) => write!(f, "bucket[{count}]"),
            Self::Truncate(width) => write!(f, "truncate[{width}]"),
            Self::Other => f.write_str("void"),
            plain => f.write_str(&format!("{plain:?}").to_lowercase()),
        }
    }
}

/// A decimal is hashed as its fewest bytes with the sign first, and any other number as eight with the lowest first.
fn hash(value: &Datum, kind: Kind) -> Option<u32> {
    let bytes = match (kind, value) {
        (Kind::Decimal(_), Datum::Whole(value)) => {
            let sign_bits = if *value < 0 { value.leading_ones() } else { value.leading_zeros() };
            value.to_be_bytes()[(sign_bits as usize - 1) / 8..].to_vec()
        }
        (_, &Datum::Whole(value)) => i64::try_from(value).ok()?.to_le_bytes().to_vec(),
        (_, Datum::Text(text)) => text.as_bytes().to_vec(),
        (_, Datum::Real(_)) => return None,
    };
    murmur3::murmur3_32(&mut &bytes[..], 0).ok()
}
