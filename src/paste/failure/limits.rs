//! What a log says of a write that passed one of Hive's limits.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::kinds::{Cause, Failure, Usage};
use super::memory;
use super::search::{after, find};
use crate::base::text::pattern;

/// Each is followed by the count and then the limit, or by the limit alone.
const SIGNS: [(Cause, &str); 3] = [
    (Cause::PartitionsOfTask, "dynamic.partitions.pernode. maximum was set to"),
    (Cause::Partitions, "number of dynamic partitions created is"),
    (Cause::Files, "total number of created files now is"),
];

/// Each with its place in `flat`: the log in lower case, on one line.
pub fn read(flat: &str) -> Vec<(usize, Failure)> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d+"));
    let failure = |(cause, sign): (Cause, &str)| {
        let at = find(flat, sign)?;
        let mut numbers = NUMBER.find_iter(after(flat, at, 120)).filter_map(|it| it.as_str().parse::<i64>().ok());
        let counts = numbers.next().and_then(|first| match cause {
            Cause::PartitionsOfTask => Some(Usage { used: first.saturating_add(1), limit: first }),
            _ => Some(Usage { used: first, limit: numbers.next()? }),
        });
        let (process, vertex) = memory::process(flat, at);
        Some((at, Failure { counts, ..Failure::new(cause, process, vertex) }))
    };
    SIGNS.into_iter().filter_map(failure).collect()
}
