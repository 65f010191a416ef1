//! What a rule found, and how much it matters.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Repair;
use super::subject::Subject;
use crate::base::number::{counted, grouped};
use crate::catalog::{Part, TableName};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing.
    Info,
    /// Likely to cost time.
    Warning,
    /// Likely to break a job.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: &'static str,
    pub table: TableName,
    pub owner: Option<String>,
    pub severity: Severity,
    pub message: String,
    /// On disk. None if the metastore has no size.
    pub bytes: Option<i64>,
    /// Of the table: by bytes where they are known, or else by partitions.
    pub share: f64,
    /// What to do, in words.
    pub remedy: String,
    pub repair: Option<Repair>,
    /// Whether it gives Hive a wrong size for a shuffle.
    pub misleads: bool,
    /// The findings of other rules that its repair mends too.
    pub also: Vec<Finding>,
}

/// A rule's answer, before the size of the table tempers it.
pub(super) struct Observation {
    pub badness: Severity,
    pub message: String,
    pub bytes: Option<i64>,
    pub share: f64,
    pub remedy: String,
    pub repair: Option<Repair>,
    /// Whether it matters by a count, of files or partitions, rather than by bytes.
    pub ignores_bytes: bool,
    pub misleads: bool,
}

/// An observation about these parts, or None if there are none. `message` gets words for them, such as
/// `2 of 6 partitions have`.
pub(super) fn affected(
    subject: &Subject,
    parts: &[&Part],
    badness: Severity,
    message: impl FnOnce(&str) -> String,
) -> Option<Observation> {
    let all = subject.selection.parts_read();
    let bytes_of =
        |part: &Part| part.file_bytes().filter(|&bytes| bytes > 0).or_else(|| part.foreign.as_ref()?.bytes.positive());
    let bytes = parts.iter().filter_map(|part| bytes_of(part)).reduce(i64::saturating_add);
    let all_bytes = all.iter().filter_map(bytes_of).fold(0, i64::saturating_add);
    let share = bytes.map_or(parts.len() as f64 / all.len() as f64, |bytes| bytes as f64 / all_bytes as f64);
    let who = match (parts.len(), all.iter().any(|part| !part.name.is_empty())) {
        (0, _) => return None,
        (_, false) => "The table has".to_owned(),
        (count, true) => {
            format!(
                "{} of {} {}",
                grouped(count as i64),
                counted(all.len(), "partition"),
                if count == 1 { "has" } else { "have" }
            )
        }
    };
    Some(Observation {
        badness,
        message: message(&who),
        bytes,
        share,
        remedy: String::new(),
        repair: None,
        ignores_bytes: false,
        misleads: false,
    })
}

/// An observation about the whole table, which matters by a count.
pub(super) fn of_table(subject: &Subject, badness: Severity, message: String) -> Observation {
    let bytes = subject.selection.totals().total_bytes;
    Observation {
        badness,
        message,
        bytes,
        share: 1.0,
        remedy: String::new(),
        repair: None,
        ignores_bytes: true,
        misleads: false,
    }
}

impl Observation {
    pub fn remedy(self, remedy: &str) -> Self {
        Self { remedy: remedy.to_owned(), ..self }
    }

    pub fn misleading(self, misleads: bool) -> Self {
        Self { misleads, ..self }
    }

    pub fn repaired_by(self, repair: Repair) -> Self {
        Self { remedy: repair.describe(), repair: Some(repair), ..self }
    }

    /// The severity is the lesser of how bad and how large. None for a table too small to matter.
    pub fn into_finding(self, rule: &'static str, subject: &Subject) -> Option<Finding> {
        let limits = subject.thresholds;
        let by_size = match self.bytes {
            _ if self.ignores_bytes => Severity::Error,
            None => Severity::Warning,
            Some(bytes) if bytes >= limits.error_bytes => Severity::Error,
            Some(bytes) if bytes >= limits.warning_bytes => Severity::Warning,
            Some(bytes) if bytes >= limits.info_bytes => Severity::Info,
            Some(_) => return None,
        };
        let (table, Observation { badness, message, bytes, share, remedy, repair, misleads, .. }) =
            (&subject.selection.table, self);
        let severity = badness.min(by_size);
        Some(Finding {
            rule,
            table: table.name.clone(),
            owner: table.owner.clone(),
            severity,
            message,
            bytes,
            share,
            remedy,
            repair,
            misleads,
            also: Vec::new(),
        })
    }
}
