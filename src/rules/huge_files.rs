//! Text files so large that, if they are gzipped, each keeps one mapper busy for long.
//!
//! Gzip cannot be split. The metastore does not record compression, so this is a warning only where the raw size is
//! well above the file size, and it is dropped where the two show that the text is plain.
//!
//! Fix: convert the table to ORC or Parquet, or write smaller files.

use super::finding::affected;
use super::subject::Subject;
use super::{Observation, Severity};
use crate::base::number::size;
use crate::catalog::{FileFormat, Part};

pub fn check(subject: &Subject) -> Option<Observation> {
    if subject.selection.table.format() != FileFormat::Text {
        return None;
    }
    let mean = |part: &Part| Some(part.stats.total_bytes.positive()? / part.stats.files.positive()?);
    let is_compressed =
        |part: &Part| Some(part.stats.raw_bytes.positive()? / 3 * 2 > part.stats.total_bytes.positive()?);
    let parts = subject
        .parts(|part| mean(part) > Some(subject.thresholds.huge_file_bytes) && is_compressed(part) != Some(false));
    let largest = size(parts.iter().filter_map(|part| mean(part)).max()?);
    let (badness, kind) = match parts.iter().any(|part| is_compressed(part).is_some()) {
        true => (Severity::Warning, "compressed text"),
        false => (Severity::Info, "text"),
    };
    let message = |who: &str| {
        format!("{who} {kind} files with a mean size of up to {largest}. If they are gzipped, each is one mapper.")
    };
    Some(
        affected(subject, &parts, badness, message)?
            .remedy("Convert the table to ORC or Parquet, or write smaller files."),
    )
}
