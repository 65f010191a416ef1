//! Why a session could not do what was asked.

use std::fmt;
use std::sync::Arc;

#[cfg(feature = "cli")]
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::Script;
use super::script::Rendered;
use crate::base::{Excerpt, Position, Span};
use crate::catalog::TableName;
use crate::hql::Piece;
use crate::settings::{self, excerpt_of};
use crate::source;

pub type Result<T> = std::result::Result<T, Error>;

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
    /// The place in the user's file, also where that is a template or a wrapper.
    pub span: Span,
    pub message: String,
    pub cause: Cause,
    /// The whole of that file.
    pub text: Arc<str>,
    pub(crate) excerpt: Option<Excerpt>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Hive's client does not send the statement as it was meant.
    Client,
    /// It cannot be planned without the value of a placeholder.
    Unfilled,
    Syntax,
    /// It does not fit the tables that it names.
    Meaning,
    NoSuchTable(TableName),
}

impl Located {
    /// `fault` is a place in the script.
    pub(super) fn new(script: &Script, piece: &Piece, fault: Span, message: String) -> Box<Self> {
        let (text, span, excerpt) = match &script.rendered {
            None => (script.text.as_str().into(), fault, excerpt_of(&script.text, piece, fault)),
            Some(Rendered { file, traced, .. }) => {
                (file.clone(), traced.origin(fault), traced.excerpt(file, piece, fault))
            }
        };
        let (file, position) = (script.name.to_string(), Position::of(span.start, &text));
        Box::new(Self { file, position, span, message, cause: Cause::Client, text, excerpt })
    }

    /// The line with a caret under the fault.
    #[cfg(feature = "cli")]
    pub fn excerpt(&self, width: usize) -> Option<String> {
        let Excerpt { line, mark } = self.excerpt.as_ref()?;
        let snippet = Snippet::source(line)
            .line_start(self.position.line)
            .annotation(AnnotationKind::Primary.span(mark.start..mark.end));
        let rendered = Renderer::plain().term_width(width).render(&[Level::ERROR.primary_title("").element(snippet)]);
        Some(rendered.lines().skip(2).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} line {}, column {}: {}", self.file, self.position.line, self.position.column, self.message)
    }
}
