//! The row count is not marked accurate, or is at odds with the files. `LOAD DATA` into an analyzed table keeps the
//! old count and clears the mark.
//!
//! Hive sizes its shuffles from the old figures all the same. The opposite does not hold: files that are copied in
//! leave the mark set, so "marked accurate" is no proof. `audit --check-files` finds those.
//!
//! Fix: `ANALYZE TABLE .. COMPUTE STATISTICS`.

use super::action::Action;
use super::finding::affected;
use super::subject::{Subject, can_measure_raw_size};
use super::{Observation, Repair, Severity};
use crate::catalog::{FileFormat, Listing, Part, RowState};

/// A smaller difference changes no plan much.
const TOLERANCE: f64 = 1.1;
/// Header lines, and the like.
const SLACK_BYTES: f64 = 4096.0;

const LARGEST_MARKER: i64 = 8;

pub fn check(subject: &Subject) -> Option<Observation> {
    let is_outgrown = |part: &Part| is_outgrown(part, subject);
    let parts =
        subject.parts(|part| part.row_state() == RowState::Counted && (!part.accuracy.basic || is_outgrown(part)));
    let flaw =
        if parts.iter().any(|part| is_outgrown(part)) { "do not match the files" } else { "are not marked accurate" };
    let message = |who: &str| format!("{who} figures that {flaw}. Hive plans from them all the same.");
    Some(affected(subject, &parts, Severity::Warning, message)?.repaired_by(Repair::new(
        Action::Analyze,
        subject,
        &parts,
    )))
}

fn is_outgrown(part: &Part, subject: &Subject) -> bool {
    let exceeds = |a: i64, b: i64| a as f64 > b as f64 * TOLERANCE + SLACK_BYTES;
    let recorded = part.stats.total_bytes.known().filter(|&bytes| bytes > 0 || !subject.may_record_no_files());
    let listed = part.listing().zip(recorded);
    // However small a new file is, COUNT(*) misses its rows. Markers such as `_SUCCESS` hold next to nothing.
    let has_new_files = |listing: Listing, total: i64| {
        part.stats.files.known().is_some_and(|files| {
            listing.files > files && (listing.bytes - total) / (listing.files - files) > LARGEST_MARKER
        })
    };
    // A delimited file is its raw size plus a line end, of one or two bytes, for each row. Compressed, it is less.
    let is_delimited = subject.selection.table.format() == FileFormat::Text && can_measure_raw_size(subject);
    let written = part
        .stats
        .raw_bytes
        .positive()
        .zip(part.stats.rows.positive())
        .map(|(raw, rows)| raw.saturating_add(rows.saturating_mul(2)));
    listed.is_some_and(|(listing, total)| {
        exceeds(listing.bytes, total) || exceeds(total, listing.bytes) || has_new_files(listing, total)
    }) || is_delimited && part.file_bytes().zip(written).is_some_and(|(files, written)| exceeds(files, written))
}
