//! Placeholders that are replaced as plain text: `$x`, `{x}`, `%(x)s`, and the date patterns of schedulers.
//!
//! Outside strings none of these is HiveQL. Inside, each could be a regex, a JSON path or plain data, so there it
//! takes more evidence.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::job::{Given, Style};
use super::{Traced, dates};
use crate::base::Span;
use crate::base::text::pattern;
use crate::hql::Command;

/// No mark is longer.
const LONGEST: usize = 200;
/// Words in the names of dates and times.
const OF_TIME: [&str; 16] = [
    "date",
    "day",
    "dt",
    "ds",
    "pt",
    "hour",
    "hr",
    "month",
    "year",
    "week",
    "time",
    "ts",
    "ymd",
    "yesterday",
    "today",
    "partition",
];

struct Mark<'a> {
    span: Span,
    style: Style,
    name: &'a str,
    days: Option<i32>,
    /// The value that the mark itself offers.
    default: Option<&'a str>,
}

/// Where in a script a character stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Code,
    /// With the offset of the opening quote.
    Quoted(usize),
    Comment,
}

/// The offset of each of the `wanted` bytes in a script, and its zone.
pub fn zones<'a>(text: &'a str, wanted: &'a [u8]) -> impl Iterator<Item = (usize, Zone)> + 'a {
    let bytes = text.as_bytes();
    let (mut zone, mut end, mut is_escaped): (Zone, &[u8], bool) = (Zone::Code, b"", false);
    (0..bytes.len()).filter_map(move |at| {
        let (rest, before) = (&bytes[at..], zone);
        match (zone, rest) {
            _ if is_escaped => is_escaped = false,
            (Zone::Code, [b'\'' | b'"', ..]) => (zone, end) = (Zone::Quoted(at), &rest[..1]),
            (Zone::Code, [b'-', b'-', ..]) => (zone, end) = (Zone::Comment, b"\n"),
            (Zone::Code, [b'#', b' ', ..]) if at == 0 || bytes[at - 1] != b'{' => (zone, end) = (Zone::Comment, b"\n"),
            (Zone::Code, [b'/', b'*', ..]) if at == 0 || bytes[at - 1] <= b' ' => (zone, end) = (Zone::Comment, b"*/"),
            (Zone::Code, _) => {}
            (Zone::Quoted(_), [b'\\', ..]) => is_escaped = true,
            _ if rest.starts_with(end) => zone = Zone::Code,
            _ => {}
        }
        wanted.contains(&rest[0]).then_some((at, before))
    })
}

/// The text with its marks filled in, and their styles. None if it has no mark.
pub fn fill(source: &Traced, given: &Given) -> Option<(Traced, Vec<Style>)> {
    let text = source.text();
    let found = find(text);
    let in_code = found.iter().filter(|(mark, zone)| *zone == Zone::Code && !is_left_to_others(text, mark));
    let sure: HashSet<&str> = in_code.map(|(mark, _)| mark.name).collect();
    let is_meant = |(mark, zone): &&(Mark, Zone)| match *zone {
        _ if mark.style == Style::Scheduler || given.var(mark.name).is_some() => true,
        Zone::Quoted(quote) => sure.contains(mark.name) || is_meant_in_string(text, quote, mark),
        _ => !is_left_to_others(text, mark),
    };
    let marks: Vec<&Mark> = found.iter().filter(is_meant).map(|(mark, _)| mark).collect();
    let filled = marks.iter().map(|mark| (mark.span, mark.filled(source, given)));
    (!marks.is_empty()).then(|| (source.replaced(filled), marks.iter().map(|it| it.style).collect()))
}

/// A scheduler replaces `$[yyyyMMdd]` in a shell script too, whatever the quotes.
pub fn fill_in_shell(source: &Traced, given: &Given) -> Traced {
    let text = source.text();
    // The shell has no expansion with a dot in its name.
    let has_dot =
        |rest: &str| rest.starts_with("${") && rest[2..].trim_start_matches(char::is_alphabetic).starts_with('.');
    let starts =
        text.match_indices('$').map(|(at, _)| at).filter(|&at| text[at..].starts_with("$[") || has_dot(&text[at..]));
    let marks = starts.filter_map(|at| mark_at(text, at));
    source.replaced(marks.map(|mark| (mark.span, mark.filled(source, given))))
}

impl Mark<'_> {
    fn filled(&self, source: &Traced, given: &Given) -> Traced {
        let origin = source.origin(self.span);
        let value = given.var(self.name).or(self.default).and_then(|value| match self.days {
            Some(days) if days != 0 => dates::shifted(value, days),
            _ => Some(value.to_owned()),
        });
        value.map_or_else(|| Traced::open(self.name, self.days, origin), |it| Traced::value(self.name, &it, origin))
    }
}

fn find(text: &str) -> Vec<(Mark<'_>, Zone)> {
    let mut found: Vec<(Mark, Zone)> = Vec::new();
    for (at, zone) in zones(text, b"${%#@").filter(|(_, zone)| *zone != Zone::Comment) {
        if found.last().is_none_or(|(last, _)| last.span.end <= at) {
            found.extend(mark_at(text, at).map(|mark| (mark, zone)));
        }
    }
    found
}

fn mark_at(text: &str, at: usize) -> Option<Mark<'_>> {
    let rest = &text[at..text.floor_char_boundary(at + LONGEST)];
    let between = |open: &str, close: &str| {
        let (inside, _) = rest.strip_prefix(open)?.split_once(close)?;
        Some((inside, Span::new(at, at + open.len() + inside.len() + close.len())))
    };
    let named = |open, close, style| {
        let (name, span) = between(open, close).filter(|(name, _)| is_name(name))?;
        Some(Mark { span, style, name, days: None, default: None })
    };
    match rest.as_bytes() {
        [b'$', b'[', ..] => between("$[", "]").filter(|(it, _)| !it.contains('$')).and_then(date_pattern),
        [b'$', b'{', ..] => between("${", "}").filter(|(it, _)| !it.contains('$')).and_then(expression),
        [b'$', first, ..] if first.is_ascii_alphabetic() => {
            let name = crate::hql::keyword(&rest[1..]);
            let span = Span::new(at, at + 1 + name.len());
            Some(Mark { span, style: Style::Dollar, name, days: None, default: None })
        }
        [b'{', ..] if !text[..at].ends_with(['$', '{']) => named("{", "}", Style::Braces),
        [b'#', ..] => named("#{", "}", Style::Braces),
        [b'@', ..] => named("@", "@", Style::Dollar),
        [b'%', ..] => named("%(", ")s", Style::Percent).or_else(|| named("%(", ")d", Style::Percent)),
        _ => None,
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '.')
}

/// The inside of `$[yyyyMMdd-1]` or `${yyyy-mm-dd+7*2}`, or a function around such a layout.
fn date_pattern((inside, span): (&str, Span)) -> Option<Mark<'_>> {
    static LAYOUT: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)\b(?:yyyy|hh24|hh|mm|dd)(?:[-/: _]?(?:mm|dd|hh24|hh|mi|ss))*\b"));
    static OFFSET: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*,?\s*([+-])\s*(\d{1,4})(?:\*(\d{1,4}))?d?\s*$"));
    inside.contains(['y', 'Y', 'H', 'h', 'M', 'm', 'd']).then_some(())?;
    let layout = LAYOUT.find(inside).filter(|_| !inside.starts_with(['\'', '"']))?;
    let (name, after) = (layout.as_str(), &inside[layout.end()..]);
    let offset = || {
        let parts = OFFSET.captures(after)?;
        let number = |at: usize| parts.get(at).and_then(|it| it.as_str().parse::<i32>().ok()).unwrap_or(1);
        Some(number(2) * number(3) * if &parts[1] == "-" { -1 } else { 1 })
    };
    let is_day = layout.start() == 0 && name.len() > 4 && name.to_lowercase().contains("dd");
    let days = if after.is_empty() { Some(0) } else { offset() }.filter(|_| is_day);
    let is_plain = days.is_some() || name == inside;
    Some(Mark { span, style: Style::Scheduler, name: if is_plain { name } else { inside }, days, default: None })
}

/// A `${..}` that is more than a name, which Hive would not fill in.
fn expression((inside, span): (&str, Span)) -> Option<Mark<'_>> {
    static STEP: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?:addDay\(|plusDays\(|add\(5, ?)([+-]?\d{1,4})\)|([+-]?\d{1,4}), *'DAY'"));
    let mark = |name, days, default| Some(Mark { span, style: Style::Scheduler, name, days, default });
    if is_name(inside) {
        return None;
    }
    if let Some((name, default)) = inside.split_once('=').filter(|(name, _)| is_name(name)) {
        return mark(name, None, default.split(',').next());
    }
    if inside.contains('(') && inside.starts_with(|c: char| c.is_ascii_alphabetic()) {
        let step = STEP.captures(inside).and_then(|it| it.get(1).or(it.get(2))?.as_str().parse().ok());
        let days = inside.contains("dd").then_some(step.unwrap_or(0));
        return mark(crate::hql::keyword(inside), days, None);
    }
    if inside.get(..4).is_some_and(|it| it.eq_ignore_ascii_case("yyyy")) {
        return date_pattern((inside, span));
    }
    let (name, offset) = inside.split_at(inside.rfind(['+', '-'])?);
    let is_day = is_name(name) && ["date", "day", "dt"].iter().any(|end| name.to_lowercase().ends_with(end));
    mark(name, Some(offset.parse::<i16>().ok().filter(|_| is_day)?.into()), None)
}

/// Hive passes the values of settings and the lines of commands on as text, to YARN or a shell.
fn is_left_to_others(text: &str, mark: &Mark) -> bool {
    let before = &text[text.ceil_char_boundary(mark.span.start.saturating_sub(LONGEST))..mark.span.start];
    let line = before.rsplit(['\n', ';']).next().unwrap_or(before);
    let is_in_name = text[mark.span.end..].starts_with('$') && mark.name.ends_with(|c: char| c != '_');
    let is_own_variable = mark.name.chars().all(|c| !c.is_ascii_lowercase());
    match Command::of(line) {
        Command::Set { key, value } => {
            let is_environment = key.contains("env") || key.contains("opts") || key.contains("classpath");
            mark.style == Style::Dollar && (is_environment || value.ends_with(char::is_alphanumeric))
                || is_own_variable && is_environment
        }
        Command::Other => true,
        _ => is_in_name || line.matches('`').count() % 2 == 1 && !line.ends_with(['`', '_', '.']),
    }
}

/// A mark counts if nothing but a date's other parts are in the string with it, and its name or place fits a value.
fn is_meant_in_string(text: &str, quote: usize, mark: &Mark) -> bool {
    if mark.style == Style::Percent {
        return true;
    }
    let (start, end) = (mark.span.start, mark.span.end);
    let after = &text[end..text.floor_char_boundary(end + LONGEST)];
    let is_apart = |c: char| c.is_ascii_digit() || "-/:_% ".contains(c);
    let starts_well = start == quote + 1 || text[..start].ends_with(|c| is_apart(c) || c == '=' || c == '}');
    let rest = after.trim_start_matches(is_apart);
    let ends_well = rest.starts_with(&text[quote..=quote]) || rest.starts_with(['$', '{']);
    let name = mark.name.to_lowercase();
    let is_of_time = |word: &str| OF_TIME.contains(&word) || word.ends_with("date") || word.ends_with("day");
    let lead = text[text.ceil_char_boundary(quote.saturating_sub(LONGEST))..quote].trim_end();
    let compared = lead.strip_suffix(['=', '<', '>']).map(|it| it.trim_end_matches(['<', '>', '!', ' ', '`']));
    let column = compared.and_then(|it| it.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
    let fits_column = |column: &str| {
        let column = column.to_lowercase();
        mark.style == Style::Braces
            || column.len() > 1 && (name.contains(&column) || column.contains(&name))
            || column.split('_').any(is_of_time)
    };
    let is_bound = ["between", "and"].iter().any(|word| lead.to_lowercase().ends_with(word));
    let is_named_so = name.trim_end_matches(|c: char| c.is_ascii_digit()).split('_').any(is_of_time);
    starts_well && ends_well && (is_named_so || is_bound || column.is_some_and(fits_column))
}
