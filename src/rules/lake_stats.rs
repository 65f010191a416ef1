//! The metastore's figures for a Hudi or Delta table will mislead Hive.
//!
//! Both formats keep old versions of their files in the table's directory, and their writers do not update Hive's
//! statistics. A size of that directory is too large, and a count of rows is out of date after the next commit. Some
//! figures are far too small: a raw size of exactly rows x columns, and the size of Delta's lists of paths for Hive.
//!
//! Fix: ANALYZE is none, since it counts the old files too. Have Hudi's cleaner or Delta's VACUUM remove those, and
//! check a query against a real run with `--observed`.

use super::finding::affected;
use super::implausible_stats::is_rows_by_columns;
use super::subject::Subject;
use super::{Observation, Severity};
use crate::catalog::{LakeFormat, Part, TableKind};

pub fn check(subject: &Subject) -> Option<Observation> {
    let table = &subject.selection.table;
    let (format, cleaning) = match table.kind() {
        TableKind::Lake(format @ LakeFormat::Hudi) => (format, "Hudi's cleaning (hoodie.clean.automatic, run_clean)"),
        _ => (LakeFormat::Delta, "Delta's VACUUM"),
    };
    let found = |badness, words: &str, is_so: &dyn Fn(&Part) -> bool| {
        affected(subject, &subject.parts(is_so), badness, |who| format!("{who} {words}, which misleads Hive."))
    };
    if table.lists_delta_files() {
        let words = "only Delta's lists of paths to be measured, and so seems tiny";
        let found = Observation { ignores_bytes: true, bytes: None, ..found(Severity::Warning, words, &|_| true)? };
        let remedy = "Set hive.auto.convert.join=false where it is joined, and check the reducers with --observed.";
        return Some(found.misleading(true).remedy(remedy));
    }
    let is_by_columns = |part: &Part| is_rows_by_columns(part, table);
    let stale = format!("a count of rows that {format}'s writers do not keep up to date");
    let too_large = format!("a size that counts {format}'s old versions of files");
    let found = found(Severity::Error, "a raw size of exactly rows x columns", &is_by_columns)
        .or_else(|| found(Severity::Warning, &stale, &|part| part.stats.rows.known().is_some()))
        .or_else(|| found(Severity::Info, &too_large, &|part| part.file_bytes() > Some(0)))?;
    Some(found.misleading(true).remedy(&format!(
        "ANALYZE does not mend it, since it counts old versions of the files too. {cleaning} removes those. Check a \
         query against a real run with --observed."
    )))
}
