//! The partitions that stand in for those which a job will read, and that are not there yet.

use std::sync::Arc;

use serde::Serialize;

use super::{Calendar, Part};

/// What a table's next partitions are likely to resemble.
pub struct Usual {
    /// None if the table is not partitioned by time.
    pub calendar: Option<Arc<Calendar>>,
    /// Those of a recent period of the median size, or else the last ones by name. The largest is first.
    pub parts: Vec<Part>,
}

/// Partitions that were planned in the place of those that the real run will read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StandIn {
    /// The placeholders in the filter. Empty if it names the next date.
    pub placeholders: Vec<String>,
    /// The stored partition or period that stands in, such as `dt=2024-03-04`. None if the filter spans the table's
    /// history, which is then read as it is today.
    pub like: Option<String>,
    /// For how many days, hours or months it stands in. None if it stands in for no time.
    pub periods: Option<usize>,
}

impl Usual {
    /// `periods` are recent ones, the newest first. One that is empty, half loaded or a freak is not the median.
    pub fn median(calendar: Arc<Calendar>, mut periods: Vec<Vec<Part>>) -> Self {
        let bytes = |parts: &Vec<Part>| parts.iter().filter_map(weight).reduce(i64::saturating_add);
        let mut sizes: Vec<i64> = periods.iter().filter_map(bytes).collect();
        sizes.sort_unstable();
        let median = sizes.get(sizes.len() / 2).copied();
        let at = periods.iter().position(|parts| bytes(parts) == median);
        Self::new(Some(calendar), at.map(|at| periods.swap_remove(at)).unwrap_or_default())
    }

    pub fn new(calendar: Option<Arc<Calendar>>, mut parts: Vec<Part>) -> Self {
        parts.reverse();
        parts.sort_by_key(|part| std::cmp::Reverse(weight(part)));
        Self { calendar, parts }
    }
}

/// The bytes on disk, or whatever else tells the partitions of one table apart.
fn weight(part: &Part) -> Option<i64> {
    let foreign = || part.foreign.as_ref().and_then(|it| it.bytes.positive().or(it.rows.positive()));
    part.file_bytes()
        .filter(|&bytes| bytes > 0)
        .or(part.stats.raw_bytes.positive())
        .or(part.stats.rows.positive())
        .or_else(foreign)
}
