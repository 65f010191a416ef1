//! The likely size of one shuffle, with its range and the evidence that it rests on.

use serde::Serialize;

use super::guess::Guess;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Range {
    pub low: i64,
    pub mid: i64,
    pub high: i64,
}

impl Range {
    pub(super) fn of(guess: Guess) -> Self {
        Self { low: guess.low.round() as i64, mid: guess.mid.round() as i64, high: guess.high.round() as i64 }
    }

    pub fn within(mid: f64, factor: f64) -> Self {
        Self::of(Guess::within(mid, factor))
    }
}

/// The weakest evidence that an estimate rests on. Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    Counters,
    Given,
    ShareOfCounters,
    Records,
    Tasks,
    ColumnStats,
    RowCounts,
    ForeignRowCounts,
    Siblings,
    FileSize,
    Explained,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Likely {
    pub bytes: Range,
    pub evidence: Evidence,
    /// How many values the key that picks the reducer has, if statistics say.
    pub keys: Option<i64>,
    /// The share of rows in which that key is NULL.
    pub null_share: f64,
    pub records: f64,
    /// Whether its key is one integer.
    pub has_integer_key: bool,
}

impl Likely {
    pub fn of_size(bytes: Range, evidence: Evidence) -> Self {
        Self { bytes, evidence, keys: None, null_share: 0.0, records: 0.0, has_integer_key: false }
    }

    /// The least that the fullest key is known to hold.
    pub fn largest_key_bytes(&self) -> i64 {
        (self.bytes.mid as f64 * self.keys.map_or(0.0, |keys| 1.0 / keys.max(1) as f64).max(self.null_share)) as i64
    }

    /// Two inputs of one stage.
    pub(super) fn and(self, other: Self) -> Self {
        let (a, b) = (self.bytes, other.bytes);
        let bytes = Range {
            low: a.low.saturating_add(b.low),
            mid: a.mid.saturating_add(b.mid),
            high: a.high.saturating_add(b.high),
        };
        Self {
            bytes,
            evidence: self.evidence.max(other.evidence),
            keys: self.keys.zip(other.keys).map(|(a, b)| a.max(b)),
            null_share: (self.null_share * a.mid as f64 + other.null_share * b.mid as f64) / bytes.mid.max(1) as f64,
            records: self.records + other.records,
            ..self
        }
    }
}
