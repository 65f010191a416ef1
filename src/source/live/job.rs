//! One request of a survey, carried out on a worker thread.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::definitions::{self, Definition};
use super::{convert, keys, partitions};
use crate::catalog::{
    ColumnSummary, Depth, KeyKind, Listing, Part, StatsByColumn, Table, TableName, aggregate_columns,
};
use crate::metastore::{Client, Error, Fault};
use crate::source::{FileSystems, Reason, Unreadable};

/// Hive names all of a query's partitions in one request for their combined statistics. PostgreSQL takes no more
/// than 32,767 values in a statement, so above this we ask in pieces and combine the answers.
const MOST_PARTITIONS_COMBINED: usize = 20_000;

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
    /// What needs all parts at hand: listings and column statistics.
    Finish {
        table: Arc<Table>,
        parts: Vec<Part>,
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
    Finished {
        columns: Option<ColumnSummary>,
        visible: BTreeMap<Box<str>, Option<Listing>>,
    },
    Summary(ColumnSummary),
    /// The metastore says that the table is not there.
    Missing(Reason),
}

impl Job {
    /// A server that is shutting down refuses calls before it hangs up, so a refusal that would cost us a table is
    /// tried once more on a new connection.
    pub fn run(&mut self, client: &mut Client, depth: &Depth, files: &FileSystems) -> Result<Answer, Error> {
        let answer = match self.attempt(client, depth, files) {
            Err(Error { fault: Fault::Refused { .. }, .. }) if !self.can_be_split() => {
                client.disconnect();
                self.attempt(client, depth, files)
            }
            outcome => outcome,
        };
        if let Some(answer) = answer? {
            return Ok(answer);
        }
        // Other things than the table may be what is not there.
        for table in self.tables() {
            if client.table(&table.database, &table.name)?.is_some() {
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

    fn attempt(&mut self, client: &mut Client, depth: &Depth, files: &FileSystems) -> Result<Option<Answer>, Error> {
        Ok(match self {
            Job::Tables { database, names } => {
                let mut tables = definitions::many(client, database, names)?;
                for Definition { table, .. } in tables.iter_mut().flatten().filter(|_| depth.reads_keys()) {
                    table.keys = keys::fetch(client, &table.name, &KeyKind::ALL)?;
                }
                Some(Answer::Tables(tables))
            }
            Job::PartitionNames(table) => {
                client.partition_names(&table.name.database, &table.name.name)?.map(Answer::PartitionNames)
            }
            Job::Partitions { table, names, slim } => {
                partitions::fetch(client, table, names, *slim, depth)?.map(Answer::Partitions)
            }
            Job::Finish { table, parts } => {
                let visible = list_files(table, parts, depth, files);
                match depth.column_names(table, parts) {
                    Some(columns) => {
                        let names: Vec<String> = parts.iter().map(|part| part.name.to_string()).collect();
                        summary(client, table, &names, &columns, depth.singles_out_refused_columns())?
                            .map(|it| Answer::Finished { columns: Some(it), visible })
                    }
                    None => Some(Answer::Finished { columns: None, visible }),
                }
            }
            Job::Summary { table, names, columns, singles_out } => {
                summary(client, table, names, columns, *singles_out)?.map(Answer::Summary)
            }
        })
    }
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
    client: &mut Client,
    table: &Table,
    names: &[String],
    columns: &[String],
    singles_out: bool,
) -> Result<Option<ColumnSummary>, Error> {
    if columns.is_empty() {
        return Ok(Some(ColumnSummary::default()));
    }
    if !table.is_partitioned() {
        let stats = client.table_column_stats(&table.name.database, &table.name.name, columns)?;
        return Ok(stats.map(|wire| ColumnSummary { columns: convert::column_stats(wire), ..ColumnSummary::default() }));
    }
    match combined(client, table, names, columns) {
        Err(Error { fault: Fault::Refused { .. }, .. }) if columns.len() > 1 && singles_out => {
            let mut all = ColumnSummary::default();
            for column in columns.chunks(1) {
                let Some(one) = summary(client, table, names, column, singles_out)? else { return Ok(None) };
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

fn combined(
    client: &mut Client,
    table: &Table,
    names: &[String],
    columns: &[String],
) -> Result<Option<ColumnSummary>, Error> {
    let (database, name) = (&table.name.database, &table.name.name);
    let (mut pieces, mut is_partial) = (Vec::<StatsByColumn>::new(), false);
    for names in names.chunks(MOST_PARTITIONS_COMBINED) {
        let Some(combined) = client.combined_column_stats(database, name, names, columns)? else { return Ok(None) };
        is_partial |= combined.parts_found != names.len() as i64;
        pieces.push(convert::column_stats(combined.col_stats));
    }
    let columns = match <[_; 1]>::try_from(pieces) {
        Ok([only]) => only,
        Err(pieces) => aggregate_columns(&pieces.iter().collect::<Vec<_>>(), columns).columns,
    };
    Ok(Some(ColumnSummary { columns, is_partial, refused: Vec::new() }))
}
