//! Settings as `set` and `set -v` print them, and as a session's transcript changes them.

use super::transcript::{Exchange, split};
use crate::hql::{self, Command};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub line: usize,
    pub key: String,
    pub value: String,
    /// Whether Hive printed it, as opposed to the user setting it.
    pub is_printed: bool,
}

fn printed(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.trim().trim_matches(['\'', '"']).split_once('=')?;
    let is_key = key.starts_with(|c: char| c.is_alphabetic() || c == '_') && !key.contains(char::is_whitespace);
    is_key.then_some((key, value))
}

/// Whether a text is what a client printed, as opposed to a script.
pub fn is_output(text: &str) -> bool {
    let exchanges = split(text);
    let has_prompt = exchanges.iter().any(|it| {
        !text
            .lines()
            .nth(it.line - 1)
            .unwrap_or_default()
            .trim()
            .starts_with(it.command.lines().next().unwrap_or_default())
    });
    let first = exchanges[0].rows.iter().find(|row| !row.text.trim().starts_with('#') && row.text.trim() != "set");
    has_prompt || first.is_some_and(|row| printed(row.text).is_some())
}

/// In order. A SET that Hive refused changes nothing, and the JVM's and the shell's own values are no settings.
pub fn read_assignments(text: &str) -> Vec<Assignment> {
    let mut found: Vec<Assignment> = split(text).iter().filter(|it| !it.has_failed).flat_map(of_exchange).collect();
    found.retain(|it| !it.is_printed || it.key.contains(['.', ':']));
    found.retain(|it| !it.key.starts_with("system:") && !it.key.starts_with("env:"));
    found
}

fn of_exchange(exchange: &Exchange) -> Vec<Assignment> {
    let pieces = hql::split_script(&exchange.command).unwrap_or_default();
    let assignment = |line, (key, value): (&str, &str), is_printed| Assignment {
        line,
        key: key.into(),
        value: value.trim().into(),
        is_printed,
    };
    let typed = pieces.iter().filter_map(|piece| match Command::of(&piece.text) {
        Command::Set { key, value } => Some(assignment(exchange.line, (key, value), false)),
        _ => None,
    });
    let lists = pieces.last().is_none_or(|piece| piece.text.get(..3).is_some_and(|it| it.eq_ignore_ascii_case("set")));
    let rows =
        exchange.rows.iter().filter(|_| lists).filter_map(|row| Some(assignment(row.line, printed(row.text)?, true)));
    typed.chain(rows).collect()
}
