//! Which periods a filter spans that a table does not have yet.

use chrono::{NaiveDate, NaiveDateTime, TimeDelta};

use crate::catalog::{Calendar, Selection, partition_name, time_in};
use crate::plan::Read;

/// A filter that reaches this far from the job's day has no end on that side.
const ENDLESS: TimeDelta = TimeDelta::days(800);
/// How far after the job's day a window may end.
const AFTER_THE_JOB: TimeDelta = TimeDelta::days(100);
/// How long after the newest partition the next date may be. A weekend is in between.
const NEXT_DAYS: TimeDelta = TimeDelta::days(3);

#[derive(Debug, PartialEq)]
pub enum Window {
    /// Their starts, in order.
    Periods(Vec<NaiveDateTime>),
    /// All up to the job's day, or all since some real date.
    History,
    Unknown,
}

impl Read {
    /// False if it is plain, without a calendar, that the filter asks for no time after the partitions that it selects.
    pub fn may_go_beyond(&self, selected: &Selection) -> bool {
        let times = selected.parts.iter().rev().take(1).flat_map(|last| partition_name::values(&last.name));
        let latest = times.filter_map(|value| time_in(&value)).max();
        self.filter_on_keys().is_some_and(|filter| filter.columns().next().is_some())
            && (self.unfilled.job_day.is_some()
                || selected.parts.is_empty()
                || self.times_named().into_iter().max() > latest)
    }

    /// For a filter whose placeholders stand for a time.
    pub fn window(&self, calendar: &Calendar, job_day: NaiveDate) -> Window {
        let (selects, job_day) = (self.period_test(calendar), job_day.and_hms_opt(23, 59, 59).unwrap_or_default());
        if selects(calendar.period_at(job_day - ENDLESS)) {
            return Window::History;
        }
        let is_endless = selects(calendar.period_at(job_day + ENDLESS));
        let (mut from, mut to) = (job_day - ENDLESS, if is_endless { job_day } else { job_day + AFTER_THE_JOB });
        // Plain comparisons show where to look, which spares trying every day.
        let mut times = if self.is_plain() { self.times_named() } else { Vec::new() };
        times.retain(|it| (from..to + ENDLESS).contains(it));
        if let Some((first, last)) = times.iter().min().zip(times.iter().max()) {
            from = *first - TimeDelta::days(1);
            to = if is_endless { to } else { (*last + TimeDelta::days(32)).min(to.max(*last + TimeDelta::days(1))) };
        }
        let periods: Vec<_> = calendar.between(from, to).filter(|&period| selects(period)).collect();
        // `dt >= '${start}'` may start anywhere.
        let starts_at_placeholder =
            periods.first().is_none_or(|&first| first >= calendar.period_at(job_day.date().into()))
                && self.unfilled.placeholders.iter().all(|it| it.days.is_none());
        if periods.is_empty() || is_endless && starts_at_placeholder {
            return Window::Unknown;
        }
        Window::Periods(calendar.thinned(periods))
    }

    /// The periods just after the newest that the filter ends with. `has_stored` says that it selects something else.
    pub fn next_periods(&self, calendar: &Calendar, has_stored: bool) -> Vec<NaiveDateTime> {
        let (selects, newest) = (self.period_test(calendar), calendar.newest());
        // A month that has begun is read as it is.
        if has_stored && self.times_named().iter().all(|time| *time <= newest) {
            return Vec::new();
        }
        let reach =
            if calendar.is_monthly() { TimeDelta::days(31) } else { NEXT_DAYS.max(calendar.gap() + NEXT_DAYS / 3) };
        let last = calendar.period_at(newest + reach);
        let mut next: Vec<_> = calendar.between(calendar.after(newest), last).filter(|&it| selects(it)).collect();
        if next.last() == Some(&last) && selects(calendar.after(last)) {
            let is_from_now_on = !has_stored && selects(calendar.period_at(newest + ENDLESS));
            next.truncate(is_from_now_on.into());
        } else if next.is_empty() && !has_stored && selects(newest) {
            // The next hour of a day that has begun.
            next.push(newest);
        }
        calendar.thinned(next)
    }

    fn period_test<'a>(&'a self, calendar: &'a Calendar) -> impl Fn(NaiveDateTime) -> bool + 'a {
        let (of_time, of_all) = (self.test_of_keys(|at| calendar.is_time_key(at)), self.partition_test());
        move |period| {
            let mut names = calendar.names_in(period).peekable();
            names.peek().is_some_and(|name| of_time(name)) && names.any(|name| of_all(&name))
        }
    }
}
