//! A snapshot as a source. It never lists files: it gives the sizes that were listed when it was taken.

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
use crate::source::{self, About, Captured, Error, KeysFor, Reading, Reason, Result, Sink, Source, Unreadable};

const DEMO: &[u8] = include_bytes!("../../../data/demo.snapshot");

/// A copy shares all that has been read.
#[derive(Clone)]
pub struct Snapshot {
    label: String,
    index: Arc<Index>,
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
    fn at<T>(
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

    fn read_all(&self, tables: &[TableName], depth: &Depth, sink: &mut Sink<'_, Captured>) -> Result<()> {
        tables.iter().try_for_each(|name| {
            match self.within(name, |stored, lines| Opened::new(stored, depth).read_all(lines)) {
                Ok(captured) if captured.selection.table.is_iceberg() => {
                    let record = self.record(&captured.selection.table)?;
                    sink(Ok(captured.with_record(record, depth)?))
                }
                Ok(captured) => sink(Ok(captured)),
                Err(Error::Unreadable { table, reason }) => {
                    sink(Err(Unreadable { table, reason: Reason::Failed(reason) }))
                }
                Err(other) => Err(other),
            }
        })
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

    fn read_all(mut self, lines: &mut Cursor<'_>) -> std::result::Result<Captured, Failure> {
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

impl Source for Snapshot {
    fn about(&self, keys: KeysFor) -> Result<About> {
        let header = &self.index.header;
        let keys = keys(header.hive_version.as_deref());
        let settings = header.settings.iter().filter(|(key, _)| keys.contains(&key.as_str()));
        Ok(About {
            label: self.label.clone(),
            version: header.hive_version.clone(),
            version_basis: crate::source::version_basis(header.hive_version.as_deref()),
            settings: settings.map(|(key, value)| (key.clone(), redact(key, value.clone()))).collect(),
            ..About::default()
        })
    }

    fn databases(&self) -> Result<Vec<String>> {
        Ok(self.index.databases.iter().cloned().collect())
    }

    fn table_names(&self, database: &str) -> Result<Option<Vec<String>>> {
        let first = TableName::new(database, "");
        let tables =
            self.index.tables.range(&first..).map(|(name, _)| name).take_while(|it| it.database == first.database);
        Ok(self.index.databases.contains(&first.database).then(|| tables.map(|it| it.name.clone()).collect()))
    }

    /// A snapshot does not say which of them have rewriting disabled.
    fn materialized_views(&self, database: &str) -> Result<Vec<String>> {
        let views = self.index.materialized_views.iter().filter(|it| it.database == database);
        Ok(views.map(|it| it.name.clone()).collect())
    }

    fn table(&self, name: &TableName) -> Result<Option<Arc<Table>>> {
        self.at(name, |table, _| Ok(Arc::new(table.restore())))
    }

    fn record(&self, table: &Table) -> Result<source::Record> {
        let stored = self.within(&table.name, |stored, _| Ok(stored.iceberg))?;
        Ok(stored.map_or_else(source::Record::absent, |it| it.restore(self, &table.name)))
    }

    fn reading(&self) -> Reading<'_> {
        Reading::InPieces(self)
    }

    fn survey(&self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_>) -> Result<()> {
        self.read_all(&tables, depth, &mut |table| sink(table.map(|it| it.selection)))
    }

    fn capture(&self, tables: Vec<TableName>, sink: &mut Sink<'_, Captured>) -> Result<()> {
        self.read_all(&tables, &Depth::EVERYTHING, sink)
    }
}
