//! Text that people copy from a terminal or a log: descriptions of tables, plans, counters and settings.

pub mod describe;
pub mod explain;
mod run_log;
mod set_output;
mod transcript;

use std::sync::LazyLock;

use regex_lite::Regex;
pub use run_log::{Run, Vertex, read_runs};
pub use set_output::{Assignment, is_output, read_assignments};

use crate::base::text::pattern;

/// Without the colours of a terminal, and the no-break spaces of a web page or a chat.
pub fn plain(text: &str) -> String {
    static COLOURS: LazyLock<Regex> = LazyLock::new(|| pattern("\x1b\\[[0-9;]*[mK]"));
    COLOURS.replace_all(text, "").replace('\u{a0}', " ")
}

/// What is wrong with a paste, and what to paste in its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Problem {
    pub line: usize,
    pub message: String,
}

impl Problem {
    fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

#[cfg(test)]
mod tests;
