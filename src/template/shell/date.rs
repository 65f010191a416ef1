//! What `date` would print: a known day if it starts from one, or else a placeholder with its distance from today.

use chrono::{Months, NaiveDateTime, TimeDelta};

use crate::base::Span;
use crate::template::{Kind, Traced, dates};

#[derive(Default)]
struct Reckoning {
    start: Option<NaiveDateTime>,
    months: i32,
    days: i32,
}

pub fn output(arguments: &[Traced], origin: Span) -> Traced {
    let format = arguments.iter().filter_map(|it| it.known()?.strip_prefix('+')).rfind(|it| it.contains('%'));
    let known = || {
        let (format, Reckoning { start, months, days }) = (format?, Reckoning::of(arguments)?);
        let Some(start) = start else {
            let (name, days) = dates::open("date", days + 30 * months, format);
            return Some(Traced::open(&name, days, origin));
        };
        let whole = Months::new(months.unsigned_abs());
        let moment = if months < 0 { start.checked_sub_months(whole) } else { start.checked_add_months(whole) };
        let moment = moment?.checked_add_signed(TimeDelta::days(days.into()))?;
        Some(Traced::value("date", &dates::formatted(moment, format)?, origin))
    };
    known().unwrap_or_else(|| Traced::open("date", None, origin))
}

impl Reckoning {
    /// None for a form that we do not know.
    fn of(arguments: &[Traced]) -> Option<Self> {
        let (mut reckoning, mut arguments) = (Self::default(), arguments.iter());
        while let Some(argument) = arguments.next() {
            let text = argument.text();
            if matches!(text, "-d" | "--date") {
                reckoning.add_phrase(arguments.next()?)?;
            } else if let Some(phrase) = text.strip_prefix("--date=").or(text.strip_prefix("-d")) {
                reckoning.add_phrase(&argument.only(phrase))?;
            } else if let Some(step) = text.strip_prefix("-v") {
                reckoning.days += i32::from(step.strip_suffix('d')?.parse::<i16>().ok()?);
            } else if !text.starts_with('+') && text != "-u" {
                return None;
            }
        }
        Some(reckoning)
    }

    /// Such as `$day -1 day` or `2 weeks ago`. A start that nobody gave counts as the day of the run.
    fn add_phrase(&mut self, phrase: &Traced) -> Option<()> {
        let (mut known, mut has_start) = (String::new(), false);
        for part in phrase.parts() {
            match &part.kind {
                Kind::Open(open) if !has_start => (self.days, has_start) = (open.days.unwrap_or(0), true),
                _ if part.is_known() => known += part.span.of(phrase.text()),
                _ => return None,
            }
        }
        let (mut count, mut last) = (None, (0, 0));
        for word in known.to_lowercase().split_whitespace().take(20) {
            if let Some(moment) = dates::moment(word) {
                self.start = Some(moment);
                continue;
            }
            let (number, unit) = word.split_at(word.find(|c: char| c.is_alphabetic()).unwrap_or(word.len()));
            count = match number {
                "" => count,
                "+" => Some(1),
                "-" => Some(-1),
                _ if number.contains(':') => continue,
                _ => Some(count.unwrap_or(1) * i32::from(number.parse::<i16>().ok()?)).filter(|it| it.abs() < 40_000),
            };
            let (months, days) = match unit.trim_end_matches('s') {
                "" | "today" | "now" => continue,
                "last" | "next" => {
                    count = Some(if unit == "last" { -1 } else { 1 });
                    continue;
                }
                "ago" => (-2 * last.0, -2 * last.1),
                "yesterday" => (0, -1),
                "tomorrow" => (0, 1),
                "day" => (0, count.take()?),
                "week" => (0, 7 * count.take()?),
                "month" => (count.take()?, 0),
                "year" => (12 * count.take()?, 0),
                "hour" if self.start.is_none() => (0, count.take()? / 24),
                _ => return None,
            };
            (self.months, self.days, last) = (self.months + months, self.days + days, (months, days));
            (self.months.abs() < 1200 && self.days.abs() < 40_000).then_some(())?;
        }
        Some(())
    }
}
