//! The check that every repair passes through: it is safe to run unattended, or it is a comment that says why not.

use super::action::Action;
use super::subject::Subject;
use crate::base::Engine;
use crate::catalog::{FileFormat, Table};

const STALE_COUNTS: &str = "Think before you analyze an external table: if files are copied in later, this release \
    answers COUNT(*) from the old figures. It is safe if every writer keeps the statistics up to date.";
const WRONG_PARQUET_SIZE: &str = "Run this with hive.execution.engine=mr. On the other engines, this release records \
    rows x columns as the raw size of Parquet, and shuffles then get far too few reducers.";
const WRONG_PARQUET_SIZE_AND_STALE_COUNTS: &str = "Run this with hive.execution.engine=mr, since the other engines \
    record rows x columns as the raw size of Parquet. And run it only if every writer keeps the statistics up to date: \
    if files are copied in later, this release answers COUNT(*) from the old figures.";
const FILES_OF_OTHERS: &str = "CONCATENATE can lose files that another program writes, so Hive 3.1 refuses it on an \
    external table, as 4.0 does by default. Rewrite the data instead, with the merge switch of its writer on, such as \
    hive.merge.tezfiles=true.";
const FILES_TAKEN_FOR_RETRIES: &str = "Before Hive 3.1, CONCATENATE can delete files that it cannot merge, if their \
    names look like attempts of one task, as those from Spark do. Run it only if Hive named every file, or keep a copy.";
const NO_PARQUET_SIZE: &str = "On every engine, this release records rows x columns as the raw size of Parquet, and \
    shuffles then get far too few reducers. Analyze the columns too, and set hive.stats.fetch.column.stats=true.";
const NO_ATOMIC_RENAME: &str = "CONCATENATE replaces the files by renaming them, which an object store does by copying. \
    A failure half way can lose files, so keep a copy.";
const LOST_HISTORY: &str = "This discards history: an expired snapshot can no longer be read, or rolled back to, and \
    the files that only it needs are deleted. Choose how many to keep.";

const OBJECT_STORES: [&str; 10] = ["s3", "s3a", "s3n", "gs", "oss", "obs", "cos", "cosn", "wasb", "wasbs"];

/// Why the action must not run unattended on this table. None if it may.
pub(super) fn caution(action: Action, subject: &Subject) -> Option<&'static str> {
    let (table, tuning) = (&*subject.selection.table, subject.tuning);
    let risks_stale_counts = table.is_external() && !tuning.release.distrusts_external_tables();
    let spoils_raw_size = table.format() == FileFormat::Parquet
        && !tuning.release.reads_parquet_footers()
        && tuning.engine != Engine::MapReduce;
    match action {
        Action::Analyze if table.format() == FileFormat::Parquet && !tuning.release.can_measure_parquet() => {
            Some(NO_PARQUET_SIZE)
        }
        Action::Analyze if spoils_raw_size && risks_stale_counts => Some(WRONG_PARQUET_SIZE_AND_STALE_COUNTS),
        Action::Analyze if spoils_raw_size => Some(WRONG_PARQUET_SIZE),
        Action::Analyze | Action::AnalyzeColumns => risks_stale_counts.then_some(STALE_COUNTS),
        Action::Concatenate if table.is_external() => Some(FILES_OF_OTHERS),
        Action::Concatenate if tuning.release.loses_unmerged_files() => Some(FILES_TAKEN_FOR_RETRIES),
        Action::Concatenate => is_in_object_store(table).then_some(NO_ATOMIC_RENAME),
        // It only queues the work, and readers keep their snapshot.
        Action::Compact | Action::RewriteData => None,
        Action::ExpireSnapshots => Some(LOST_HISTORY),
    }
}

fn is_in_object_store(table: &Table) -> bool {
    let scheme = table.storage.location.as_deref().and_then(|location| location.split_once("://"));
    scheme.is_some_and(|(scheme, _)| OBJECT_STORES.contains(&scheme))
}
