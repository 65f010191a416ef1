//! Date and time functions. Times have no zone here, so a round trip through seconds gives back what went in.

use chrono::format::{Parsed, StrftimeItems};
use chrono::{DateTime, Datelike, Months, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike, Weekday};

use crate::catalog::DataType;
use crate::plan::expr::Function::*;
use crate::plan::expr::{Expr, Function, Value};

const DEFAULT_PATTERN: &str = "yyyy-MM-dd HH:mm:ss";

pub(super) fn call(name: Function, values: &[Value]) -> Option<Value> {
    let pattern = || strftime(values.get(1).and_then(Value::as_text).as_deref().unwrap_or(DEFAULT_PATTERN));
    let first = values.first()?;
    let amount = || values.get(1)?.as_i64();
    let known = match name {
        FromUnixtime => {
            let pattern = pattern()?;
            first
                .as_i64()
                .and_then(|seconds| DateTime::from_timestamp(seconds, 0))
                .map(|it| formatted(it.naive_utc(), &pattern))
        }
        UnixTimestamp | ToUnixTimestamp => {
            let pattern = || pattern().filter(|it| !it.contains("%G"));
            let time = if let Value::Text(text) = first { parse(text, &pattern()?) } else { first.as_time() };
            time.map(|time| Value::Whole(time.and_utc().timestamp()))
        }
        DateFormat => {
            let pattern = pattern()?;
            first.as_time().map(|time| formatted(time, &pattern))
        }
        Datediff => {
            first.as_time().zip(values.get(1)?.as_time()).map(|(a, b)| Value::Whole((a.date() - b.date()).num_days()))
        }
        DateAdd | DateSub => {
            let days = TimeDelta::try_days(if name == DateAdd { amount()? } else { amount()?.checked_neg()? })?;
            first.as_time().and_then(|time| time.date().checked_add_signed(days)).map(Value::Date)
        }
        AddMonths => {
            let months = amount()?;
            let moved = |time: NaiveDateTime| {
                let date = add_months(time, months)?.date();
                if last_day(time.date()) == Some(time.date()) { last_day(date) } else { Some(date) }
            };
            first.as_time().and_then(moved).map(date_text)
        }
        LastDay => first.as_time().and_then(|time| last_day(time.date())).map(date_text),
        NextDay => {
            let weekday = weekday(&values.get(1)?.as_text()?);
            let next = |(time, weekday): (NaiveDateTime, Weekday)| {
                time.date().iter_days().skip(1).find(|day| day.weekday() == weekday)
            };
            first.as_time().zip(weekday).and_then(next).map(date_text)
        }
        Trunc => {
            let month = |date: NaiveDate| match values.get(1)?.as_text()?.as_ref() {
                "MONTH" | "MON" | "MM" => Some(date.month()),
                "QUARTER" | "Q" => Some(date.month0() / 3 * 3 + 1),
                "YEAR" | "YYYY" | "YY" => Some(1),
                _ => None,
            };
            let date = first.as_time()?.date();
            month(date).and_then(|month| NaiveDate::from_ymd_opt(date.year(), month, 1)).map(date_text)
        }
        ToDate => first.as_time().map(|time| Value::Date(time.date())),
        _ => {
            let field: fn(NaiveDateTime) -> i64 = match name {
                Year => |time| time.year().into(),
                Quarter => |time| time.quarter().into(),
                Month => |time| time.month().into(),
                Day => |time| time.day().into(),
                Hour => |time| time.hour().into(),
                Minute => |time| time.minute().into(),
                Second => |time| time.second().into(),
                Weekofyear => |time| time.iso_week().week().into(),
                Dayofweek => |time| time.weekday().number_from_sunday().into(),
                _ => return None,
            };
            first.as_time().map(field).map(Value::Whole)
        }
    };
    Some(known.unwrap_or(Value::Null))
}

/// A time plus or minus an interval.
pub(super) fn shift(operator: Function, args: &[Expr], values: &[Value]) -> Option<Value> {
    let at = args.iter().position(|arg| matches!(arg.ty(), DataType::YearMonthInterval | DataType::DayTimeInterval))?;
    let (time, amount) = (values[1 - at].as_time()?, values[at].as_i64()?);
    let amount = if operator == Minus { amount.checked_neg()? } else { amount };
    let is_months = *args[at].ty() == DataType::YearMonthInterval;
    if is_months { add_months(time, amount) } else { time.checked_add_signed(TimeDelta::try_seconds(amount)?) }
        .map(Value::Timestamp)
}

fn date_text(date: NaiveDate) -> Value {
    Value::Text(date.to_string().into())
}

fn add_months(time: NaiveDateTime, months: i64) -> Option<NaiveDateTime> {
    let step = Months::new(months.unsigned_abs().try_into().ok()?);
    if months < 0 { time.checked_sub_months(step) } else { time.checked_add_months(step) }
}

fn last_day(date: NaiveDate) -> Option<NaiveDate> {
    date.with_day(date.num_days_in_month().into())
}

/// A day's English name, or its first two or three letters.
fn weekday(name: &str) -> Option<Weekday> {
    let is_short_for = |day: &Weekday| day.to_string()[..2].eq_ignore_ascii_case(name);
    name.parse().ok().or_else(|| (0..7).filter_map(|at| Weekday::try_from(at).ok()).find(is_short_for))
}

/// A time in a pattern of `strftime`'s. Java's weeks start on Sunday, and belong to the year that they end in.
fn formatted(time: NaiveDateTime, pattern: &str) -> Value {
    let week_year = time.date().week(Weekday::Sun).checked_last_day().unwrap_or(time.date()).year();
    Value::Text(time.format(&pattern.replace("%G", &week_year.to_string())).to_string().into())
}

fn parse(text: &str, pattern: &str) -> Option<NaiveDateTime> {
    let mut parsed = Parsed::new();
    chrono::format::parse_and_remainder(&mut parsed, text, StrftimeItems::new(pattern)).ok()?;
    // These fail, harmlessly, where the pattern has given the field.
    _ = (parsed.set_month(1), parsed.set_day(1), parsed.set_minute(0));
    Some(parsed.to_naive_date().ok()?.and_time(parsed.to_naive_time().unwrap_or(NaiveTime::MIN)))
}

/// A Java date pattern in `strftime`'s terms. None if it has a letter that we do not know.
fn strftime(pattern: &str) -> Option<String> {
    const FIELDS: [(&str, &str); 12] = [
        ("YYYY", "%G"),
        ("yyyy", "%Y"),
        ("yy", "%y"),
        ("MM", "%m"),
        ("M", "%-m"),
        ("dd", "%d"),
        ("d", "%-d"),
        ("HH", "%H"),
        ("mm", "%M"),
        ("ss", "%S"),
        ("u", "%u"),
        ("'T'", "T"),
    ];
    let (mut rest, mut converted) = (pattern, String::new());
    while let Some(first) = rest.chars().next() {
        match FIELDS.iter().find(|(java, _)| rest.starts_with(java)) {
            _ if rest.starts_with("MMM") => return None,
            Some((java, ours)) => (rest, converted) = (&rest[java.len()..], converted + ours),
            None if first.is_ascii_alphabetic() || "'%".contains(first) => return None,
            None => (rest, converted) = (&rest[first.len_utf8()..], converted + &first.to_string()),
        }
    }
    Some(converted)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every day of 28 years, after which weekdays and leap years repeat.
    fn days() -> impl Iterator<Item = NaiveDate> {
        NaiveDate::from_ymd_opt(2000, 1, 1).unwrap().iter_days().take(28 * 366)
    }

    fn of(name: Function, day: NaiveDate, argument: &str) -> Value {
        call(name, &[Value::Date(day), Value::Text(argument.into())]).unwrap()
    }

    #[test]
    fn the_next_day_is_within_a_week_and_has_the_name() {
        let names = [("mo", Weekday::Mon), ("THU", Weekday::Thu), ("Sunday", Weekday::Sun)];
        for (day, (name, weekday)) in days().zip(names.into_iter().cycle()) {
            let next = of(NextDay, day, name).as_time().unwrap().date();
            assert!((1..=7).contains(&(next - day).num_days()) && next.weekday() == weekday, "{day} {name}");
        }
        assert_eq!(of(NextDay, NaiveDate::default(), "M"), Value::Null);
    }

    #[test]
    fn a_week_year_starts_on_the_sunday_of_new_years_week() {
        for day in days() {
            let is_early = day.month() == 12 && day.day() - day.weekday().num_days_from_sunday().min(day.day()) > 25;
            let year = day.year() + i32::from(is_early);
            assert_eq!(of(DateFormat, day, "YYYY"), Value::Text(year.to_string().into()), "{day}");
        }
    }
}
