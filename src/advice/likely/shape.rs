//! What a column's values look like, and the bytes that they take in a shuffle.
//!
//! Sort keys are written at a fixed width after a NULL marker. Other values are packed: small integers take a byte.

use super::Guess;
use crate::catalog::{ColumnStats, DataType};

/// Of text that nothing is known about. Codes, names and URLs fall in this range.
pub const UNKNOWN_LENGTH: Guess = Guess::new(5.0, 16.0, 60.0);
/// Of an array or map that nothing is known about. An arbitrary guess.
pub const UNKNOWN_ENTRIES: Guess = Guess::new(1.0, 4.0, 15.0);

/// The share of rows that have a value, in a column of NULLs. It is not 0, so that one can divide by it.
pub const NEVER: f64 = 1e-9;

/// A sketch that counts this share of the rows is taken to be of unique values.
const NEARLY_ALL: f64 = 0.9;
/// How much shorter or longer than the mean of a column the texts in some of its rows may be.
const LENGTH_SPREAD: f64 = 4.0;
/// How much rarer than we expect the partners in an outer join may be.
const PARTNER_RARITY: f64 = 10.0;

/// What is known of a column that numbers the rows of each group.
#[derive(Clone, Debug)]
pub struct Rank {
    /// The groups for each row.
    pub(super) firsts: Guess,
    pub(super) has_ties: bool,
    /// Whether it is of the last window, whose keys the flow has.
    pub(super) is_latest: bool,
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub ty: DataType,
    /// Packed, for a value that is not NULL.
    pub bytes: Guess,
    /// The share of rows that are not NULL.
    pub present: f64,
    pub distinct: Option<Guess>,
    pub range: Option<(f64, f64)>,
    /// Of a boolean, the share of rows that are true.
    pub true_share: Option<f64>,
    /// The share of the values that repeat an earlier one. One value holds no more than that.
    pub repeats: f64,
    /// Whether an outer join made it NULL in some rows, so that `present` is a guess.
    pub is_padded: bool,
    /// The bytes of the longest text.
    pub longest: Option<f64>,
    pub rank: Option<Rank>,
}

impl Shape {
    pub fn of_type(ty: &DataType) -> Self {
        let distinct = (*ty == DataType::Boolean).then_some(Guess::exactly(2.0));
        Self {
            ty: ty.clone(),
            bytes: packed(ty),
            present: 1.0,
            distinct,
            range: None,
            true_share: None,
            repeats: 1.0,
            is_padded: false,
            longest: None,
            rank: None,
        }
    }

    pub fn measured(ty: &DataType, stats: &ColumnStats, rows: f64) -> Self {
        let present = (1.0 - stats.nulls as f64 / rows).clamp(NEVER, 1.0);
        let range = stats
            .low
            .zip(stats.high)
            .map(|(low, high)| (low.as_f64(), high.as_f64()))
            .filter(|(a, b)| (b - a).is_finite());
        // A distinct count comes from a sketch.
        let distinct = stats.distinct.map(|count| Guess::within((count as f64).clamp(1.0, rows.max(1.0)), 1.1));
        let firsts = distinct.map_or(0.0, |it| it.mid / (rows * present));
        let plain = Self::of_type(ty);
        let mut shape = Self {
            present,
            distinct: distinct.or(plain.distinct),
            repeats: if firsts >= NEARLY_ALL { 0.0 } else { 1.0 - firsts },
            longest: stats.longest.map(|length| length as f64 + 1.0),
            true_share: stats.trues.map(|it| it as f64 / rows),
            ..plain
        };
        if let Some(mean) = stats.mean_length.filter(|mean| mean.is_finite() && *mean >= 0.0) {
            shape.bytes = Guess::exactly(mean / present + 1.0);
        }
        range.map_or(shape.clone(), |range| shape.ranged(range))
    }

    /// With the width of a value in the middle of the range. Values that repeat may crowd at either end.
    fn ranged(self, (low, high): (f64, f64)) -> Self {
        let width = |magnitude: f64| match self.ty {
            DataType::Int | DataType::BigInt => Some(packed_integer(magnitude)),
            DataType::Decimal(_, scale) => {
                Some(1.0 + packed_integer(128.0 + magnitude * 10_f64.powi(scale.min(4).into())))
            }
            _ => None,
        };
        let bytes = width((low.abs() + high.abs()) / 2.0)
            .zip(width(low.max(-high).max(0.0)))
            .map(|(usual, least)| Guess::within(usual, 1.15).reaching(usual + (least - usual) * self.repeats, usual));
        Self { bytes: bytes.unwrap_or(self.bytes), range: Some((low, high)), ..self }
    }

    /// Notes that only some of its rows are left, picked by their value, so that the mean length may not hold.
    pub fn loosen(&mut self) {
        if let Some(longest) = self.longest.filter(|&longest| longest > self.bytes.mid + 1.0) {
            let mean = self.bytes.mid;
            self.bytes = self.bytes.reaching((mean / LENGTH_SPREAD).max(1.0), longest.min(mean * LENGTH_SPREAD));
        }
    }

    fn presence(&self) -> Guess {
        let present = Guess::exactly(self.present);
        if self.is_padded { present.reaching(self.present / PARTNER_RARITY, 1.0) } else { present }
    }

    /// Its values as the key of a group, where NULL is one.
    pub fn keys(&self) -> Option<Guess> {
        let null = f64::from(self.present < 1.0 && self.present > NEVER);
        Some(self.distinct?.map(|count| count + null))
    }

    pub fn as_value(&self) -> Guess {
        self.bytes.zip(self.presence(), |bytes, present| bytes * present)
    }

    pub fn as_key(&self) -> Guess {
        let width = match self.ty {
            DataType::Int | DataType::Date => Guess::exactly(4.0),
            DataType::BigInt => Guess::exactly(8.0),
            DataType::Timestamp | DataType::TimestampLocal => Guess::exactly(11.0),
            // A sign, an exponent, a byte for each digit, and an end mark.
            DataType::Decimal(..) => self.bytes.map(|packed| 6.0 + 2.0 * (packed - 2.0).max(0.5)),
            DataType::Struct(ref fields) => fields.iter().map(|(_, ty)| Self::of_type(ty).as_key()).sum(),
            _ => self.bytes,
        };
        width.zip(self.presence(), |bytes, present| 1.0 + bytes * present)
    }
}

pub fn packed_integer(magnitude: f64) -> f64 {
    if magnitude <= 127.0 { 1.0 } else { 1.0 + ((magnitude + 1.0).log2() / 8.0).ceil().min(8.0) }
}

fn packed(ty: &DataType) -> Guess {
    let with_header = |content: Guess| content + Guess::exactly(5.0);
    match ty {
        DataType::Void => Guess::exactly(0.0),
        DataType::Boolean | DataType::TinyInt => Guess::exactly(1.0),
        DataType::SmallInt => Guess::exactly(2.0),
        DataType::Date => Guess::exactly(3.0),
        DataType::Float => Guess::exactly(4.0),
        DataType::Double => Guess::exactly(8.0),
        DataType::Int | DataType::YearMonthInterval => Guess::new(1.0, 3.0, 5.0),
        DataType::BigInt | DataType::DayTimeInterval => Guess::new(3.0, 4.5, 8.0),
        DataType::Timestamp | DataType::TimestampLocal => Guess::new(4.0, 4.0, 8.0),
        DataType::Decimal(..) => Guess::new(3.0, 5.0, 8.0),
        DataType::Varchar(most) | DataType::Char(most) => UNKNOWN_LENGTH.map(|length| length.min((*most).into()) + 1.0),
        DataType::String | DataType::Binary | DataType::Unknown => UNKNOWN_LENGTH.map(|length| length + 1.0),
        DataType::Array(item) => with_header(packed(item) * UNKNOWN_ENTRIES),
        DataType::Map(entry) => with_header((packed(&entry.0) + packed(&entry.1)) * UNKNOWN_ENTRIES),
        DataType::Struct(fields) => with_header(fields.iter().map(|(_, ty)| packed(ty)).sum()),
        DataType::Union(types) => with_header(types.first().map_or(Guess::exactly(0.0), packed)),
    }
}
