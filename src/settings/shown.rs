//! Values and statements as a report may show them: as they were written, and with nothing that may be a secret.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::value::SettingValue;
use super::{Settings, keys};
use crate::base::text::pattern;
use crate::base::{Excerpt, Release, Span, secret};
use crate::hql::{self, Command, Piece};

impl Settings {
    /// The variables of a value are filled in only if that gives a number, a boolean or one of the key's choices.
    pub fn shown(&self, key: &str) -> Option<String> {
        let written = self.written(key)?;
        let declared = keys::declared(self.release(), keys::canonical(key));
        let filled = self.get(key).ok().flatten().map(|setting| setting.value.trim().to_owned());
        Some(match filled {
            _ if declared.is_some_and(|it| it.default == Some(&written)) => written,
            Some(filled) if !secret::is_secret(key) && declared.is_some_and(|it| is_parsed(&filled, it)) => filled,
            _ => shown_value(key, &written),
        })
    }

    /// For messages: short, and with no variable filled in.
    pub(super) fn as_written(&self, key: &str) -> String {
        let written = self.written(key).unwrap_or_default();
        shown_value(key, written.lines().next().unwrap_or_default()).chars().take(60).collect()
    }
}

fn is_parsed(value: &str, declared: keys::Declared) -> bool {
    match declared.ty {
        "int" | "long" => i64::from_setting(value).is_some(),
        "float" | "double" => f32::from_setting(value).is_some(),
        "boolean" => bool::from_setting(value).is_some(),
        _ => {
            let choices = ["one-of ", "exactly "].iter().find_map(|kind| declared.constraint.strip_prefix(kind));
            choices.is_some_and(|choices| choices.split(' ').any(|choice| choice.eq_ignore_ascii_case(value)))
        }
    }
}

pub fn shown_value(key: &str, written: &str) -> String {
    secret::without(written, &unknown_in_value(key, written))
}

/// Nobody keeps a secret in a key that takes a number or a choice, so a slip in one can be shown.
pub fn unknown_in_value(key: &str, written: &str) -> Vec<Span> {
    let key = keys::canonical(key.strip_prefix("hiveconf:").unwrap_or(key));
    let declarations = || Release::ALL.into_iter().filter_map(|release| keys::declared(release, key));
    let is_typed = declarations().any(|it| it.ty != "string" || !it.constraint.is_empty()) && !secret::is_secret(key);
    let is_slip = is_typed && written.len() < 100 && !written.contains(['=', '\n']) && !written.contains("://");
    match is_slip || declarations().any(|it| it.default == Some(written)) {
        true => Vec::new(),
        false => secret::unknown_parts(key, written),
    }
}

/// The line of a statement that `mark`, a place in `script`, starts on.
pub fn excerpt_of(script: &str, piece: &Piece, mark: Span) -> Option<Excerpt> {
    Excerpt::new(script, &piece.text, piece.span.start, &unknown_in_statement(piece), mark)
}

/// The parts of a statement that are not known to be harmless, in order.
pub fn unknown_in_statement(piece: &Piece) -> Vec<Span> {
    static STRAY_SET: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?im)^\s*set\s+[\w:-]+(\.[\w.:-]+)?\s*="));
    let text = piece.text.as_str();
    let after = |at: usize| Span::trimmed(&text[at..]).map(|rest| rest.shifted(at));
    match Command::of(text) {
        Command::Set { key, .. } if key.contains(char::is_whitespace) => {
            after(Span::within(key.split_whitespace().next().unwrap_or(key), text).end).into_iter().collect()
        }
        Command::Set { key, value } => {
            let start = Span::within(value, text).start;
            // What follows the first line is likely to be another statement, for want of a semicolon.
            let first = value.lines().next().unwrap_or_default();
            let hidden = unknown_in_value(key, first).into_iter().map(|it| it.shifted(start));
            hidden.chain(after(start + first.len())).collect()
        }
        Command::Source(name) if !name.contains(['\'', '"']) => {
            let start = Span::within(name, text).start;
            secret::unknown_parts("location", name).into_iter().map(|it| it.shifted(start)).collect()
        }
        Command::Sql if piece.fault.is_none() || hql::begins_sql(text) => {
            let end = STRAY_SET.find(text).map_or(text.len(), |it| it.end());
            hql::unknown_text(&text[..end]).into_iter().chain(after(end)).collect()
        }
        _ => after(hql::known_start(text).len()).into_iter().collect(),
    }
}
