//! A text that a session runs, with the way back to the user's file.

use std::sync::{Arc, OnceLock};

use crate::base::Span;
use crate::template::{Job, Traced};

#[derive(Clone, Debug)]
pub struct Script {
    /// A file's name, or the flag that gave the text.
    pub name: Arc<str>,
    pub text: String,
    /// Where a template or a wrapper has given the text.
    pub(super) rendered: Option<Rendered>,
    /// What the text sends to Hive, once a session has read it. None within for plain HiveQL.
    pub(super) job: OnceLock<Option<Arc<Job>>>,
}

#[derive(Clone, Debug)]
pub(super) struct Rendered {
    /// The user's file.
    pub file: Arc<str>,
    /// The offset of each line feed in it.
    pub line_ends: Arc<[usize]>,
    pub traced: Traced,
}

impl Rendered {
    pub fn line_at(line_ends: &[usize], offset: usize) -> usize {
        line_ends.partition_point(|&end| end < offset) + 1
    }
}

impl Script {
    pub fn new(name: &str, text: String) -> Self {
        Self { name: name.into(), text, rendered: None, job: OnceLock::new() }
    }

    /// None for plain HiveQL, and before a session has run the script.
    pub fn job(&self) -> Option<&Job> {
        self.job.get()?.as_deref()
    }

    /// The place in the user's file, and its line if the text is not that file's.
    pub(super) fn place_of(&self, span: Span) -> (Span, Option<usize>) {
        let Some(Rendered { line_ends, traced, .. }) = &self.rendered else { return (span, None) };
        let origin = traced.origin(span);
        (origin, Some(Rendered::line_at(line_ends, origin.start)))
    }
}
