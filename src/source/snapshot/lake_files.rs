//! Reads the lines of an Iceberg table's files back, as its ledger.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::Snapshot;
use super::index::Failure;
use super::lake::{Bounds, FILE_START, File, Line, Stored};
use super::read::Cursor;
use crate::catalog::TableName;
use crate::lake::{self, Pruning};
use crate::source::ledger::{Ledger, Visit};
use crate::source::{Record, Result};

struct Files {
    snapshot: Snapshot,
    table: TableName,
    head: lake::Head,
}

impl Ledger for Files {
    fn head(&self) -> &lake::Head {
        &self.head
    }

    fn each_file(&self, pruning: &Pruning, _: usize, visit: Visit) -> Result<()> {
        let position = |field| self.head.fields.iter().position(|it| it == field);
        let positions: Vec<usize> = pruning.fields.iter().filter_map(position).collect();
        self.snapshot.within(&self.table, |stored, lines| {
            (0..stored.partitions).try_for_each(|_| lines.advance().map(drop))?;
            // A tool that has saved the snapshot again may have put spaces into its lines.
            let is_file = |line: &[u8]| line.iter().filter(|it| **it != b' ').take(FILE_START.len()).eq(FILE_START);
            while lines.advance()? && is_file(&lines.line) {
                visit(read_file(lines, &positions)?);
            }
            Ok(())
        })
    }
}

/// Only the bounds at these `positions` are parsed.
fn read_file(lines: &Cursor<'_>, positions: &[usize]) -> std::result::Result<lake::File, Failure> {
    let File { content, spec, partition, sequence, rows, bytes, path, bounds } = lines.parse::<Line<&RawValue>>()?.file;
    let restore = |&at: &usize| serde_json::from_str(bounds.get(at)?.get()).ok().map(Bounds::restore);
    let bounds = positions.iter().map(restore).collect::<Option<_>>().filter(|_| rows.min(bytes) >= 0);
    let bounds = bounds.ok_or_else(|| lines.damaged("a file's figures make no sense"))?;
    let partition = partition.into_iter().map(|it| it?.restore()).collect();
    Ok(lake::File { content, spec, partition, sequence, rows, bytes, path, bounds })
}

impl Stored {
    pub fn restore(self, snapshot: &Snapshot, table: &TableName) -> Record {
        let head = match self {
            Self::Head(head) => head,
            Self::Unread(why) => return Record::Closed(why),
        };
        Record::Open(Arc::new(Files { snapshot: snapshot.clone(), table: table.clone(), head: head.restore() }))
    }
}
