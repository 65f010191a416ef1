//! One line for each finding: for editors and `grep`, or as commands for GitHub Actions.

use std::io::{self, Write};

use super::{Lint, LintFinding};
use crate::base::Position;
use crate::base::text::printable;
use crate::rules::Severity;

impl Lint {
    pub(crate) fn write_concise(&self, out: &mut dyn Write) -> io::Result<()> {
        self.findings.iter().try_for_each(|it| writeln!(out, "{}", printable(&it.concise())))
    }

    pub(crate) fn write_github(&self, out: &mut dyn Write) -> io::Result<()> {
        self.findings.iter().try_for_each(|it| writeln!(out, "{}", it.annotation()))
    }

    /// What those two formats leave to standard error.
    pub(crate) fn closing_remarks(&self) -> impl Iterator<Item = String> {
        std::iter::once(self.summary()).chain(self.notes.iter().cloned())
    }
}

impl LintFinding {
    fn concise(&self) -> String {
        let Self { file, line, column, severity, rule, message, .. } = self;
        format!("{file}:{line}:{column}: {severity}[{rule}] {message}")
    }

    /// The log shows only the text after the properties, so that repeats the place.
    fn annotation(&self) -> String {
        let Self { line, column, end: Position { line: end_line, column: end_column }, rule, .. } = self;
        let command = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info => "notice",
        };
        let data = |text: &str| printable(text).replace('%', "%25");
        let file = data(&self.file).replace(':', "%3A").replace(',', "%2C");
        // GitHub takes columns only within one line.
        let columns = if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
        format!(
            "::{command} file={file},line={line},endLine={end_line}{columns},title=hivetune ({rule})::{}",
            data(&self.concise())
        )
    }
}
