//! Constant values, and Hive's conversions between them.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};

use crate::catalog::DataType;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Boolean(bool),
    /// Also an interval, in months or in seconds.
    Whole(i64),
    /// Also a decimal.
    Real(f64),
    Text(Arc<str>),
    Date(NaiveDate),
    Timestamp(NaiveDateTime),
}

/// NaN is unequal to itself, so no table finds it. Nor would a search of a list.
impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Null => {}
            Value::Boolean(value) => value.hash(state),
            Value::Whole(value) => value.hash(state),
            // Adding 0 makes the two zeros one.
            Value::Real(value) => (value + 0.0).to_bits().hash(state),
            Value::Text(text) => text.hash(state),
            Value::Date(date) => date.hash(state),
            Value::Timestamp(time) => time.hash(state),
        }
    }
}

impl Value {
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Value::Whole(value) => Some(*value as f64),
            Value::Real(value) => Some(*value),
            Value::Boolean(value) => Some(f64::from(*value)),
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    pub fn as_i64(&self) -> Option<i64> {
        match self {
            Value::Whole(value) => Some(*value),
            Value::Text(text) => text.trim().parse().ok().or(self.as_f64().map(|value| value as i64)),
            other => other.as_f64().map(|value| value as i64),
        }
    }

    pub fn as_time(&self) -> Option<NaiveDateTime> {
        match self {
            Value::Date(date) => Some(date.and_time(NaiveTime::MIN)),
            Value::Timestamp(time) => Some(*time),
            Value::Text(text) => {
                let (date, rest) = NaiveDate::parse_and_remainder(text.trim(), "%Y-%m-%d").ok()?;
                let time =
                    rest.strip_prefix([' ', 'T']).map(|time| NaiveTime::parse_from_str(time, "%H:%M:%S%.f").ok());
                Some(date.and_time(if rest.is_empty() { NaiveTime::MIN } else { time?? }))
            }
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<Arc<str>> {
        Some(
            match self {
                Value::Null => return None,
                Value::Text(text) => return Some(text.clone()),
                Value::Boolean(value) => value.to_string().to_uppercase(),
                Value::Whole(value) => value.to_string(),
                Value::Real(value) => format!("{value:?}"),
                Value::Date(date) => date.to_string(),
                Value::Timestamp(time) => time.to_string(),
            }
            .into(),
        )
    }

    /// `CAST`, which gives NULL for what it cannot convert. None for a type whose values we do not hold.
    pub fn cast(&self, ty: &DataType) -> Option<Value> {
        let converted = match ty {
            _ if *self == Value::Null => None,
            DataType::TinyInt => self.as_i64().map(|value| Value::Whole((value as i8).into())),
            DataType::SmallInt => self.as_i64().map(|value| Value::Whole((value as i16).into())),
            DataType::Int => self.as_i64().map(|value| Value::Whole((value as i32).into())),
            DataType::BigInt => self.as_i64().map(Value::Whole),
            DataType::Float | DataType::Double => self.as_f64().map(Value::Real),
            DataType::Decimal(_, scale) => {
                let unit = 10_f64.powi((*scale).min(15).into());
                self.as_f64().map(|value| Value::Real((value * unit).round() / unit))
            }
            DataType::String => self.as_text().map(Value::Text),
            DataType::Varchar(length) | DataType::Char(length) => {
                self.as_text().map(|text| Value::Text(text.chars().take(*length as usize).collect::<String>().into()))
            }
            DataType::Date => self.as_time().map(|time| Value::Date(time.date())),
            DataType::Timestamp if self.as_time().is_some() || matches!(self, Value::Text(_)) => {
                self.as_time().map(Value::Timestamp)
            }
            DataType::Boolean => Some(Value::Boolean(match self {
                Value::Text(text) => !["", "false", "no", "off", "0"].contains(&text.to_lowercase().as_str()),
                other => other.as_f64()? != 0.0,
            })),
            _ => return None,
        };
        Some(converted.unwrap_or(Value::Null))
    }

    /// As Hive compares across types: text beside a number as a number, and beside a time as a time.
    /// None where the answer is NULL.
    pub fn compare(&self, other: &Value) -> Option<Ordering> {
        match (self, other) {
            (Value::Whole(a), Value::Whole(b)) => Some(a.cmp(b)),
            (Value::Text(a), Value::Text(b)) => Some(a.cmp(b)),
            (Value::Date(_) | Value::Timestamp(_), _) | (_, Value::Date(_) | Value::Timestamp(_)) => {
                Some(self.as_time()?.cmp(&other.as_time()?))
            }
            _ => self.as_f64()?.partial_cmp(&other.as_f64()?),
        }
    }
}
