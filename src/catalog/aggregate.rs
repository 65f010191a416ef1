//! Combines the column statistics of several partitions, as the metastore does for `get_aggr_stats_for`.
//!
//! This mirrors a stock metastore (`MetaStoreDirectSql`): counts are summed, and every other figure, the distinct
//! count included, is the extreme among the partitions. Where two or more partitions have a column and others lack
//! it, the figures are extended along a straight line over the partitions' positions.

use super::{Bound, ColumnStats, ColumnSummary, StatsByColumn};

pub fn aggregate_columns(parts: &[&StatsByColumn], columns: &[String]) -> ColumnSummary {
    let mut summary = ColumnSummary::default();
    for column in columns {
        let found: Vec<_> = parts.iter().enumerate().filter_map(|(at, part)| Some((at, part.get(column)?))).collect();
        summary.is_partial |= found.len() < parts.len();
        if !found.is_empty() {
            summary.columns.insert(column.clone(), Samples { found, parts: parts.len() }.combine());
        }
    }
    summary
}

/// One column's statistics, each with the position of its partition.
struct Samples<'a> {
    found: Vec<(usize, &'a ColumnStats)>,
    parts: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Least,
    Greatest,
}

impl Samples<'_> {
    fn combine(&self) -> ColumnStats {
        let greatest = |read: fn(&ColumnStats) -> Option<Bound>| self.extreme(End::Greatest, read);
        let (low, high) = (self.extreme(End::Least, |it| it.low), greatest(|it| it.high));
        let mut distinct = greatest(|it| it.distinct.map(Bound::Whole)).map(Bound::as_i64);
        if let (Some(Bound::Whole(low)), Some(Bound::Whole(high))) = (low, high) {
            distinct = distinct.map(|count| count.min(high.wrapping_sub(low).wrapping_add(1)));
        }
        ColumnStats {
            nulls: self.sum(|it| Some(it.nulls)).unwrap_or_default(),
            distinct,
            low,
            high,
            mean_length: greatest(|it| it.mean_length.map(Bound::Real)).map(Bound::as_f64),
            longest: greatest(|it| it.longest.map(Bound::Whole)).map(Bound::as_i64),
            trues: self.sum(|it| it.trues),
            falses: self.sum(|it| it.falses),
        }
    }

    fn is_extended(&self) -> bool {
        (2..self.parts).contains(&self.found.len())
    }

    fn sum(&self, read: fn(&ColumnStats) -> Option<i64>) -> Option<i64> {
        let sum = self.found.iter().filter_map(|(_, stats)| read(stats)).reduce(i64::saturating_add)?;
        Some(if self.is_extended() { (sum / self.found.len() as i64).saturating_mul(self.parts as i64) } else { sum })
    }

    fn extreme(&self, end: End, read: fn(&ColumnStats) -> Option<Bound>) -> Option<Bound> {
        let values = || self.found.iter().filter_map(|&(at, stats)| Some((at, read(stats)?)));
        let order = |a: &(usize, Bound), b: &(usize, Bound)| match (a.1, b.1) {
            (Bound::Whole(a), Bound::Whole(b)) => a.cmp(&b),
            (a, b) => a.as_f64().total_cmp(&b.as_f64()),
        };
        let (least, greatest) = (values().min_by(order)?, values().max_by(order)?);
        let (from, through) = if end == End::Greatest { (least, greatest) } else { (greatest, least) };
        if !self.is_extended() || from.0 == through.0 {
            return Some(through.1);
        }
        let to_edge = if through.0 > from.0 { self.parts - 1 - from.0 } else { from.0 };
        let between = from.0.abs_diff(through.0);
        Some(match (from.1, through.1) {
            (Bound::Whole(a), Bound::Whole(b)) => {
                Bound::Whole(a.wrapping_add(b.wrapping_sub(a).wrapping_mul(to_edge as i64) / between as i64))
            }
            (a, b) => Bound::Real(a.as_f64() + (b.as_f64() - a.as_f64()) * to_edge as f64 / between as f64),
        })
    }
}
