//! How a placeholder is written in a rendering, so that it is still known after strings were joined.

use crate::hql::Placeholder;
use crate::template::traced::placeholder;

/// Stands on both sides of it.
pub const FENCE: char = '\u{fdd0}';

pub fn write(name: &str, days: Option<i32>) -> String {
    let days = days.map(|it| it.to_string()).unwrap_or_default();
    format!("{FENCE}{}@{days}{FENCE}", placeholder(name, None).name)
}

pub fn read(fenced: &str) -> Option<Placeholder> {
    let (name, days) = fenced.trim_matches(FENCE).split_once('@')?;
    Some(placeholder(name, days.parse().ok()))
}
