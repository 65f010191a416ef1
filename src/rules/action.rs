//! The kinds of repair.

/// Enough to undo the last few writes.
pub const SNAPSHOTS_KEPT: i64 = 10;

/// In the order in which they run on one table: statistics describe the files that a merge leaves, and work that is
/// only queued comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    /// Merges the files, and then counts them again.
    Concatenate,
    /// Counts the rows and the raw size: from the files' footers where that works, or else by reading them.
    Analyze,
    /// Measures the columns.
    AnalyzeColumns,
    /// Queues a compaction. It does not wait, since no compactor runs by default.
    Compact,
    /// Queues Iceberg's compaction, which also applies the deletes.
    RewriteData,
    ExpireSnapshots,
}

impl Action {
    /// What to expect of an action that reads no data while its statement runs.
    pub(super) fn note(self) -> Option<&'static str> {
        match self {
            Action::Concatenate | Action::Analyze | Action::AnalyzeColumns => None,
            Action::Compact => Some(
                "COMPACT only queues the work. Once SHOW COMPACTIONS lists it as done, ANALYZE counts the files again.",
            ),
            Action::RewriteData => {
                Some("OPTIMIZE only queues the work, which rewrites the table. SHOW COMPACTIONS tells when it is done.")
            }
            Action::ExpireSnapshots => Some("EXPIRE_SNAPSHOTS reads only metadata."),
        }
    }
}
