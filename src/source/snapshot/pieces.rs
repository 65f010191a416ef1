//! Reads single partitions of a snapshot's table, by where their lines start.

use std::borrow::Cow;
use std::sync::Arc;

use serde::Deserialize;

use super::index::{Failure, Place};
use super::read::{Cursor, Opened, Snapshot};
use super::records::StoredStats;
use crate::base::lock;
use crate::catalog::{ColumnSummary, Depth, Part, Table};
use crate::source::{Chosen, Pieces, Result};

/// A partition's line, as far as it is wanted.
#[derive(Deserialize)]
struct Line<T> {
    partition: T,
}

#[derive(Deserialize)]
struct Name<'a> {
    #[serde(borrow)]
    name: Cow<'a, str>,
}

#[derive(Deserialize)]
struct Stats {
    #[serde(default)]
    column_stats: StoredStats,
}

impl Snapshot {
    /// Runs `read` at the line of each chosen partition.
    fn each_line<T>(
        &self,
        table: &Table,
        chosen: Chosen,
        lines: &mut Cursor<'_>,
        mut read: impl FnMut(&Cursor<'_>) -> std::result::Result<T, Failure>,
    ) -> std::result::Result<Vec<T>, Failure> {
        let places = lock(&self.partitions).get(&table.name).cloned().unwrap_or_default();
        let mut each = Vec::with_capacity(chosen.positions.len());
        for &position in chosen.positions {
            lines.go_to(places[position])?;
            each.push(read(lines)?);
        }
        Ok(each)
    }
}

impl Pieces for Snapshot {
    fn gaps(&self, table: &Table) -> Result<Vec<String>> {
        self.within(&table.name, |stored, _| Ok(stored.gaps))
    }

    fn partition_names(&self, table: &Arc<Table>) -> Result<Vec<Box<str>>> {
        let mut named: Vec<(Box<str>, Place)> = self.within(&table.name, |stored, lines| {
            let mut next = || {
                lines.advance()?;
                let name = plain_name(&lines.line).map(Box::from);
                Ok((
                    name.map_or_else(|| lines.parse().map(|it: Line<Name>| it.partition.name.into()), Ok)?,
                    lines.place(),
                ))
            };
            (0..stored.partitions).map(|_| next()).collect()
        })?;
        named.sort_by(|a, b| a.0.cmp(&b.0));
        let (names, places): (Vec<_>, Vec<_>) = named.into_iter().unzip();
        lock(&self.partitions).insert(table.name.clone(), places.into());
        Ok(names)
    }

    fn parts(&self, table: &Arc<Table>, chosen: Chosen, depth: &Depth) -> Result<Vec<Part>> {
        self.within(&table.name, |stored, lines| {
            let mut opened = Opened::new(stored, depth);
            let whole = opened.whole();
            let parts = self.each_line(table, chosen, lines, |line| Ok(opened.part(line)?.0))?;
            Ok(whole.map_or(parts, |whole| vec![whole]))
        })
    }

    fn summary(
        &self,
        table: &Arc<Table>,
        chosen: Chosen,
        columns: &[String],
        singles_out: bool,
    ) -> Result<ColumnSummary> {
        self.within(&table.name, |stored, lines| {
            let stats = |line: &Cursor<'_>| Ok(line.parse::<Line<Stats>>()?.partition.column_stats);
            let stats = self.each_line(table, chosen, lines, stats)?;
            Ok(Opened::new(stored, &Depth::FIGURES).summary(&stats, stats.len(), columns, singles_out))
        })
    }
}

/// The name in a line as we write it, if it has no escapes. That is ten times as quick as parsing the line.
fn plain_name(line: &[u8]) -> Option<&str> {
    let rest = line.strip_prefix(br#"{"partition":{"name":""#)?;
    let end = rest.iter().position(|byte| b"\"\\".contains(byte)).filter(|&end| rest[end] == b'"')?;
    str::from_utf8(&rest[..end]).ok()
}
