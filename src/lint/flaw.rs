//! What each rule gives back.

use std::ops::Range;

use super::finding::Fix;
use super::rule::Rule;
use crate::rules::Severity;

/// What a rule has against one setting, before it is placed in a file.
pub struct Flaw {
    pub rule: Rule,
    pub severity: Severity,
    pub is_refused: bool,
    pub is_in_key: bool,
    /// The bytes of the value that are at fault, if not all.
    pub part: Option<Range<usize>>,
    pub message: String,
    pub fix: Option<Fix>,
}

impl Flaw {
    pub fn new(rule: Rule, severity: Severity, message: impl Into<String>) -> Self {
        Self { rule, severity, is_refused: false, is_in_key: false, part: None, message: message.into(), fix: None }
    }

    pub fn refused(rule: Rule, message: impl Into<String>) -> Self {
        Self { is_refused: true, ..Self::new(rule, Severity::Error, message) }
    }

    pub fn in_key(self) -> Self {
        Self { is_in_key: true, ..self }
    }

    pub fn in_part(self, part: Range<usize>) -> Self {
        Self { part: Some(part), ..self }
    }

    pub fn suggest(self, text: Option<impl ToString>) -> Self {
        Self { fix: text.map(|text| Fix { text: text.to_string(), is_certain: false }), ..self }
    }

    /// A line that Hive accepts has a meaning, which `--fix` must not change. So this corrects a refused line, and
    /// only suggests otherwise.
    pub fn mend(self, text: impl ToString) -> Self {
        if self.is_refused { self.correct(text) } else { self.suggest(Some(text)) }
    }

    pub fn correct(self, text: impl ToString) -> Self {
        Self { fix: Some(Fix { text: text.to_string(), is_certain: true }), ..self }
    }
}
