//! What is known of an Iceberg table, which keeps its own record of files.
//!
//! Hive sees such a table as one without partitions, and sizes a scan by the summary of its current snapshot whatever
//! the filter (`HiveIcebergStorageHandler.getBasicStatistics`). So a selection's one part holds that summary, and its
//! `Lake` the files that the filter leaves.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Accuracy, BasicStats, Figure, Parameters, Part, StatsByColumn, Table, keys};

/// The sums that a writer keeps with each snapshot. Any may be missing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Summary {
    /// Deleted ones included.
    pub rows: Option<i64>,
    /// Those of delete files included.
    pub bytes: Option<i64>,
    pub files: Option<i64>,
    pub deletes: Option<Deletes>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Deletes {
    pub files: i64,
    /// Each takes one row away.
    pub by_position: i64,
    /// Each takes away all rows with its key, however many there are.
    pub by_equality: i64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lake {
    pub format_version: Option<u32>,
    pub snapshots: Option<i64>,
    /// How new files are partitioned, as in `day(sold_at)`.
    pub partitioning: Option<Vec<String>>,
    pub summary: Summary,
    /// The partitions that the filter leaves files in, with the figures of those files, in the order of their names.
    /// Rows that are deleted by position are not counted.
    pub parts: Vec<Part>,
    /// Those that apply to these files.
    pub deletes: Option<Deletes>,
    /// What the bounds of these files show.
    pub columns: StatsByColumn,
    /// Why the files could not be read. The summary then stands for them, as one part.
    pub unread: Option<String>,
    /// The filter's columns whose bounds the source has withheld.
    pub withheld: Vec<String>,
}

impl Summary {
    pub const EMPTY: Self = Self {
        rows: Some(0),
        bytes: Some(0),
        files: Some(0),
        deletes: Some(Deletes { files: 0, by_position: 0, by_equality: 0 }),
    };

    /// `text` gives a value by Iceberg's name for it.
    pub fn read<'a>(text: impl Fn(&str) -> Option<&'a str>) -> Self {
        let figure = |key: &str| Figure::parse(text(key)?).known();
        let deletes = || {
            Some(Deletes {
                files: figure("total-delete-files")?,
                by_position: figure("total-position-deletes")?,
                by_equality: figure("total-equality-deletes")?,
            })
        };
        let [rows, bytes, files] = ["total-records", "total-files-size", "total-data-files"].map(figure);
        Self { rows, bytes, files, deletes: deletes() }
    }

    /// Iceberg's Java library copies the summary into the catalog, and others do not. A count of files with no count
    /// of rows beside it is the metastore's own, from when the directory held one file of metadata.
    fn in_catalog(parameters: &Parameters) -> Self {
        let copied = parameters.get("current-snapshot-summary").and_then(|text| serde_json::from_str(text).ok());
        let figure = |key: &str| Figure::parse(parameters.get(key)?).known();
        match (copied as Option<BTreeMap<String, String>>, figure(keys::ROWS)) {
            (Some(copied), _) => Self::read(|key| copied.get(key).map(String::as_str)),
            (None, rows @ Some(1..)) => {
                Self { rows, bytes: figure(keys::TOTAL_BYTES), files: figure(keys::FILES), deletes: None }
            }
            (None, _) => Self::default(),
        }
    }

    /// Hive takes deleted rows off only if they are all deleted by position, and some rows are left.
    pub(super) fn believed_rows(&self) -> Option<i64> {
        let deleted = self.deletes.filter(|it| it.by_equality == 0).map_or(0, |it| it.by_position);
        self.rows.map(|rows| if rows > deleted { rows - deleted } else { rows })
    }

    pub(super) fn stats(&self, rows: Option<i64>) -> BasicStats {
        let [rows, total_bytes, files] =
            [rows, self.bytes, self.files].map(|it| it.map_or(Figure::ABSENT, Figure::from));
        BasicStats { rows, raw_bytes: Figure::ABSENT, total_bytes, files }
    }
}

impl Lake {
    /// For a table of which only the catalog's entry can be read. `why` follows "since".
    pub fn in_catalog(table: &Table, why: String) -> Self {
        let parameter = |key: &str| table.parameters.get(key);
        let summary = Summary::in_catalog(&table.parameters);
        let deleted = summary.deletes.map_or(0, |it| it.by_position);
        Self {
            format_version: parameter("format-version").and_then(|it| it.parse().ok()),
            snapshots: parameter("snapshot-count").and_then(|it| Figure::parse(it).known()),
            parts: vec![Self::part("", summary.stats(summary.rows.map(|rows| (rows - deleted).max(0))))],
            deletes: summary.deletes,
            unread: Some(why),
            summary,
            ..Self::default()
        }
    }

    /// Such figures are written together with the data, so they cannot be out of date.
    pub fn part(name: &str, stats: BasicStats) -> Part {
        let accuracy = Arc::new(Accuracy { basic: stats.rows.known().is_some(), ..Accuracy::default() });
        Part { stats, accuracy, ..Part::blank(name) }
    }

    /// None if the files were not read. Files that were written without partitions are in none.
    pub fn partitions(&self) -> Option<usize> {
        self.unread.is_none().then(|| self.parts.iter().filter(|part| !part.name.is_empty()).count())
    }

    pub(super) fn gaps(&self) -> impl Iterator<Item = String> {
        let unread = self.unread.iter().map(|why| match self.summary.rows {
            Some(_) => format!("the catalog's summary stands for all of its Iceberg files, since {why}"),
            None => format!("the size of its Iceberg files is unknown, since the catalog has no summary, and {why}"),
        });
        let withheld = |column| format!("a snapshot keeps no free text, so the bounds of {column} rule out no file");
        unread.chain(self.withheld.iter().map(withheld))
    }
}
