//! A few partitions, each many times the median, hold most of the bytes.
//!
//! Settings that suit a usual partition starve these, and a write that gives each partition one reducer waits for them.
//!
//! Fix: none in one statement. Get advice for the large partitions on their own, or choose a more even key.

use super::finding::affected;
use super::subject::Subject;
use super::{Observation, Severity};
use crate::base::number::size;
use crate::catalog::Part;

/// "A few" is at most one in this many.
const FEW: usize = 5;

pub fn check(subject: &Subject) -> Option<Observation> {
    let bytes = |part: &Part| part.stats.total_bytes.positive();
    let mut sizes: Vec<i64> = subject.selection.parts.iter().filter_map(bytes).collect();
    let middle = sizes.len() / 2;
    let median = *(sizes.len() >= FEW).then(|| sizes.select_nth_unstable(middle))?.1;
    let parts = subject.parts(|part| bytes(part) >= Some(median.saturating_mul(subject.thresholds.uneven_factor)));
    let largest = parts.iter().max_by_key(|part| bytes(part))?;
    let message = |who: &str| {
        format!(
            "{who} most of the bytes: {} holds {}, and the median {}.",
            largest.name,
            size(bytes(largest).unwrap_or(0)),
            size(median)
        )
    };
    let found = affected(subject, &parts, Severity::Info, message)
        .filter(|found| found.share > 0.5 && parts.len() * FEW <= sizes.len())?;
    Some(found.remedy("Get advice for the large partitions on their own (advise --where), or choose a more even key."))
}
