//! The usual period of a table that is partitioned by time. Jobs read a day of such a table, not its whole history.

use std::collections::BTreeMap;

use super::time_keys::{Moment, TimeKeys};
use super::{ColumnStats, ColumnSummary, Part, RowState, Selection, StatsByColumn, aggregate_columns};

/// This many periods count as recent, and a table with more has a history. Two weeks hold each weekday twice.
const RECENT_PERIODS: usize = 14;

impl Selection {
    /// A recent period of the median size, with all its partitions, and its name, such as `dt=2024-03-04`.
    /// None unless the table is partitioned by time and has a history.
    pub fn usual_period(&self) -> Option<(String, Selection)> {
        if self.parts.len() <= RECENT_PERIODS {
            return None;
        }
        let keys = TimeKeys::find(&self.table.partition_keys, self.parts.iter().map(|part| &*part.name))?;
        let usual = median(recent_periods(&keys, &self.parts)?);
        let parts: Vec<Part> =
            self.parts.iter().filter(|part| keys.moment(&part.name) == Some(usual)).cloned().collect();
        let name = keys.period_name(&parts.first()?.name);
        let columns = self.columns.as_ref().map(|summary| narrow(summary, &self.parts, &parts));
        let (table, gaps, outlook) = (self.table.clone(), self.gaps.clone(), self.outlook.clone());
        Some((name, Selection { table, parts, columns, gaps, outlook, lake: None, ..*self }))
    }
}

/// The newest periods that hold data, with their bytes on disk. None if there are no older ones, or if most of the
/// table belongs to no period, as where `end_date=9999-12-31` holds every current row.
fn recent_periods(keys: &TimeKeys, parts: &[Part]) -> Option<BTreeMap<Moment, Option<i64>>> {
    let mut recent: BTreeMap<Moment, Option<i64>> = BTreeMap::new();
    let mut has_history = false;
    let (mut dated, mut undated) = (0_i64, 0_i64);
    for part in parts.iter().rev().filter(|part| part.row_state() != RowState::Empty) {
        let weight = part.file_bytes().unwrap_or(1);
        let Some(moment) = keys.moment(&part.name) else {
            undated = undated.saturating_add(weight);
            continue;
        };
        dated = dated.saturating_add(weight);
        let bytes = recent.entry(moment).or_default();
        *bytes = bytes.iter().copied().chain(part.file_bytes()).reduce(i64::saturating_add);
        if recent.len() > RECENT_PERIODS {
            recent.pop_first();
            has_history = true;
        }
    }
    (has_history && dated >= undated).then_some(recent)
}

/// Periods of unknown size count only if all are so. Of two in the middle, it is the larger.
fn median(periods: BTreeMap<Moment, Option<i64>>) -> Moment {
    let mut by_size: Vec<_> = periods.into_iter().map(|(moment, bytes)| (bytes, moment)).collect();
    if by_size.iter().any(|(bytes, _)| bytes.is_some()) {
        by_size.retain(|(bytes, _)| bytes.is_some());
    }
    by_size.sort_unstable();
    by_size[by_size.len() / 2].1
}

/// The column statistics of `period`: its own where they were loaded, or else its share of those of `all`.
/// A summary's distinct counts are already those of one partition, the largest.
pub(super) fn narrow(summary: &ColumnSummary, all: &[Part], period: &[Part]) -> ColumnSummary {
    let own: Vec<&StatsByColumn> = period.iter().filter_map(|part| Some(&part.detail.as_ref()?.columns)).collect();
    if own.len() == period.len() && own.iter().all(|columns| !columns.is_empty()) {
        let names: Vec<String> = summary.columns.keys().chain(&summary.refused).cloned().collect();
        return aggregate_columns(&own, &names);
    }
    let rows = |parts: &[Part]| parts.iter().filter_map(|part| part.stats.rows.positive()).reduce(i64::saturating_add);
    let period_rows = rows(period);
    let share = match period_rows.zip(rows(all)) {
        Some((some, all)) => some as f64 / all as f64,
        None => period.len() as f64 / all.len() as f64,
    };
    let scaled = |count: i64| (count as f64 * share).round() as i64;
    let mut narrowed = summary.clone();
    for stats in narrowed.columns.values_mut() {
        *stats = ColumnStats {
            nulls: scaled(stats.nulls),
            trues: stats.trues.map(scaled),
            falses: stats.falses.map(scaled),
            distinct: stats.distinct.map(|count| count.min(period_rows.unwrap_or(count))),
            ..*stats
        };
    }
    narrowed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::testing::{counted_part, selection};

    /// A table with a partition for each of `days` in March 2024, which holds `day` megabytes.
    fn march(days: i64, name: impl Fn(i64) -> String) -> Selection {
        selection((1..=days).map(|day| counted_part(&name(day), day * 1_000_000)).collect())
    }

    fn usual(selection: &Selection) -> Option<String> {
        selection.usual_period().map(|(name, _)| name)
    }

    #[test]
    fn time_is_known_in_its_usual_spellings() {
        let spellings = [
            "dt=2024-03-DD",
            "ds=202403DD",
            "dt=2024%2F03%2FDD",
            "hour=202403DD07",
            "ts=2024-03-DD 07%3A00%3A00",
            "ts=2024-03-DDT07",
            "year=2024/month=03/day=DD",
            "p_year=2024/p_month=3/p_day=DD",
            "y=2024/m=3/d=DD",
        ];
        for spelling in spellings {
            let name = |day: i64| spelling.replace("DD", &format!("{day:02}"));
            // The recent days are the 17th to the 30th.
            assert_eq!(usual(&march(30, name)), Some(name(24)));
        }
        let unpadded = march(30, |day| format!("year=2024/month=3/day={day}"));
        assert_eq!(usual(&unpadded).unwrap(), "year=2024/month=3/day=24");
        let monthly = march(24, |at| format!("month={}-{:02}", 2022 + (at - 1) / 12, (at - 1) % 12 + 1));
        assert_eq!(usual(&monthly).unwrap(), "month=2023-06");
    }

    #[test]
    fn other_keys_and_short_histories_have_no_period() {
        assert_eq!(usual(&march(14, |day| format!("dt=2024-03-{day:02}"))), None);
        assert_eq!(usual(&march(30, |at| format!("store={at}"))), None);
        assert_eq!(usual(&march(30, |at| format!("store={}", 2000 + at))), None);
        assert_eq!(usual(&march(30, |at| format!("store={}", 201_000 + at * 3))), None);
        assert_eq!(usual(&march(30, |at| format!("dt=2024-03-01/store={at}"))), None);
    }

    #[test]
    fn a_period_has_all_its_partitions_wherever_its_key_stands() {
        let days = |region| (1..=30).map(move |day| format!("region={region}/dt=2024-03-{day:02}/hr=7"));
        let parts = ["eu", "us"].into_iter().flat_map(days).map(|name| counted_part(&name, 1_000_000));
        let (name, period) = selection(parts.collect()).usual_period().unwrap();
        assert_eq!((name.as_str(), period.parts.len(), period.partition_count), ("dt=2024-03-24", 2, 60));
    }

    #[test]
    fn empty_days_and_sentinels_are_not_recent() {
        let mut table = march(30, |day| format!("dt=2024-03-{day:02}"));
        table.parts.extend((1..=30).map(|day| counted_part(&format!("dt=2024-04-{day:02}"), 0)));
        table.parts.push(counted_part("dt=__HIVE_DEFAULT_PARTITION__", 1_000_000));
        assert_eq!(usual(&table).unwrap(), "dt=2024-03-24");
        table.parts.push(counted_part("dt=9999-12-31", 1_000_000_000));
        assert_eq!(usual(&table), None);
    }

    #[test]
    fn a_period_gets_its_share_of_the_nulls() {
        let days = (1..=20).map(|day| counted_part(&format!("dt=2024-03-{day:02}"), 1_000_000));
        let mut table = selection(days.collect());
        let id = ColumnStats { nulls: 2000, distinct: Some(500), ..ColumnStats::default() };
        table.columns = Some(ColumnSummary { columns: [("id".to_owned(), id)].into(), ..ColumnSummary::default() });
        let id = table.usual_period().unwrap().1.columns.unwrap().columns.remove("id").unwrap();
        assert_eq!((id.nulls, id.distinct), (100, Some(500)));
    }
}
