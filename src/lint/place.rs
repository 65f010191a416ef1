//! Where in a file a setting stands.

use std::sync::Arc;

use super::finding::File;
use crate::base::Span;

/// Where a key was given its value.
#[derive(Clone)]
pub struct Place {
    pub file: Arc<File>,
    pub key: Span,
    pub value: Span,
    /// Whether `value` spans the value itself, with no variable or markup in it.
    pub is_literal: bool,
    /// Later places have higher numbers.
    pub order: usize,
}

pub fn place(file: &Arc<File>, span: Span) -> Place {
    Place { file: file.clone(), key: span, value: span, is_literal: true, order: 0 }
}

/// `part` is a slice of `whole`, which starts at `start`.
pub fn span_of(part: &str, whole: &str, start: usize) -> Span {
    Span::within(part, whole).shifted(start)
}
