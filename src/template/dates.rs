//! Dates that a template works out from one that the user has given.

use std::fmt::Write;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};

const LAYOUTS: [&str; 3] = ["%Y-%m-%d", "%Y%m%d", "%Y/%m/%d"];

/// A date at the start of a text, its layout, and the text after it.
pub fn leading_date(text: &str) -> Option<(NaiveDate, &'static str, &str)> {
    text.get(..8).filter(|it| it.starts_with(['1', '2']))?;
    LAYOUTS
        .into_iter()
        .find_map(|layout| NaiveDate::parse_and_remainder(text, layout).ok().map(|(date, rest)| (date, layout, rest)))
}

/// A date, with the time of day if one follows it.
pub fn moment(text: &str) -> Option<NaiveDateTime> {
    let (date, _, rest) = leading_date(text)?;
    let time = rest.get(1..).and_then(|it| NaiveTime::parse_and_remainder(it, "%H:%M:%S").ok());
    Some(date.and_time(time.map_or(NaiveTime::MIN, |(time, _)| time)))
}

/// In the layout that it has.
pub fn shifted(text: &str, days: i32) -> Option<String> {
    let (date, layout, rest) = leading_date(text)?;
    Some(formatted(date.checked_add_signed(TimeDelta::days(days.into()))?.into(), layout)? + rest)
}

/// None if `format` is not one of strftime's.
pub fn formatted(moment: NaiveDateTime, format: &str) -> Option<String> {
    let mut text = String::new();
    write!(text, "{}", moment.format(format)).ok().map(|()| text)
}

/// For a moment that lies `days` from the run, as strftime's `format` prints it. A month or an hour alone has no
/// distance in days, so there the name tells it from others.
pub fn open(name: &str, days: i32, format: &str) -> (String, Option<i32>) {
    match format.contains("%F") || format.contains("%m") && format.contains("%d") {
        true => (name.to_owned(), Some(days)),
        false if days == 0 => (name.to_owned(), None),
        false => (format!("{name}_{days}"), None),
    }
}
