//! What the linter has found, at its place in a file, and the corrections that come with it.

use std::cmp::Reverse;
use std::sync::Arc;

use super::rule::Rule;
use crate::base::{Edit, Excerpt, Span};
use crate::rules::Severity;

/// A text that is being checked.
#[derive(Debug)]
pub struct File {
    pub name: Arc<str>,
    pub text: Arc<str>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: Rule,
    pub severity: Severity,
    /// Whether Hive turns the line down, which stops a script.
    pub is_refused: bool,
    pub file: Arc<File>,
    pub span: Span,
    pub key: Option<String>,
    pub message: String,
    pub fix: Option<Fix>,
    /// For HiveQL that a template or a wrapper gives, its line as a report may show it.
    pub excerpt: Option<Excerpt>,
}

impl Finding {
    pub fn new(rule: Rule, severity: Severity, file: Arc<File>, span: Span, message: String) -> Self {
        Self { rule, severity, is_refused: false, file, span, key: None, message, fix: None, excerpt: None }
    }
}

/// A text to put in place of a finding's span.
#[derive(Clone, Debug)]
pub struct Fix {
    pub text: String,
    /// Whether it can only be what the author meant.
    pub is_certain: bool,
}

/// By file and place, each once. A file may be met several times, since scripts source and call each other.
pub fn in_order(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|it| (it.file.name.clone(), it.span.start, it.rule, Reverse(it.severity)));
    findings.dedup_by(|a, b| (&a.file.name, a.span, a.rule) == (&b.file.name, b.span, b.rule));
    findings
}

/// The certain fixes among `findings` that are for this text. Of two that overlap, the first is taken.
pub fn corrections(name: &str, text: &str, findings: &[Finding]) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    // A file that another one sources is read from the disk, where earlier corrections have not yet arrived.
    let of_file = findings.chunk_by(|a, b| Arc::ptr_eq(&a.file, &b.file));
    for finding in of_file.filter(|it| *it[0].file.name == *name && *it[0].file.text == *text).flatten() {
        let is_free = edits.last().is_none_or(|last| last.span.end <= finding.span.start);
        if let Some(fix) = finding.fix.as_ref().filter(|fix| fix.is_certain && is_free) {
            edits.push(Edit { span: finding.span, text: fix.text.clone() });
        }
    }
    edits
}
