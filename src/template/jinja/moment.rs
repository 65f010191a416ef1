//! Airflow's dates. Unless `--var` gives the day, all that is known of one is how far it lies from the run's.

use std::fmt;
use std::sync::Arc;

use chrono::{Months, NaiveDateTime, TimeDelta};
use minijinja::value::{Object, ObjectRepr};
use minijinja::{Error, ErrorKind, State, Value};

use super::fence;
use crate::template::dates;

const DAY: i64 = 86_400;
const AS_DATETIME: &str = "%Y-%m-%dT%H:%M:%S+00:00";
/// Each date's distance in days from the run's, for a job that runs daily.
const DAYS: [(&str, i64); 12] = [
    ("ds", 0),
    ("ts", 0),
    ("prev_ds", -1),
    ("next_ds", 1),
    ("yesterday_ds", -1),
    ("tomorrow_ds", 1),
    ("execution_date", 0),
    ("logical_date", 0),
    ("data_interval_start", 0),
    ("data_interval_end", 1),
    ("prev_execution_date", -1),
    ("next_execution_date", 1),
];

#[derive(Clone, Debug)]
pub struct Moment {
    base: Base,
    /// For strftime.
    format: String,
}

#[derive(Clone, Debug)]
enum Base {
    Known(NaiveDateTime),
    /// Its name for `--var`, and its distance from the run in seconds, if that is known.
    Open(String, Option<i64>),
}

impl Moment {
    pub fn unknown(name: &str, days: i64) -> Self {
        Self { base: Base::Open(name.to_owned(), Some(days * DAY)), format: AS_DATETIME.to_owned() }
    }

    /// One of Airflow's variables. Any of them that `--var` gives settles the others.
    pub fn named(name: &str, var: &dyn Fn(&str) -> Option<String>) -> Option<Value> {
        let (plain, is_compact) = name.strip_suffix("_nodash").map_or((name, false), |it| (it, true));
        let &(_, days) = DAYS.iter().find(|(it, _)| *it == plain)?;
        let format = match (plain.ends_with("ds"), is_compact) {
            (true, false) => "%Y-%m-%d",
            (true, true) => "%Y%m%d",
            (false, true) => "%Y%m%dT%H%M%S",
            (false, false) => AS_DATETIME,
        };
        let from = |&(other, its_days): &(&str, i64)| {
            let text = var(other).or_else(|| var(&format!("{other}_nodash")))?;
            dates::moment(&text)?.checked_add_signed(TimeDelta::days(days - its_days))
        };
        let base = match [(plain, days)].iter().chain(&DAYS).find_map(from) {
            Some(moment) => Base::Known(moment),
            None if var(name).is_some() => return var(name).map(Value::from),
            None => Self::unknown(name, days).base,
        };
        Some(Self { base, format: format.to_owned() }.into_value())
    }

    fn of(value: &Value) -> Option<Self> {
        if let Some(moment) = value.downcast_object_ref::<Self>() {
            return Some(moment.clone());
        }
        let text = value.to_string();
        let base = match fence::read(&text).filter(|_| text.starts_with(fence::FENCE)) {
            Some(open) => Self::unknown(&open.name, open.days.unwrap_or(0).into()).base,
            None => Base::Known(dates::moment(&text)?),
        };
        Some(Self { base, format: "%Y-%m-%d".to_owned() })
    }

    /// A known day is a string, as in Airflow, so that it can be cut and compared.
    fn into_value(self) -> Value {
        match self.base {
            Base::Known(_) if self.format != AS_DATETIME => Value::from(self.to_string()),
            _ => Value::from_object(self),
        }
    }

    fn formatted(&self, format: &str) -> Value {
        Self { base: self.base.clone(), format: format.to_owned() }.into_value()
    }

    fn moved(&self, months: i64, seconds: i64) -> Option<Self> {
        let base = match &self.base {
            Base::Known(moment) => {
                let whole = Months::new(months.unsigned_abs().try_into().ok()?);
                let moment =
                    if months < 0 { moment.checked_sub_months(whole) } else { moment.checked_add_months(whole) };
                Base::Known(moment?.checked_add_signed(TimeDelta::try_seconds(seconds)?)?)
            }
            Base::Open(name, distance) => {
                let step = seconds.checked_add(months.checked_mul(30 * DAY)?)?;
                Base::Open(name.clone(), distance.and_then(|it| it.checked_add(step)))
            }
        };
        Some(Self { base, format: self.format.clone() })
    }

    /// Of Python's datetime and of pendulum's.
    pub fn method(&self, name: &str, args: &[Value]) -> Option<Value> {
        let text = || args.first().and_then(Value::as_str);
        Some(match name {
            "add" | "subtract" => {
                let sign = if name == "add" { 1 } else { -1 };
                let (months, seconds) = length(args)?;
                self.moved(sign * months, sign * seconds)?.into_value()
            }
            "strftime" => self.formatted(text()?),
            "format" => {
                let tokens = [("YYYY", "%Y"), ("MM", "%m"), ("DD", "%d"), ("HH", "%H"), ("mm", "%M"), ("ss", "%S")];
                self.formatted(&tokens.iter().fold(text()?.to_owned(), |it, (from, to)| it.replace(from, to)))
            }
            "date" | "to_date_string" => self.formatted("%Y-%m-%d"),
            "to_datetime_string" => self.formatted("%Y-%m-%d %H:%M:%S"),
            "replace" if text().is_some() => self.clone().into_value(),
            "isoformat" | "in_timezone" | "in_tz" | "astimezone" | "naive" => self.clone().into_value(),
            _ => return None,
        })
    }
}

/// The months and seconds in the arguments of `timedelta` or `relativedelta`.
fn length(args: &[Value]) -> Option<(i64, i64)> {
    let number = |value: &Value| value.as_i64().filter(|it| it.abs() < 1 << 32);
    let (mut months, mut seconds) = (0, 0);
    for arg in args {
        if !arg.is_kwargs() {
            seconds += number(arg)? * DAY;
            continue;
        }
        for unit in arg.try_iter().ok()? {
            let count = number(&arg.get_item(&unit).ok()?)?;
            match unit.as_str()? {
                "years" => months += 12 * count,
                "months" => months += count,
                "weeks" => seconds += 7 * DAY * count,
                "days" => seconds += DAY * count,
                "hours" => seconds += 3600 * count,
                "minutes" => seconds += 60 * count,
                "seconds" => seconds += count,
                _ => return None,
            }
        }
    }
    Some((months, seconds))
}

/// One of Airflow's macros or filters for dates.
pub fn macro_result(name: &str, args: &[Value]) -> Option<Value> {
    Some(match (name, args) {
        ("ds_add", [date, days]) => match (Moment::of(date)?, length(std::slice::from_ref(days))) {
            (moment, Some((_, seconds))) => moment.moved(0, seconds)?.into_value(),
            (_, None) => Value::from(fence::write(name, None)),
        },
        ("ds_format", [date, _, format]) => Moment::of(date)?.formatted(format.as_str()?),
        ("ds", [date]) => Moment::of(date)?.formatted("%Y-%m-%d"),
        ("ds_nodash", [date]) => Moment::of(date)?.formatted("%Y%m%d"),
        ("ts", [date]) => Moment::of(date)?.formatted(AS_DATETIME),
        ("ts_nodash", [date]) => Moment::of(date)?.formatted("%Y%m%dT%H%M%S"),
        ("strptime" | "fromisoformat", [date, ..]) => Moment::of(date)?.formatted(AS_DATETIME),
        ("now" | "today" | "utcnow", []) => Moment::unknown(name, 0).into_value(),
        _ => return None,
    })
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match &self.base {
            Base::Known(moment) => {
                dates::formatted(*moment, &self.format).unwrap_or_else(|| fence::write("date", None))
            }
            Base::Open(name, distance) => {
                let days = distance.and_then(|it| (it / DAY).try_into().ok());
                let (name, days) = days.map_or((name.clone(), None), |days| dates::open(name, days, &self.format));
                fence::write(&name, days)
            }
        })
    }
}

impl Object for Moment {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let fields = [("year", "%Y"), ("month", "%-m"), ("day", "%-d"), ("hour", "%-H"), ("minute", "%-M")];
        let (_, format) = fields.iter().find(|(name, _)| key.as_str() == Some(name))?;
        let field = self.formatted(format);
        Some(field.as_str().and_then(|it| it.parse::<i64>().ok()).map_or(field, Value::from))
    }

    fn call_method(self: &Arc<Self>, _: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        match (self.method(method, args), &self.base) {
            (Some(value), _) => Ok(value),
            (None, Base::Open(name, _)) => {
                Ok(Value::from_object(Self { base: Base::Open(name.clone(), None), format: self.format.clone() }))
            }
            (None, Base::Known(_)) => Err(ErrorKind::InvalidOperation.into()),
        }
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&**self, f)
    }
}
