//! The report of `lint` and `check`.

mod lines;
mod sarif;
#[cfg(feature = "cli")]
mod terminal;

use std::sync::Arc;

use ring::digest::{SHA256, digest};
use serde::Serialize;

use crate::base::number::{counted, grouped};
use crate::base::{Excerpt, Position, Release};
use crate::lint::{Excerpts, Finding, shown_fix};
use crate::rules::Severity;

/// In a longer line, which is a generated one, a column counts bytes.
const LONGEST_LINE: usize = 2000;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Lint {
    pub release: String,
    pub findings: Vec<LintFinding>,
    /// How many files were checked.
    pub files: usize,
    /// How many files `--fix` has changed.
    pub fixed_files: usize,
    /// How many findings a comment or `per-file-ignores` has spared.
    pub ignored: usize,
    /// How many are left out because the baseline has them.
    pub in_baseline: usize,
    /// None if nothing was planned: in `lint`, and in `check` with no source.
    pub plans: Option<Plans>,
    /// What the check has assumed, or done without.
    pub notes: Vec<String>,
    /// Input that was passed over, beside what the `not-read` findings name. The exit status is then 2.
    pub unread: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Plans {
    /// Where the tables came from.
    pub source: String,
    /// How many statements read or write data.
    pub statements: usize,
    /// Those among them of which it is not known whether they are fine.
    pub unjudged: Vec<Unjudged>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Unjudged {
    pub file: String,
    pub line: usize,
    pub reason: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LintFinding {
    pub rule: &'static str,
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub key: Option<String>,
    pub severity: Severity,
    /// Whether Hive turns the line down.
    pub refused: bool,
    pub message: String,
    /// What to write in place of the marked text.
    pub fix: Option<String>,
    /// Whether `--fix` applies it.
    pub certain: bool,
    /// It stays the same while the finding's own line does, wherever that moves.
    pub fingerprint: String,
    /// Just after the marked text.
    #[serde(skip)]
    end: Position,
    #[serde(skip)]
    excerpt: Option<Excerpt>,
}

impl Lint {
    /// `findings` are in the order of their files and places.
    pub(crate) fn new(release: Release, findings: &[Finding]) -> Self {
        let mut views = Vec::new();
        for of_file in findings.chunk_by(|a, b| {
            a.file.name == b.file.name && (Arc::ptr_eq(&a.file.text, &b.file.text) || a.file.text == b.file.text)
        }) {
            let text = &of_file[0].file.text;
            let starts: Vec<usize> = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
            let excerpts = Excerpts::new(&of_file[0].file, release);
            views.extend(of_file.iter().map(|finding| LintFinding::new(finding, &starts, excerpts.line(finding))));
        }
        Self { release: release.to_string(), findings: views, ..Self::default() }
    }

    /// The counts, in a sentence or two.
    fn summary(&self) -> String {
        let of = |severity: Severity| self.findings.iter().filter(|it| it.severity == severity).count();
        let (errors, warnings) = (counted(of(Severity::Error), "error"), counted(of(Severity::Warning), "warning"));
        let certain = self.findings.iter().filter(|it| it.certain).count();
        let sentences = [
            Some(format!("{errors} and {warnings} for Hive {}.", self.release)),
            (self.fixed_files > 0).then(|| format!("Corrected {}.", counted(self.fixed_files, "file"))),
            (self.fixed_files == 0 && certain > 0).then(|| format!("--fix corrects {certain}.")),
            (self.ignored > 0).then(|| format!("Ignored as asked: {}.", grouped(self.ignored as i64))),
            (self.in_baseline > 0).then(|| format!("In the baseline: {}.", grouped(self.in_baseline as i64))),
            self.plans.as_ref().map(|plans| {
                let (judged, all) = (grouped((plans.statements - plans.unjudged.len()) as i64), plans.statements);
                format!("Judged {judged} of {} in {}.", counted(all, "statement"), counted(self.files, "file"))
            }),
        ];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn unjudged(&self) -> &[Unjudged] {
        self.plans.as_ref().map_or(&[], |plans| &plans.unjudged)
    }
}

impl LintFinding {
    fn new(finding: &Finding, line_starts: &[usize], excerpt: Option<Excerpt>) -> Self {
        let position = |offset: usize| {
            let line = line_starts.partition_point(|&start| start <= offset);
            let before = &finding.file.text[line_starts[line - 1]..offset];
            Position {
                line,
                column: if before.len() < LONGEST_LINE { before.chars().count() } else { before.len() } + 1,
            }
        };
        let (start, end) = (position(finding.span.start), position(finding.span.end));
        Self {
            rule: finding.rule.name(),
            file: finding.file.name.to_string(),
            line: start.line,
            column: start.column,
            end,
            key: finding.key.clone(),
            severity: finding.severity,
            refused: finding.is_refused,
            message: finding.message.clone(),
            fix: shown_fix(finding),
            certain: finding.fix.as_ref().is_some_and(|fix| fix.is_certain),
            fingerprint: fingerprint(finding, excerpt.as_ref()),
            excerpt,
        }
    }
}

/// It is made of the line as it is shown, since a short password can be found from its hash.
fn fingerprint(finding: &Finding, excerpt: Option<&Excerpt>) -> String {
    let words = excerpt.iter().flat_map(|it| it.line.split_whitespace());
    let parts: Vec<&str> =
        [finding.rule.name(), finding.key.as_deref().unwrap_or_default()].into_iter().chain(words).collect();
    digest(&SHA256, parts.join(" ").as_bytes()).as_ref()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
