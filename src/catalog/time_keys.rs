//! Finds the partition keys that hold the time, and reads it from a partition's name.

use chrono::{NaiveDate, NaiveDateTime};

use super::{Column, partition_name};

/// The year, month, day, hour, minute and second. What a value leaves out is 0.
pub(super) type Moment = [u32; 6];

/// `9999-12-31` and `1900-01-01` stand for "never".
const YEARS: std::ops::RangeInclusive<u32> = 1971..=2099;
/// How many partitions are looked at to tell what a key holds.
const SAMPLES: usize = 32;
/// Small numbers could be anything, so keys that hold them are known by a word in their names.
const YEAR_WORDS: [&str; 4] = ["year", "yr", "yyyy", "y"];
const MONTH_WORDS: [&str; 6] = ["month", "mon", "mth", "mo", "mm", "m"];
const DAY_WORDS: [&str; 4] = ["day", "dy", "dd", "d"];

/// The positions of one key with a whole date, or of keys for the year, the month and perhaps the day.
pub(super) struct TimeKeys(Vec<usize>);

impl TimeKeys {
    /// Of several that hold the time, as in `month=2024-03/dt=2024-03-04`, it is the first that tells the day.
    pub fn find<'a>(keys: &[Column], names: impl ExactSizeIterator<Item = &'a str> + Clone) -> Option<Self> {
        let samples = || names.clone().step_by(names.len().div_ceil(SAMPLES).max(1));
        let with_moment = |keys: Self| {
            let moments: Vec<Moment> = samples().filter_map(|name| keys.moment(name)).collect();
            // A young table may have one day beside its partition for NULL or for `9999-12-31`.
            (!moments.is_empty() && (moments.len() + 1) * 4 > samples().count() * 3).then(|| (keys, moments[0]))
        };
        let candidates = (0..keys.len()).map(|at| Self(vec![at])).chain(Self::by_names(keys));
        candidates.filter_map(with_moment).min_by_key(|(_, [_, _, day, ..])| *day == 0).map(|(keys, _)| keys)
    }

    fn by_names(keys: &[Column]) -> Option<Self> {
        let named = |words: &[&str]| keys.iter().position(|key| has_word(key, words));
        Some(Self([named(&YEAR_WORDS)?, named(&MONTH_WORDS)?].into_iter().chain(named(&DAY_WORDS)).collect()))
    }

    /// The pattern of `strftime`'s that gives the values of a key, if it depends on the time. `samples` are names
    /// with their times.
    pub fn spelling(&self, keys: &[Column], at: usize, samples: &[(NaiveDateTime, &str)]) -> Option<String> {
        let value = |name| partition_name::value_at(name, at).unwrap_or_default();
        let mut candidates: Vec<String> = Vec::new();
        if let Some(spelling) = spelling_of(&value(samples.first()?.1)) {
            let unpadded = spelling.replace("%m", "%-m").replace("%d", "%-d");
            candidates.extend([spelling, unpadded]);
        }
        for (words, spellings) in [(&MONTH_WORDS[..], ["%m", "%-m"]), (&DAY_WORDS[..], ["%d", "%-d"])] {
            candidates.extend(spellings.into_iter().filter(|_| has_word(&keys[at], words)).map(str::to_owned));
        }
        let fits = |spelling: &String| {
            samples.iter().take_while(|(time, name)| time.format(spelling).to_string() == value(name)).count()
        };
        // Loaders change their habits, so the newest names decide.
        let (fitted, best) =
            candidates.into_iter().rev().map(|it| (fits(&it), it)).max_by_key(|(fitted, _)| *fitted)?;
        (self.0.contains(&at) || fitted == samples.len()).then_some(best)
    }

    pub fn moment(&self, name: &str) -> Option<Moment> {
        let mut moment = Moment::default();
        if let [only] = self.0[..] {
            moment = read_moment(&partition_name::value_at(name, only)?)?;
        } else {
            for (field, &at) in moment.iter_mut().zip(&self.0) {
                *field = partition_name::value_at(name, at)?.parse().ok()?;
            }
        }
        is_possible(moment).then_some(moment)
    }

    /// The part of a partition's name that tells the time.
    pub fn period_name(&self, name: &str) -> String {
        let pairs = name.split('/').enumerate().filter(|(at, _)| self.0.contains(at));
        pairs.map(|(_, pair)| pair).collect::<Vec<_>>().join("/")
    }
}

fn has_word(key: &Column, words: &[&str]) -> bool {
    key.name.split('_').any(|word| words.contains(&word))
}

fn is_possible([year, month, day, hour, ..]: Moment) -> bool {
    YEARS.contains(&year) && (1..=12).contains(&month) && day <= 31 && hour <= 24
}

/// When a period begins. None for a day that its month does not have.
pub(super) fn start([year, month, day, hour, minute, second]: Moment) -> Option<NaiveDateTime> {
    NaiveDate::from_ymd_opt(year as i32, month, day.max(1))?.and_hms_opt(hour, minute, second)
}

/// The start of the month, day or time that a value names, however it is spelt.
pub fn time_in(value: &str) -> Option<NaiveDateTime> {
    read_moment(value).filter(|&moment| is_possible(moment)).and_then(start)
}

fn read_moment(value: &str) -> Option<Moment> {
    read_fields(value, |_| {})
}

/// The pattern of `strftime`'s that a value is spelt in.
fn spelling_of(value: &str) -> Option<String> {
    let (mut spelling, mut fields) = (String::new(), ["%Y", "%m", "%d", "%H", "%M", "%S"].into_iter());
    read_fields(value, |after| spelling.extend([fields.next().unwrap_or_default(), &after.replace('%', "%%")]))?;
    Some(spelling)
}

/// Four digits and then up to five numbers of one or two, with or without a separator before each. `after` is told
/// what follows each number.
fn read_fields(value: &str, mut after: impl FnMut(&str)) -> Option<Moment> {
    let mut moment = Moment::default();
    let mut rest = value;
    for (at, width) in [4, 2, 2, 2, 2, 2].into_iter().enumerate() {
        let digits = rest.bytes().take(width).take_while(u8::is_ascii_digit).count();
        moment[at] = rest[..digits].parse().ok()?;
        rest = &rest[digits..];
        // A timestamp may go on with a fraction of a second.
        if rest.is_empty() || at == 5 {
            after(rest);
            break;
        }
        let separator = usize::from(rest.starts_with(['-', '/', '_', '.', ' ', 'T', ':']));
        after(&rest[..separator]);
        rest = &rest[separator..];
    }
    Some(moment)
}
