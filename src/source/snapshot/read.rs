//! A snapshot as a source. It never lists files: it gives the sizes that were listed when it was taken.

use std::collections::BTreeMap;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use tempfile::SpooledTempFile;

use super::index::{Failure, Index, Lines, Place};
use super::records::{self, Listed, Record, StoredStats, restore_stats};
use crate::base::secret::redact;
use crate::catalog::{ColumnSummary, Part, PartReader, Selection, Table, TableKind, TableName, aggregate_columns};
use crate::source::{About, Captured, Columns, Depth, Error, Reason, Result, Sink, Source, Unreadable};

const DEMO: &[u8] = include_bytes!("../../../data/demo.snapshot");

pub struct Snapshot {
    label: String,
    index: Index,
}

type Cursor<'a> = Lines<BufReader<&'a mut SpooledTempFile>>;
type Stored<T> = std::result::Result<std::result::Result<T, String>, Failure>;

impl Snapshot {
    /// `label` names the input in reports and errors.
    pub fn open(label: &str, input: impl Read) -> Result<Self> {
        Ok(Self { index: Index::read(input).map_err(|failure| error(label, failure))?, label: label.to_owned() })
    }

    /// A made-up shop's warehouse, as a real Hive 3.1 metastore reported it.
    pub fn demo() -> Result<Self> {
        Self::open("the demo warehouse", DEMO)
    }

    /// Runs `read` at the table's first line. None if there is no such table.
    fn at<T>(
        &mut self,
        name: &TableName,
        read: impl FnOnce(records::Table, &mut Cursor<'_>) -> std::result::Result<T, Failure>,
    ) -> Result<Option<T>> {
        let Some(&Place { offset, line }) = self.index.tables.get(name) else { return Ok(None) };
        let text = &mut self.index.text;
        let attempt = || -> Stored<T> {
            text.seek(SeekFrom::Start(offset))?;
            let mut lines = Lines { input: BufReader::new(text), number: line - 1, line: Vec::new() };
            lines.advance()?;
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

    fn read(&mut self, name: &TableName, keep: &dyn Fn(&str) -> bool, depth: &Depth) -> Result<Captured> {
        let selection = self.at(name, |table, lines| read_selection(table, lines, keep, depth))?;
        selection.ok_or_else(|| Error::NoSuchTable { table: name.clone(), near: Vec::new() })
    }

    fn read_all(&mut self, tables: &[TableName], depth: &Depth, sink: &mut Sink<'_, Captured>) -> Result<()> {
        tables.iter().try_for_each(|name| match self.read(name, &|_| true, depth) {
            Ok(captured) => sink(Ok(captured)),
            Err(Error::Unreadable { table, reason }) => sink(Err(Unreadable { table, reason: Reason::Failed(reason) })),
            Err(other) => Err(other),
        })
    }
}

fn error(label: &str, failure: Failure) -> Error {
    match failure {
        Failure::Io(cause) => Error::Io { action: format!("reading {label}"), cause },
        Failure::Content(problem) => Error::Snapshot { file: label.to_owned(), problem },
    }
}

fn read_selection(
    mut stored: records::Table,
    lines: &mut Cursor<'_>,
    keep: &dyn Fn(&str) -> bool,
    depth: &Depth,
) -> std::result::Result<Captured, Failure> {
    let (partition_count, listed, whole_summary) =
        (stored.partitions, stored.listed, std::mem::take(&mut stored.column_stats));
    let mut refused = std::mem::take(&mut stored.refused_columns);
    let gaps = std::mem::take(&mut stored.gaps);
    let table = Arc::new(stored.restore());
    let mut visible = BTreeMap::new();
    let mut with_listing = |mut part: Part, listed: Option<Listed>| {
        if let Some(listed) = listed.filter(|_| depth.lists(&table, &part)) {
            listed.restore().enter(&mut part, depth.list, &mut visible);
        }
        part
    };
    let mut reader = PartReader::default();
    let mut parts = Vec::with_capacity(partition_count);
    if !table.is_partitioned() || table.kind() == TableKind::View {
        parts.push(with_listing(reader.whole(&table), listed));
    }
    // An audit takes every partition, so the stored summary serves and their own statistics need not be kept.
    let keeps_stats = !matches!(depth.columns, Columns::None | Columns::IfMarked);
    let mut stats: Vec<StoredStats> = Vec::new();
    for _ in 0..partition_count {
        lines.advance()?;
        let Record::Partition(partition) = lines.parse()? else {
            return Err(lines.damaged("a partition was expected").into());
        };
        if !keep(&partition.name) {
            continue;
        }
        let parameters: Vec<_> = partition.parameters.iter().collect();
        parts.push(with_listing(
            depth.part(
                &mut reader,
                &table,
                partition.name,
                partition.location.map(|uri| redact("location", uri)),
                &parameters,
            ),
            partition.listed,
        ));
        stats.extend(keeps_stats.then_some(partition.column_stats));
    }
    let columns = depth.column_names(&table, &parts).map(|names| {
        refused.retain(|column| names.contains(column) && !parts.is_empty());
        if !refused.is_empty() && !depth.singles_out_refused_columns() {
            return ColumnSummary::refused(&names);
        }
        let stats: Vec<_> = stats.iter().map(|stored| restore_stats(stored, &names)).collect();
        let combinable: Vec<String> = names.iter().filter(|name| !refused.contains(name)).cloned().collect();
        let mut summary =
            ColumnSummary { refused, ..aggregate_columns(&stats.iter().collect::<Vec<_>>(), &combinable) };
        // The metastore's own summary is the better one: it may have merged sketches that we do not keep.
        if parts.len() >= partition_count {
            summary.columns = restore_stats(&whole_summary, &names);
        }
        if depth.columns == Columns::OfEachPartition {
            let details = parts.iter_mut().filter_map(|part| part.detail.as_mut());
            details.zip(stats).for_each(|(detail, stats)| detail.columns = stats);
        }
        summary
    });
    Ok(Captured { selection: Selection { gaps, ..Selection::new(table, parts, partition_count, columns) }, visible })
}

impl Source for Snapshot {
    fn about(&mut self, keys: &[&str]) -> Result<About> {
        let header = &self.index.header;
        let settings = header.settings.iter().filter(|(key, _)| keys.contains(&key.as_str()));
        Ok(About {
            label: self.label.clone(),
            version: header.hive_version.clone(),
            version_basis: crate::source::version_basis(header.hive_version.as_deref()),
            settings: settings.map(|(key, value)| (key.clone(), redact(key, value.clone()))).collect(),
            ..About::default()
        })
    }

    fn databases(&mut self) -> Result<Vec<String>> {
        Ok(self.index.databases.iter().cloned().collect())
    }

    fn table_names(&mut self, database: &str) -> Result<Option<Vec<String>>> {
        let first = TableName::new(database, "");
        let tables =
            self.index.tables.range(&first..).map(|(name, _)| name).take_while(|it| it.database == first.database);
        Ok(self.index.databases.contains(&first.database).then(|| tables.map(|it| it.name.clone()).collect()))
    }

    fn table(&mut self, name: &TableName) -> Result<Option<Arc<Table>>> {
        self.at(name, |table, _| Ok(Arc::new(table.restore())))
    }

    fn select(&mut self, table: &Arc<Table>, keep: &dyn Fn(&str) -> bool, depth: &Depth) -> Result<Selection> {
        Ok(self.read(&table.name, keep, depth)?.selection)
    }

    fn survey(&mut self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_>) -> Result<()> {
        self.read_all(&tables, depth, &mut |table| sink(table.map(|it| it.selection)))
    }

    fn capture(&mut self, tables: Vec<TableName>, sink: &mut Sink<'_, Captured>) -> Result<()> {
        self.read_all(&tables, &Depth::EVERYTHING, sink)
    }
}
