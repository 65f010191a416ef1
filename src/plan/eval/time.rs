//! Date and time functions. Times have no zone here, so a round trip through seconds gives back what went in.

use chrono::format::{Parsed, StrftimeItems};
use chrono::{DateTime, Datelike, Months, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};

use crate::catalog::DataType;
use crate::plan::expr::Expr;
use crate::plan::value::Value;

const DEFAULT_PATTERN: &str = "yyyy-MM-dd HH:mm:ss";

pub(super) fn call(name: &str, values: &[Value]) -> Option<Value> {
    let pattern = || strftime(values.get(1).and_then(Value::as_text).as_deref().unwrap_or(DEFAULT_PATTERN));
    let formatted = |time: NaiveDateTime, pattern: &str| Value::Text(time.format(pattern).to_string().into());
    let first = values.first()?;
    let amount = || values.get(1)?.as_i64();
    let known = match name {
        "from_unixtime" => {
            let pattern = pattern()?;
            first
                .as_i64()
                .and_then(|seconds| DateTime::from_timestamp(seconds, 0))
                .map(|it| formatted(it.naive_utc(), &pattern))
        }
        "unix_timestamp" | "to_unix_timestamp" => {
            let time = if let Value::Text(text) = first { parse(text, &pattern()?) } else { first.as_time() };
            time.map(|time| Value::Whole(time.and_utc().timestamp()))
        }
        "date_format" => {
            let pattern = pattern()?;
            first.as_time().map(|time| formatted(time, &pattern))
        }
        "datediff" => {
            first.as_time().zip(values.get(1)?.as_time()).map(|(a, b)| Value::Whole((a.date() - b.date()).num_days()))
        }
        "date_add" | "date_sub" => {
            let days = TimeDelta::try_days(if name == "date_add" { amount()? } else { amount()?.checked_neg()? })?;
            first.as_time().and_then(|time| time.date().checked_add_signed(days)).map(Value::Date)
        }
        "add_months" => {
            let months = amount()?;
            let moved = |time: NaiveDateTime| {
                let date = add_months(time, months)?.date();
                if last_day(time.date()) == Some(time.date()) { last_day(date) } else { Some(date) }
            };
            first.as_time().and_then(moved).map(date_text)
        }
        "last_day" => first.as_time().and_then(|time| last_day(time.date())).map(date_text),
        "trunc" => {
            let month = |date: NaiveDate| match values.get(1)?.as_text()?.as_ref() {
                "MONTH" | "MON" | "MM" => Some(date.month()),
                "QUARTER" | "Q" => Some(date.month0() / 3 * 3 + 1),
                "YEAR" | "YYYY" | "YY" => Some(1),
                _ => None,
            };
            let date = first.as_time()?.date();
            month(date).and_then(|month| NaiveDate::from_ymd_opt(date.year(), month, 1)).map(date_text)
        }
        "to_date" => first.as_time().map(|time| Value::Date(time.date())),
        _ => {
            let field: fn(NaiveDateTime) -> i64 = match name {
                "year" => |time| time.year().into(),
                "quarter" => |time| time.quarter().into(),
                "month" => |time| time.month().into(),
                "day" => |time| time.day().into(),
                "hour" => |time| time.hour().into(),
                "minute" => |time| time.minute().into(),
                "second" => |time| time.second().into(),
                "weekofyear" => |time| time.iso_week().week().into(),
                "dayofweek" => |time| time.weekday().number_from_sunday().into(),
                _ => return None,
            };
            first.as_time().map(field).map(Value::Whole)
        }
    };
    Some(known.unwrap_or(Value::Null))
}

/// A time plus or minus an interval.
pub(super) fn shift(operator: &str, args: &[Expr], values: &[Value]) -> Option<Value> {
    let at = args.iter().position(|arg| matches!(arg.ty(), DataType::YearMonthInterval | DataType::DayTimeInterval))?;
    let (time, amount) = (values[1 - at].as_time()?, values[at].as_i64()?);
    let amount = if operator == "-" { amount.checked_neg()? } else { amount };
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

fn parse(text: &str, pattern: &str) -> Option<NaiveDateTime> {
    let mut parsed = Parsed::new();
    chrono::format::parse_and_remainder(&mut parsed, text, StrftimeItems::new(pattern)).ok()?;
    // These fail, harmlessly, where the pattern has given the field.
    _ = (parsed.set_month(1), parsed.set_day(1), parsed.set_minute(0));
    Some(parsed.to_naive_date().ok()?.and_time(parsed.to_naive_time().unwrap_or(NaiveTime::MIN)))
}

/// A Java date pattern in `strftime`'s terms. None if it has a letter that we do not know.
fn strftime(pattern: &str) -> Option<String> {
    const FIELDS: [(&str, &str); 11] = [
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
