//! The unit that has statistics: a partition, or the whole of a table that has none.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use super::{
    Accuracy, BasicStats, Figure, ForeignStats, Parameters, RowState, StatsByColumn, Table, keys, partition_name,
};

/// ORC and Parquet files with no rows still hold a footer, and a bucketed write leaves one for each bucket.
const LARGEST_EMPTY_FILE: i64 = 4096;

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// As the metastore spells it, such as `dt=2024-03-01/hr=7`. Empty for a table without partitions.
    pub name: Box<str>,
    pub stats: BasicStats,
    pub accuracy: Arc<Accuracy>,
    pub foreign: Option<Box<ForeignStats>>,
    /// Left out where the figures are enough, since a table may have half a million partitions.
    pub detail: Option<Box<Detail>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Detail {
    pub location: Option<String>,
    pub parameters: Parameters,
    /// What a listing of the location found. None if it was not, or could not be, listed.
    pub listing: Option<Listing>,
    /// Loaded for snapshots only; a query needs just the summary over its partitions.
    pub columns: StatsByColumn,
    /// For what a script writes, our estimate. Hive's own figure may be another.
    pub estimated_rows: Option<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub bytes: i64,
    pub files: i64,
}

impl Part {
    /// One of which only the name is known.
    pub fn blank(name: &str) -> Self {
        Self { name: name.into(), stats: BasicStats::default(), accuracy: Arc::default(), foreign: None, detail: None }
    }

    pub fn listing(&self) -> Option<Listing> {
        self.detail.as_ref()?.listing
    }

    pub fn estimated_rows(&self) -> Option<i64> {
        self.detail.as_ref()?.estimated_rows
    }

    /// The bytes on disk: as listed, or else as the metastore has them. A size of 0 beside rows is out of date.
    pub fn file_bytes(&self) -> Option<i64> {
        let recorded =
            self.stats.total_bytes.known().filter(|&bytes| bytes > 0 || self.stats.rows.positive().is_none());
        self.listing().map(|listing| listing.bytes).or(recorded)
    }

    pub fn row_state(&self) -> RowState {
        let files = self.listing().map(|listing| listing.files).or(self.stats.files.known()).unwrap_or(1).max(1);
        let holds_data = self.file_bytes().is_some_and(|bytes| bytes / files > LARGEST_EMPTY_FILE);
        match self.stats.rows.known() {
            Some(1..) => RowState::Counted,
            Some(_) if holds_data => RowState::ZeroWithData,
            Some(_) => RowState::Empty,
            None if self.file_bytes() == Some(0) && self.listing().is_some() => RowState::Empty,
            None => RowState::Unknown,
        }
    }
}

/// Makes parts from parameters. Partitions mostly carry the same accuracy mark, so they share one parsed copy.
#[derive(Default)]
pub struct PartReader {
    marks: HashMap<String, Arc<Accuracy>>,
}

impl PartReader {
    /// A part with its figures only.
    pub fn figures<K: AsRef<str>, V: AsRef<str>>(&mut self, name: impl Into<Box<str>>, parameters: &[(K, V)]) -> Part {
        let text = |key: &str| parameters.iter().find(|(it, _)| it.as_ref() == key).map(|(_, value)| value.as_ref());
        let figure = |key: &str| text(key).map_or(Figure::ABSENT, Figure::parse);
        let mark = text(keys::ACCURATE).unwrap_or_default();
        if !self.marks.contains_key(mark) {
            self.marks.insert(mark.to_owned(), Arc::new(Accuracy::parse(mark)));
        }
        Part {
            name: name.into(),
            stats: BasicStats {
                rows: figure(keys::ROWS),
                raw_bytes: figure(keys::RAW_BYTES),
                total_bytes: figure(keys::TOTAL_BYTES),
                files: figure(keys::FILES),
            },
            accuracy: self.marks[mark].clone(),
            foreign: ForeignStats::find(figure).map(Box::new),
            detail: None,
        }
    }

    /// The one part of a table without partitions.
    pub fn whole(&mut self, table: &Table) -> Part {
        let part = self.figures("", &table.parameters.iter().collect::<Vec<_>>());
        Part {
            detail: Some(Box::new(Detail { location: table.storage.location.clone(), ..Detail::default() })),
            ..part
        }
    }
}

/// The different values of the partition key at `position`.
pub fn key_values(parts: &[Part], position: usize) -> Vec<Cow<'_, str>> {
    partition_name::distinct_values(parts.iter().map(|part| &*part.name), position)
}
