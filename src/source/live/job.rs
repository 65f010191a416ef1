//! One request of a survey, carried out on a worker thread.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::link::{Definition, Link};
use super::{definitions, partitions};
use crate::catalog::{ColumnSummary, Depth, KeyKind, Listing, Part, Selection, Table, TableName};
use crate::metastore::{Error, Fault};
use crate::source::ledger::Iceberg;
use crate::source::{self, Captured, FileSystems, Reason, Unreadable};

/// When a batch this small fails, its size is not the cause.
const SMALLEST_RETRY: usize = 16;

pub enum Job {
    Tables {
        database: String,
        names: Vec<String>,
    },
    PartitionNames(Arc<Table>),
    /// `slim` asks for the call that leaves out locations.
    Partitions {
        table: Arc<Table>,
        names: Vec<String>,
        slim: bool,
    },
    /// What needs all parts at hand: listings, manifests and column statistics.
    Finish {
        table: Arc<Table>,
        parts: Vec<Part>,
        partition_count: usize,
    },
    /// The column statistics of the table, or of the partitions that are named.
    Summary {
        table: Arc<Table>,
        names: Vec<String>,
        columns: Vec<String>,
        singles_out: bool,
    },
}

pub enum Answer {
    Tables(Vec<Result<Definition, Unreadable>>),
    PartitionNames(Vec<String>),
    Partitions(partitions::Batch),
    Finished(Box<Result<Captured, Unreadable>>),
    Summary(ColumnSummary),
    /// The metastore says that the table is not there.
    Missing(Reason),
}

impl Job {
    /// A server that is shutting down refuses calls before it hangs up, so a refusal that would cost us a table is
    /// tried once more on a new connection.
    pub fn run(&mut self, link: &mut dyn Link, depth: &Depth, files: &Arc<FileSystems>) -> Result<Answer, Error> {
        let answer = match self.attempt(link, depth, files) {
            Err(Error { fault: Fault::Refused { .. }, .. }) if !self.can_be_split() => {
                link.disconnect();
                self.attempt(link, depth, files)
            }
            outcome => outcome,
        };
        if let Some(answer) = answer? {
            return Ok(answer);
        }
        // Other things than the table may be what is not there.
        for table in self.tables() {
            if link.table(&table)?.is_some() {
                return Ok(Answer::Missing(definitions::withheld()));
            }
        }
        Ok(Answer::Missing(Reason::Dropped))
    }

    pub fn tables(&self) -> Vec<TableName> {
        match self {
            Job::Tables { database, names } => names.iter().map(|name| TableName::new(database, name)).collect(),
            Job::PartitionNames(table)
            | Job::Partitions { table, .. }
            | Job::Finish { table, .. }
            | Job::Summary { table, .. } => {
                vec![table.name.clone()]
            }
        }
    }

    /// Whether asking for less at once might get past a failure.
    pub fn can_be_split(&self) -> bool {
        match self {
            Job::Tables { names, .. } => names.len() > 1,
            Job::Partitions { names, .. } => names.len() > SMALLEST_RETRY,
            Job::PartitionNames(_) | Job::Finish { .. } | Job::Summary { .. } => false,
        }
    }

    fn attempt(
        &mut self,
        link: &mut dyn Link,
        depth: &Depth,
        files: &Arc<FileSystems>,
    ) -> Result<Option<Answer>, Error> {
        Ok(match self {
            Job::Tables { database, names } => {
                let mut tables = definitions::many(link, database, names)?;
                for Definition { table, .. } in tables.iter_mut().flatten().filter(|_| depth.reads_keys()) {
                    table.keys = link.keys(&table.name, &KeyKind::ALL)?;
                }
                Some(Answer::Tables(tables))
            }
            Job::PartitionNames(table) => link.partition_names(table)?.map(Answer::PartitionNames),
            Job::Partitions { table, names, slim } => {
                partitions::fetch(link, table, names, *slim, depth)?.map(Answer::Partitions)
            }
            Job::Finish { table, parts, partition_count } => {
                let mut columns = None;
                if let Some(wanted) = depth.column_names(table, parts) {
                    let names: Vec<String> = parts.iter().map(|part| part.name.to_string()).collect();
                    columns = summary(link, table, &names, &wanted, depth.singles_out_refused_columns())?;
                    if columns.is_none() {
                        return Ok(None);
                    }
                }
                let visible = list_files(table, parts, depth, files);
                let selection = Selection::new(table.clone(), std::mem::take(parts), *partition_count, columns);
                let captured = with_manifests(Captured { selection, visible, record: None }, depth, files);
                Some(Answer::Finished(captured.map_err(|error| Unreadable::of(&table.name, error)).into()))
            }
            Job::Summary { table, names, columns, singles_out } => {
                summary(link, table, names, columns, *singles_out)?.map(Answer::Summary)
            }
        })
    }
}

fn with_manifests(mut captured: Captured, depth: &Depth, files: &Arc<FileSystems>) -> source::Result<Captured> {
    if !captured.selection.table.is_iceberg() {
        return Ok(captured);
    }
    let record = Iceberg::open(Arc::make_mut(&mut captured.selection.table), files, None)?;
    captured.with_record(record, depth)
}

/// Returns what `Captured::visible` holds.
fn list_files(
    table: &Table,
    parts: &mut [Part],
    depth: &Depth,
    files: &FileSystems,
) -> BTreeMap<Box<str>, Option<Listing>> {
    let wanted: Vec<&mut Part> = parts.iter_mut().filter(|part| depth.lists(table, part)).collect();
    let locations: Vec<&str> = wanted
        .iter()
        .map(|part| part.detail.as_ref().and_then(|it| it.location.as_deref()).unwrap_or_default())
        .collect();
    let (listings, mut visible) = (files.list(&locations, depth.list), BTreeMap::new());
    for (part, measured) in wanted.into_iter().zip(listings) {
        measured.enter(part, depth.list, &mut visible);
    }
    visible
}

fn summary(
    link: &mut dyn Link,
    table: &Table,
    names: &[String],
    columns: &[String],
    singles_out: bool,
) -> Result<Option<ColumnSummary>, Error> {
    if columns.is_empty() {
        return Ok(Some(ColumnSummary::default()));
    }
    if !table.is_partitioned() {
        return Ok(link
            .table_stats(table, columns)?
            .map(|columns| ColumnSummary { columns, ..ColumnSummary::default() }));
    }
    match link.combined_stats(table, names, columns) {
        Err(Error { fault: Fault::Refused { .. }, .. }) if columns.len() > 1 && singles_out => {
            let mut all = ColumnSummary::default();
            for column in columns.chunks(1) {
                let Some(one) = summary(link, table, names, column, singles_out)? else { return Ok(None) };
                all.columns.extend(one.columns);
                all.refused.extend(one.refused);
                all.is_partial |= one.is_partial;
            }
            Ok(Some(all))
        }
        Err(Error { fault: Fault::Refused { .. }, .. }) => Ok(Some(ColumnSummary::refused(columns))),
        outcome => outcome,
    }
}
