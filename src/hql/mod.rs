//! HiveQL as text and as a syntax tree: scripts, variables, tokens and grammar.

pub mod ast;
mod lexer;
mod parser;
mod placeholder;
mod script;
mod strings;
pub mod tables;
mod variables;

pub use parser::{changes_in, parse_expression, parse_query, parse_statement, parse_table_name};
pub use placeholder::Placeholder;
pub use script::{
    Command, Difference, Fault, Piece, Reading, Split, begins_sql, begins_statement, keyword, known_start, split_script,
};
pub use strings::{StandIns, is_stand_in, shown_query, unknown_text};
pub use variables::{Substituted, passes_on, substitute};

use crate::base::Span;

/// A fault in a statement, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub message: String,
    pub span: Span,
    /// The statement may be sound, but cannot be read without a placeholder's value.
    pub is_unfilled: bool,
}

impl Problem {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { message: message.into(), span, is_unfilled: false }
    }

    pub fn unfilled(span: Span, placeholder: &Placeholder) -> Self {
        let message = format!("this variable has no value, and the statement depends on it; {}", placeholder.remedy());
        Self { message, span, is_unfilled: true }
    }
}

#[cfg(test)]
mod tests;
