//! What each rule gives back.

use crate::base::Span;
use crate::lint::Rule;
use crate::rules::Severity;

pub struct Comment {
    pub rule: Rule,
    pub severity: Severity,
    /// In the statement. None for the statement as a whole.
    pub span: Option<Span>,
    pub message: String,
}

impl Comment {
    pub(super) fn warning(rule: Rule, span: Option<Span>, message: String) -> Self {
        Self { rule, severity: Severity::Warning, span, message }
    }
}
