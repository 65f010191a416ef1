//! Text that people copy from a terminal or a log: descriptions of tables, plans, counters and settings.

pub mod describe;
pub mod explain;
pub mod failure;
mod noise;
mod purpose;
mod run_log;
mod set_output;
mod transcript;

use std::sync::{Arc, LazyLock};

pub use purpose::{as_script, is_output, without_lines};
use regex_lite::Regex;
pub use run_log::{Run, Traffic, read_runs};
pub use set_output::{Effect, read_settings};

use crate::base::text::pattern;
use crate::settings::{Origin, Settings};

/// Without the colours of a terminal, and the no-break spaces of a web page or a chat.
pub fn plain(text: &str) -> String {
    static COLOURS: LazyLock<Regex> = LazyLock::new(|| pattern("\x1b\\[[0-9;]*[mK]"));
    let colourless = if text.contains('\x1b') { COLOURS.replace_all(text, "") } else { text.into() };
    colourless.replace('\u{a0}', " ")
}

/// What is wrong with a paste, and what to paste in its place. It never repeats the line, which may hold a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Problem {
    pub line: usize,
    pub message: String,
}

impl Problem {
    /// For lines of the paste `file` that may hold settings.
    pub fn note_in(&self, settings: &mut Settings, file: &Arc<str>) {
        settings.note_unread(&Origin::File { name: file.clone(), line: self.line }, &self.message);
    }

    fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

#[cfg(test)]
mod tests;
