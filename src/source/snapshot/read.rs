//! Opens a snapshot, and reads the lines of one table at a time.

use std::collections::{BTreeMap, HashMap};
use std::io::{BufReader, Read, Seek};
use std::sync::{Arc, Mutex};

use tempfile::SpooledTempFile;

use super::index::{Failure, Index, Lines, Place};
use super::records::{self, Listed, Record, StoredStats, restore_stats};
use crate::base::lock;
use crate::base::secret::redact;
use crate::catalog::{
    ColumnSummary, Columns, Depth, Listing, Part, PartReader, Selection, Table, TableName, aggregate_columns,
};
use crate::source::{Captured, Error, Result};

const DEMO: &[u8] = include_bytes!("../../../data/demo.snapshot");

/// A copy shares all that has been read.
#[derive(Clone)]
pub struct Snapshot {
    pub(super) label: String,
    pub(super) index: Arc<Index>,
    /// For the tables whose partitions were named, the line of each in the order of their names.
    pub(super) partitions: Arc<Mutex<Places>>,
}

type Places = HashMap<TableName, Arc<[Place]>>;
pub(super) type Cursor<'a> = Lines<BufReader<&'a mut SpooledTempFile>>;
type Stored<T> = std::result::Result<std::result::Result<T, String>, Failure>;

impl Snapshot {
    /// `label` names the input in reports and errors.
    pub fn open(label: &str, input: impl Read) -> Result<Self> {
        let index = Index::read(input).map_err(|failure| error(label, failure))?;
        Ok(Self { index: index.into(), label: label.to_owned(), partitions: Arc::default() })
    }

    /// A made-up shop's warehouse, as a real Hive 3.1 metastore reported it.
    pub fn demo() -> Result<Self> {
        Self::open("the demo warehouse", DEMO)
    }

    /// Runs `read` at the table's first line. None if there is no such table.
    pub(super) fn at<T>(
        &self,
        name: &TableName,
        read: impl FnOnce(records::Table, &mut Cursor<'_>) -> std::result::Result<T, Failure>,
    ) -> Result<Option<T>> {
        let Some(&place) = self.index.tables.get(name) else { return Ok(None) };
        let text = &mut *lock(&self.index.text);
        let attempt = || -> Stored<T> {
            text.rewind()?;
            let mut lines = Lines::new(BufReader::new(text));
            lines.go_to(place)?;
            match lines.parse()? {
                Record::Table(table) => read(*table, &mut lines).map(Ok),
                Record::Unreadable { reason, .. } => Ok(Err(reason)),
                _ => Err(lines.damaged("a table was expected").into()),
            }
        };
        match attempt().map_err(|failure| error(&self.label, failure))? {
            Ok(value) => Ok(Some(value)),
            Err(reason) => Err(Error::Unreadable { table: name.clone(), reason }),
        }
    }

    /// As `at`, for a table that must be there.
    pub(super) fn within<T>(
        &self,
        name: &TableName,
        read: impl FnOnce(records::Table, &mut Cursor<'_>) -> std::result::Result<T, Failure>,
    ) -> Result<T> {
        self.at(name, read)?.ok_or_else(|| Error::NoSuchTable { table: name.clone(), near: Vec::new() })
    }
}

fn error(label: &str, failure: Failure) -> Error {
    match failure {
        Failure::Io(cause) => Error::Io { action: format!("reading {label}"), cause },
        Failure::Content(problem) => Error::Snapshot { file: label.to_owned(), problem },
    }
}

/// A table's line, which makes sense of the lines of its partitions.
pub(super) struct Opened<'a> {
    table: Arc<Table>,
    depth: &'a Depth,
    partition_count: usize,
    listed: Option<Listed>,
    whole_summary: StoredStats,
    refused: Vec<String>,
    gaps: Vec<String>,
    reader: PartReader,
    visible: BTreeMap<Box<str>, Option<Listing>>,
}

impl<'a> Opened<'a> {
    pub fn new(mut stored: records::Table, depth: &'a Depth) -> Self {
        Self {
            depth,
            partition_count: stored.partitions,
            listed: stored.listed,
            whole_summary: std::mem::take(&mut stored.column_stats),
            refused: std::mem::take(&mut stored.refused_columns),
            gaps: std::mem::take(&mut stored.gaps),
            table: Arc::new(stored.restore()),
            reader: PartReader::default(),
            visible: BTreeMap::new(),
        }
    }

    /// The one part of a table without partitions.
    pub fn whole(&mut self) -> Option<Part> {
        let part = (!self.table.keeps_partitions()).then(|| self.reader.whole(&self.table))?;
        Some(self.with_listing(part, self.listed))
    }

    /// The partition in the line that was read last.
    pub fn part(&mut self, lines: &Cursor<'_>) -> std::result::Result<(Part, StoredStats), Failure> {
        let Record::Partition(stored) = lines.parse()? else {
            return Err(lines.damaged("a partition was expected").into());
        };
        let parameters: Vec<_> = stored.parameters.iter().collect();
        let location = stored.location.map(|uri| redact("location", uri));
        let part = self.depth.part(&mut self.reader, &self.table, stored.name, location, &parameters);
        Ok((self.with_listing(part, stored.listed), stored.column_stats))
    }

    /// Of `count` partitions, which have these `stats`.
    pub fn summary(&self, stats: &[StoredStats], count: usize, columns: &[String], singles_out: bool) -> ColumnSummary {
        let refused: Vec<String> =
            self.refused.iter().filter(|it| columns.contains(it) && count > 0).cloned().collect();
        if !refused.is_empty() && !singles_out {
            return ColumnSummary::refused(columns);
        }
        let stats: Vec<_> = stats.iter().map(|stored| restore_stats(stored, columns)).collect();
        let combinable: Vec<String> = columns.iter().filter(|name| !refused.contains(name)).cloned().collect();
        let mut summary =
            ColumnSummary { refused, ..aggregate_columns(&stats.iter().collect::<Vec<_>>(), &combinable) };
        // The metastore's own summary is the better one: it may have merged sketches that we do not keep.
        if count >= self.partition_count {
            summary.columns = restore_stats(&self.whole_summary, columns);
        }
        summary
    }

    fn with_listing(&mut self, mut part: Part, listed: Option<Listed>) -> Part {
        if let Some(listed) = listed.filter(|_| self.depth.lists(&self.table, &part)) {
            listed.restore().enter(&mut part, self.depth.list, &mut self.visible);
        }
        part
    }

    pub(super) fn read_all(mut self, lines: &mut Cursor<'_>) -> std::result::Result<Captured, Failure> {
        let mut parts = Vec::with_capacity(self.partition_count);
        parts.extend(self.whole());
        // An audit takes every partition, so the stored summary serves and their own statistics need not be kept.
        let keeps_stats = !matches!(self.depth.columns, Columns::None | Columns::IfMarked);
        let mut stats = Vec::new();
        for _ in 0..self.partition_count {
            lines.advance()?;
            let (part, own_stats) = self.part(lines)?;
            parts.push(part);
            stats.extend(keeps_stats.then_some(own_stats));
        }
        let columns = self.depth.column_names(&self.table, &parts).map(|names| {
            if self.depth.columns == Columns::OfEachPartition {
                let details = parts.iter_mut().filter_map(|part| part.detail.as_mut());
                details.zip(&stats).for_each(|(detail, stats)| detail.columns = restore_stats(stats, &names));
            }
            self.summary(&stats, parts.len(), &names, self.depth.singles_out_refused_columns())
        });
        let selection =
            Selection { gaps: self.gaps, ..Selection::new(self.table, parts, self.partition_count, columns) };
        Ok(Captured { selection, visible: self.visible, record: None })
    }
}
