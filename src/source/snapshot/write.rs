//! Writes a snapshot. Tables arrive in any order and are sorted at the end, so equal metastores give equal files.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use tempfile::SpooledTempFile;

use super::index::HELD_IN_MEMORY;
use super::lake::{Bounds, File, Line, Value};
use super::records::{self, Header, Listed, Partition, Record};
use crate::catalog::{Part, Predicate, TableName};
use crate::hql::StandIns;
use crate::lake::{self, Pruning};
use crate::source::ledger::Ledger;
use crate::source::{self, About, Captured, Unreadable};

pub struct Writer {
    spool: SpooledTempFile,
    tables: BTreeMap<TableName, Range<u64>>,
    partitions: usize,
    /// Of Iceberg tables.
    files: usize,
    /// A view's text waits for the names of all partition keys, which say what strings it may keep.
    views: BTreeMap<TableName, Captured>,
    partition_keys: BTreeSet<String>,
}

impl Default for Writer {
    fn default() -> Self {
        Self {
            spool: SpooledTempFile::new(HELD_IN_MEMORY),
            tables: BTreeMap::new(),
            partitions: 0,
            files: 0,
            views: BTreeMap::new(),
            partition_keys: BTreeSet::new(),
        }
    }
}

impl Writer {
    /// `table` becomes an error if its files turn out to be unreadable.
    pub fn add(&mut self, table: &mut Result<Captured, Unreadable>) -> io::Result<()> {
        if let Ok(captured) = table {
            let table = &captured.selection.table;
            self.partition_keys.extend(table.partition_keys.iter().map(|key| key.name.clone()));
            if table.view_text.is_some() {
                self.views.insert(table.name.clone(), captured.clone());
                return Ok(());
            }
        }
        self.write(table)
    }

    fn write_views(&mut self) -> io::Result<()> {
        let mut stand_ins = StandIns::default();
        for mut view in std::mem::take(&mut self.views).into_values() {
            let text = &mut Arc::make_mut(&mut view.selection.table).view_text;
            *text = text.as_ref().map(|text| stand_ins.apply(text, |name| self.partition_keys.contains(name)));
            self.write(&mut Ok(view))?;
        }
        Ok(())
    }

    fn write(&mut self, table: &mut Result<Captured, Unreadable>) -> io::Result<()> {
        let start = self.spool.stream_position()?;
        let mut out = BufWriter::new(&mut self.spool);
        let mut files = Ok(0);
        let name = match &*table {
            Ok(captured @ Captured { selection, .. }) => {
                let (whole, partitions) =
                    selection.parts.split_at(selection.parts.iter().take_while(|it| it.name.is_empty()).count());
                let listed = whole.first().and_then(|part| Listed::store(part, captured));
                write_line(
                    &mut out,
                    &Record::Table(Box::new(records::Table::store(captured, partitions.len(), listed))),
                )?;
                partitions
                    .iter()
                    .try_for_each(|part| write_line(&mut out, &Record::Partition(store_partition(part, captured))))?;
                if let Some(source::Record::Open(ledger)) = &captured.record {
                    files = write_files(&**ledger, &mut out)?;
                }
                self.partitions += if files.is_ok() { partitions.len() } else { 0 };
                &selection.table.name
            }
            Err(Unreadable { table, reason }) => {
                let TableName { database, name } = table.clone();
                write_line(&mut out, &Record::Unreadable { database, name, reason: reason.to_string() })?;
                table
            }
        };
        let end = out.into_inner().map_err(io::IntoInnerError::into_error)?.stream_position()?;
        self.tables.insert(name.clone(), start..end);
        match files {
            Ok(count) => self.files += count,
            Err(error) => {
                *table = Err(Unreadable::of(name, error));
                return self.write(table);
            }
        }
        Ok(())
    }

    /// `taken` is the time in RFC 3339 form.
    pub fn finish(
        mut self,
        about: &About,
        databases: &BTreeSet<String>,
        taken: String,
        out: impl Write,
    ) -> io::Result<()> {
        self.write_views()?;
        let mut out = BufWriter::new(out);
        let (hive_version, settings) = (about.version.clone(), about.settings.clone());
        let files = Some(self.files).filter(|&count| count > 0);
        write_line(
            &mut out,
            &Header { hivetune_snapshot: files.map_or(1, |_| super::FORMAT), taken, hive_version, settings },
        )?;
        for database in databases {
            write_line(&mut out, &Record::Database(database.clone()))?;
        }
        for range in self.tables.values() {
            self.spool.seek(SeekFrom::Start(range.start))?;
            io::copy(&mut Read::by_ref(&mut self.spool).take(range.end - range.start), &mut out)?;
        }
        write_line(&mut out, &Record::End { tables: self.tables.len(), partitions: self.partitions, files })?;
        out.flush()
    }
}

fn store_partition(part: &Part, captured: &Captured) -> Partition {
    let detail = part.detail.as_deref().cloned().unwrap_or_default();
    Partition {
        name: part.name.to_string(),
        location: detail.location,
        parameters: detail.parameters,
        listed: Listed::store(part, captured),
        column_stats: records::store_stats(&detail.columns),
    }
}

pub(super) fn write_line(out: &mut impl Write, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    out.write_all(b"\n")
}

/// Returns how many lines it wrote. The inner error is the ledger's.
pub fn write_files(ledger: &dyn Ledger, out: &mut (impl Write + Send)) -> io::Result<source::Result<usize>> {
    let (everything, mut count, mut written) = (Pruning::new(ledger.head(), &Predicate::TRUE, &|_| true), 0, Ok(()));
    let read = ledger.each_file(&everything, 1, &mut |file| {
        let lake::File { content, spec, partition, sequence, rows, bytes, path, bounds } = file;
        let bounds = bounds.into_iter().map(|it| Bounds::store(it, &partition)).collect();
        let partition = partition.into_iter().map(|it| it.map(Value::store)).collect();
        if written.is_ok() {
            let file = File { content, spec, partition, sequence, rows, bytes, path, bounds };
            (written, count) = (write_line(out, &Line { file }), count + 1);
        }
    });
    written.map(|()| read.map(|()| count))
}
