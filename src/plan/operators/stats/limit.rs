//! LIMIT.

use crate::base::Release;
use crate::estimate::Stats;

pub fn derive(limit: i64, input: &Stats, release: Release) -> Stats {
    let mut stats = input.clone();
    if limit <= input.rows && input.has_columns() {
        stats.shrink(limit, &[], release);
    } else if limit < input.rows {
        stats.resize(limit, (input.bytes / input.rows).saturating_mul(limit), release);
    }
    stats
}
