//! An operator without a rule of its own (`DefaultStatsRule`).

use crate::base::Release;
use crate::estimate::Stats;

pub fn derive(input: &Stats, release: Release) -> Stats {
    let mut stats = input.clone();
    stats.resize(input.rows, input.bytes, release);
    if release.doubles_nulls_by_default() {
        stats.columns.iter_mut().for_each(|column| column.nulls = column.nulls.wrapping_mul(2));
    }
    stats
}
