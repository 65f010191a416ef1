//! The periods of a table that is partitioned by time, and the names that its partitions would have in other periods.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use chrono::format::{Item, StrftimeItems};
use chrono::{Datelike, Months, NaiveDateTime, TimeDelta};

use super::time_keys::{self, TimeKeys};
use super::{Column, partition_name};

const DAY: TimeDelta = TimeDelta::days(1);
/// How many periods tell how far apart periods are, and which partitions one has.
const TELLING_PERIODS: usize = 7;
/// A partition later than this after the present is made in advance, or by mistake.
const AHEAD: TimeDelta = TimeDelta::days(2);

pub struct Calendar {
    names: Arc<[Box<str>]>,
    /// The start of each period, with the positions of its partitions' names.
    periods: BTreeMap<NaiveDateTime, Vec<usize>>,
    keys: TimeKeys,
    /// For each partition key that depends on the time, how its value is spelt in a name.
    spellings: Vec<Option<Vec<Item<'static>>>>,
    is_monthly: bool,
    /// The usual time from one period to the next.
    gap: TimeDelta,
    /// One name for each kind of partition in a recent period, such as each hour of a day.
    kinds: Vec<String>,
}

impl Calendar {
    /// None unless the names tell the time.
    pub fn of(columns: &[Column], names: Arc<[Box<str>]>, now: NaiveDateTime) -> Option<Self> {
        let keys = TimeKeys::find(columns, names.iter().map(|name| &**name))?;
        let mut periods: BTreeMap<NaiveDateTime, Vec<usize>> = BTreeMap::new();
        for (at, name) in names.iter().enumerate() {
            if let Some(start) = keys.moment(name).and_then(time_keys::start) {
                periods.entry(start).or_default().push(at);
            }
        }
        if *periods.first_key_value()?.0 < now + AHEAD {
            periods.split_off(&(now + AHEAD));
        }
        let samples: Vec<(NaiveDateTime, &str)> =
            periods.iter().rev().take(400).map(|(start, own)| (*start, &*names[own[0]])).collect();
        let mut gaps: Vec<_> = samples.windows(2).take(TELLING_PERIODS).map(|two| two[0].0 - two[1].0).collect();
        gaps.sort_unstable();
        let mut calendar = Self {
            spellings: (0..columns.len()).map(|at| keys.spelling(columns, at, &samples).map(in_names)).collect(),
            is_monthly: keys.moment(samples[0].1)?[2] == 0,
            // One gap, as after a first load and a first night, shows no habit.
            gap: gaps
                .get(gaps.len().saturating_sub(1) / 2)
                .map_or(DAY, |&gap| if gaps.len() > 1 { gap } else { gap.min(DAY) }),
            names: names.clone(),
            periods,
            keys,
            kinds: Vec::new(),
        };
        let recent = calendar.newest_first().take(TELLING_PERIODS).flatten();
        let mut kinds: Vec<String> = recent.map(|name| calendar.moved(name, calendar.newest())).collect();
        kinds.sort_unstable();
        kinds.dedup();
        calendar.kinds = kinds;
        Some(calendar)
    }

    pub fn newest(&self) -> NaiveDateTime {
        self.periods.last_key_value().map(|(start, _)| *start).unwrap_or_default()
    }

    /// The names of each period's partitions.
    pub fn newest_first(&self) -> impl Iterator<Item = impl Iterator<Item = &str>> {
        self.periods.values().rev().map(|own| own.iter().map(|&at| &*self.names[at]))
    }

    pub fn period_of(&self, name: &str) -> Option<NaiveDateTime> {
        self.keys.moment(name).and_then(time_keys::start)
    }

    /// Such as `dt=2024-03-04`, for `dt=2024-03-04/hr=7`.
    pub fn period_name(&self, name: &str) -> String {
        self.keys.period_name(name)
    }

    pub fn is_time_key(&self, position: usize) -> bool {
        self.spellings.get(position).is_some_and(Option::is_some)
    }

    pub fn is_monthly(&self) -> bool {
        self.is_monthly
    }

    pub fn gap(&self) -> TimeDelta {
        self.gap
    }

    /// The names that the partitions of a period would have.
    pub fn names_in(&self, period: NaiveDateTime) -> impl Iterator<Item = String> {
        self.kinds.iter().map(move |name| self.moved(name, period))
    }

    /// The name of the same partition in another period.
    pub fn moved(&self, name: &str, period: NaiveDateTime) -> String {
        let mut moved = String::with_capacity(name.len() + 2);
        for (pair, spelling) in name.split('/').zip(&self.spellings) {
            moved.extend((!moved.is_empty()).then_some('/'));
            match spelling.as_ref().zip(pair.split_once('=')) {
                Some((items, (key, _))) => _ = write!(moved, "{key}={}", period.format_with_items(items.iter())),
                None => moved.push_str(pair),
            }
        }
        moved
    }

    /// The value that a key has at a time, if it depends on the time.
    pub fn value_at(&self, position: usize, time: NaiveDateTime) -> Option<String> {
        let name = self.names_in(self.period_at(time)).next().filter(|_| self.is_time_key(position))?;
        partition_name::value_at(&name, position).map(String::from)
    }

    /// The start of the period that holds a time. Each day counts as a period, even if the table skips most.
    pub fn period_at(&self, time: NaiveDateTime) -> NaiveDateTime {
        if self.is_monthly {
            return time.date().with_day(1).unwrap_or_default().into();
        }
        let late = (time - self.newest()).num_seconds().rem_euclid(self.step().num_seconds());
        time - TimeDelta::seconds(late)
    }

    /// The periods from the one that holds `from` up to the one that holds `to`.
    pub fn between(&self, from: NaiveDateTime, to: NaiveDateTime) -> impl Iterator<Item = NaiveDateTime> {
        std::iter::successors(Some(self.period_at(from)), |&period| Some(self.after(period)))
            .take_while(move |period| *period <= to)
    }

    pub fn after(&self, period: NaiveDateTime) -> NaiveDateTime {
        if self.is_monthly { period + Months::new(1) } else { period + self.step() }
    }

    fn step(&self) -> TimeDelta {
        self.gap.clamp(TimeDelta::minutes(1), DAY)
    }

    /// Of periods in order, as many as a table has that is loaded each week or month.
    pub fn thinned(&self, mut periods: Vec<NaiveDateTime>) -> Vec<NaiveDateTime> {
        if !self.is_monthly && self.gap > DAY {
            periods.reverse();
            periods.dedup_by(|earlier, kept| *kept - *earlier < self.gap * 9 / 10);
            periods.reverse();
        }
        periods
    }
}

/// A pattern of `strftime`'s for a value, as it must be for the name that holds the value.
fn in_names(spelling: String) -> Vec<Item<'static>> {
    let escaped = |item| match item {
        Item::Literal(text) => Item::OwnedLiteral(partition_name::escaped(text).into()),
        other => Item::to_owned(other),
    };
    StrftimeItems::new(&spelling).map(escaped).collect()
}

#[cfg(test)]
mod tests {
    use chrono::NaiveDate;
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    /// Each with the hours from one partition to the next.
    const SPELLINGS: [(&str, i64); 11] = [
        ("dt=%Y-%m-%d", 24),
        ("dt=%Y%m%d/region=eu", 24),
        ("region=eu/dt=%Y%%2F%m%%2F%d", 24),
        ("dt=%Y-%-m-%-d", 24),
        ("ts=%Y-%m-%d 00%%3A00%%3A00", 24),
        ("hour=%Y%m%d%H", 1),
        ("ts=%Y-%m-%dT%H", 6),
        ("year=%Y/month=%m/day=%d", 24),
        ("y=%Y/m=%-m/d=%-d/hr=7", 24),
        ("month=%Y-%m/dt=%Y-%m-%d", 24),
        ("year=%Y/month=%m/dt=%Y%m%d", 24),
    ];

    fn calendar(names: Vec<String>) -> Calendar {
        let keys = names[0].split('/').map(|pair| Column::new(pair.split('=').next().unwrap(), "string".into(), None));
        let now = NaiveDate::from_ymd_opt(2040, 1, 1).unwrap().into();
        Calendar::of(&keys.collect::<Vec<_>>(), names.iter().map(|name| name.as_str().into()).collect(), now).unwrap()
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn later_periods_get_the_names_that_a_loader_would_give(
            (spelling, hours) in prop::sample::select(&SPELLINGS[..]),
            first in 0..3000_i64,
            ahead in 1..500_i64,
        ) {
            let origin: NaiveDateTime = NaiveDate::from_ymd_opt(2020, 1, 1).unwrap().into();
            let time = |at: i64| origin + TimeDelta::days(first) + TimeDelta::hours(at * hours);
            let name = |at: i64| time(at).format(spelling).to_string();
            let calendar = calendar((0..130).map(name).collect());
            let periods = calendar.between(calendar.newest(), time(129 + ahead));
            let names: Vec<String> = periods.flat_map(|period| calendar.names_in(period)).collect();
            prop_assert_eq!(names, (129..=129 + ahead).map(name).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_month_follows_a_month_and_a_sentinel_is_not_the_newest() {
        let names = ["09", "10", "11", "12"].map(|month| format!("month=2023{month}"));
        let calendar = calendar(names.into_iter().chain(["month=209912".to_owned()]).collect());
        assert!(calendar.names_in(calendar.after(calendar.newest())).eq(["month=202401"]));
    }
}
