//! One request of a survey, carried out on a worker thread.

use std::sync::Arc;

use super::convert;
use crate::catalog::{ColumnSummary, Part, StatsByColumn, Table, aggregate_columns, keys};
use crate::metastore::{Client, Error, Fault};
use crate::source::{Columns, Depth, FileSystems};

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
}

pub enum Answer {
    Tables(Vec<Table>),
    PartitionNames(Vec<String>),
    Partitions(Vec<Part>),
    Finished(Option<ColumnSummary>),
}

impl Job {
    /// None if the table has been dropped. A server that is shutting down refuses calls before it hangs up, so a
    /// refusal that would cost us a table is tried once more on a new connection.
    pub fn run(&mut self, client: &mut Client, depth: &Depth, files: &FileSystems) -> Result<Option<Answer>, Error> {
        match self.attempt(client, depth, files) {
            Err(Error { fault: Fault::Refused { .. }, .. }) if !self.can_be_split() => {
                client.disconnect();
                self.attempt(client, depth, files)
            }
            outcome => outcome,
        }
    }

    /// Whether asking for less at once might get past a failure.
    pub fn can_be_split(&self) -> bool {
        match self {
            Job::Tables { names, .. } => names.len() > 1,
            Job::Partitions { names, .. } => names.len() > SMALLEST_RETRY,
            Job::PartitionNames(_) | Job::Finish { .. } => false,
        }
    }

    fn attempt(&mut self, client: &mut Client, depth: &Depth, files: &FileSystems) -> Result<Option<Answer>, Error> {
        Ok(match self {
            Job::Tables { database, names } => {
                Some(Answer::Tables(client.tables(database, names)?.into_iter().map(convert::table).collect()))
            }
            Job::PartitionNames(table) => {
                client.partition_names(&table.name.database, &table.name.name)?.map(Answer::PartitionNames)
            }
            Job::Partitions { table, names, slim } => {
                partitions(client, table, names, *slim, depth)?.map(Answer::Partitions)
            }
            Job::Finish { table, parts } => {
                list_files(table, parts, depth, files);
                match depth.column_names(table, parts) {
                    Some(columns) => {
                        summary(client, table, parts, &columns, depth)?.map(|it| Answer::Finished(Some(it)))
                    }
                    None => Some(Answer::Finished(None)),
                }
            }
        })
    }
}

fn partitions(
    client: &mut Client,
    table: &Table,
    names: &[String],
    slim: bool,
    depth: &Depth,
) -> Result<Option<Vec<Part>>, Error> {
    let (database, name) = (&table.name.database, &table.name.name);
    let wire = match slim {
        true => client.partition_parameters(database, name, names, keys::LIKE_NO_FIGURE)?,
        false => client.partitions(database, name, names)?,
    };
    let Some(wire) = wire else { return Ok(None) };
    let mut parts = convert::partitions(table, wire, depth);
    parts.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    if let (Columns::OfEachPartition, Some(columns @ [_, ..])) =
        (&depth.columns, depth.column_names(table, &parts).as_deref())
    {
        let Some(stats) = client.partition_column_stats(database, name, names, columns)? else { return Ok(None) };
        for (partition, wire) in stats.part_stats.0 {
            let found = parts.binary_search_by(|part| (*part.name).cmp(&partition)).ok();
            if let Some(detail) = found.and_then(|at| parts[at].detail.as_mut()) {
                detail.columns = convert::column_stats(wire);
            }
        }
    }
    Ok(Some(parts))
}

fn list_files(table: &Table, parts: &mut [Part], depth: &Depth, files: &FileSystems) {
    let wanted = parts.iter_mut().filter(|part| depth.lists(table, part));
    let details: Vec<_> = wanted.filter_map(|part| part.detail.as_mut()).collect();
    let listings = files.list(&details.iter().map(|it| it.location.as_deref().unwrap_or_default()).collect::<Vec<_>>());
    details.into_iter().zip(listings).for_each(|(detail, listing)| detail.listing = listing);
}

fn summary(
    client: &mut Client,
    table: &Table,
    parts: &[Part],
    columns: &[String],
    depth: &Depth,
) -> Result<Option<ColumnSummary>, Error> {
    if columns.is_empty() {
        return Ok(Some(ColumnSummary::default()));
    }
    if !table.is_partitioned() {
        let stats = client.table_column_stats(&table.name.database, &table.name.name, columns)?;
        return Ok(stats.map(|wire| ColumnSummary { columns: convert::column_stats(wire), ..ColumnSummary::default() }));
    }
    match combined(client, table, parts, columns) {
        Err(Error { fault: Fault::Refused { .. }, .. }) if columns.len() > 1 && depth.singles_out_refused_columns() => {
            let mut all = ColumnSummary::default();
            for column in columns.chunks(1) {
                let Some(one) = summary(client, table, parts, column, depth)? else { return Ok(None) };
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
    parts: &[Part],
    columns: &[String],
) -> Result<Option<ColumnSummary>, Error> {
    let (database, name) = (&table.name.database, &table.name.name);
    let (mut pieces, mut is_partial) = (Vec::<StatsByColumn>::new(), false);
    for parts in parts.chunks(MOST_PARTITIONS_COMBINED) {
        let names: Vec<String> = parts.iter().map(|part| part.name.to_string()).collect();
        let Some(combined) = client.combined_column_stats(database, name, &names, columns)? else { return Ok(None) };
        is_partial |= combined.parts_found != names.len() as i64;
        pieces.push(convert::column_stats(combined.col_stats));
    }
    let columns = match <[_; 1]>::try_from(pieces) {
        Ok([only]) => only,
        Err(pieces) => aggregate_columns(&pieces.iter().collect::<Vec<_>>(), columns).columns,
    };
    Ok(Some(ColumnSummary { columns, is_partial, refused: Vec::new() }))
}
