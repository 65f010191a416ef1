//! A regular expression in backticks, which stands for the columns that it matches where
//! `hive.support.quoted.identifiers` is `none` (`SemanticAnalyzer.genColListRegex`).
//!
//! It is in Java's dialect. Beyond ours, that has the two usual ways to say "all but these": `(a|b)?+.+`, which takes
//! the group if it can and never gives it back, and `(?!a$|b$).*`.

use regex_lite::Regex;

pub struct ColumnPattern {
    start: Option<(Start, Regex)>,
    rest: Regex,
}

enum Start {
    Taken,
    Forbidden,
}

/// Any other name is one column's.
pub fn is_pattern(name: &str) -> bool {
    name.contains(|c: char| !c.is_alphanumeric() && c != '_')
}

impl ColumnPattern {
    /// None if we cannot read it as Java does.
    pub fn new(text: &str) -> Option<Self> {
        let text = text.trim_start_matches('^');
        let (start, rest) = match split_group(text) {
            Some((group, rest)) if let Some(group) = group.strip_prefix("?!") => {
                (Some((Start::Forbidden, group)), rest)
            }
            Some((group, rest)) if let Some(rest) = rest.strip_prefix("?+") => (Some((Start::Taken, group)), rest),
            _ => (None, text),
        };
        let start = match start {
            Some((kind, group)) => Some((kind, compile(group, "")?)),
            None => None,
        };
        Some(Self { start, rest: compile(rest, "$")? })
    }

    pub fn matches(&self, name: &str) -> bool {
        match self.start.as_ref().and_then(|(kind, group)| Some((kind, group.find(name)?))) {
            Some((Start::Forbidden, _)) => false,
            Some((Start::Taken, taken)) => self.rest.is_match(&name[taken.end()..]),
            None => self.rest.is_match(name),
        }
    }
}

/// What is in the group that `text` begins with, and what follows it.
fn split_group(text: &str) -> Option<(&str, &str)> {
    let (inside, mut depth) = (text.strip_prefix('(')?, 1);
    let end = inside.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

/// Our dialect would take a possessive quantifier for two plain ones.
fn compile(pattern: &str, end: &str) -> Option<Regex> {
    let is_possessive = ["?+", "*+", "++", "}+"].iter().any(|it| pattern.contains(it));
    Regex::new(&format!("(?i)^(?:{pattern}){end}")).ok().filter(|_| !is_possessive)
}
