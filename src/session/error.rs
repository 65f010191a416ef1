//! Why a session could not do what was asked.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::base::secret::redact_text;
use crate::base::{Position, Span};
use crate::{settings, source};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Source(#[from] source::Error),
    #[error(transparent)]
    Settings(#[from] settings::Error),
    #[error(transparent)]
    Statement(#[from] Box<Located>),
    #[error("`{0}` is not a table's name; write TABLE or DATABASE.TABLE, and give a query with -e")]
    BadTableName(String),
    #[error("the source does not say which Hive it is; give --hive-version")]
    UnknownVersion,
    #[error("{0}")]
    Request(String),
}

/// A fault at a place in a script.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Located {
    pub file: String,
    pub position: Position,
    pub message: String,
    /// The part of the line that belongs to the statement, and the fault's place in that.
    excerpt: Option<(String, Span)>,
}

impl Located {
    /// `fault` lies within `statement`. Other statements on the line are left out, as they may hold secrets.
    pub(super) fn new(file: &str, script: &str, statement: Span, fault: Span, message: String) -> Box<Self> {
        let line_start = script[..fault.start].rfind('\n').map_or(0, |at| at + 1);
        let line_end =
            script[fault.start..statement.end].find(['\r', '\n']).map_or(statement.end, |at| fault.start + at);
        let indent = " ".repeat(script[line_start..statement.start.max(line_start)].chars().count());
        let from = statement.start.max(line_start);
        let line = format!("{indent}{}", &script[from..line_end]);
        let place = |offset: usize| indent.len() + offset.min(line_end) - from;
        let excerpt = (redact_text(&line) == line).then(|| (line, Span::new(place(fault.start), place(fault.end))));
        Box::new(Self { file: file.to_owned(), position: Position::of(fault.start, script), message, excerpt })
    }

    /// The line with a caret under the fault.
    pub fn excerpt(&self, width: usize) -> Option<String> {
        let (line, span) = self.excerpt.as_ref()?;
        let snippet = Snippet::source(line)
            .line_start(self.position.line)
            .annotation(AnnotationKind::Primary.span(span.start..span.end));
        let rendered = Renderer::plain().term_width(width).render(&[Level::ERROR.primary_title("").element(snippet)]);
        Some(rendered.lines().skip(2).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} line {}, column {}: {}", self.file, self.position.line, self.position.column, self.message)
    }
}
