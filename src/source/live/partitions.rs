//! Fetches a batch of partitions by name, and accounts for each name.

use std::collections::HashSet;

use super::convert;
use crate::catalog::{Columns, Depth, Part, Table, keys};
use crate::metastore::{Client, Error};

#[derive(Default)]
pub struct Batch {
    /// In the order of their names.
    pub parts: Vec<Part>,
    /// How many the metastore no longer names.
    pub dropped: usize,
    /// Those that it still names, and does not return.
    pub withheld: Vec<String>,
}

/// None if the table is not there. `slim` asks for the call that leaves out locations.
///
/// The metastore leaves partitions out without a word. They are asked for again for as long as that brings more.
pub fn fetch(
    client: &mut Client,
    table: &Table,
    names: &[String],
    slim: bool,
    depth: &Depth,
) -> Result<Option<Batch>, Error> {
    let (database, name) = (&table.name.database, &table.name.name);
    let mut batch = Batch::default();
    let first = match slim {
        true => client.partition_parameters(database, name, names, keys::LIKE_NO_FIGURE)?,
        false => client.partitions(database, name, names)?,
    };
    let Some(first) = first else { return Ok(None) };
    batch.add(convert::partitions(table, first, depth));
    while batch.parts.len() < names.len() {
        let missing: Vec<String> = names.iter().filter(|name| batch.position(name).is_none()).cloned().collect();
        let Some(more) = client.partitions(database, name, &missing)? else { return Ok(None) };
        if batch.add(convert::partitions(table, more, depth)) == 0 {
            let Some(still_named) = client.partition_names(database, name)? else { return Ok(None) };
            let still_named: HashSet<String> = still_named.into_iter().collect();
            let (withheld, dropped): (Vec<_>, Vec<_>) = missing.into_iter().partition(|it| still_named.contains(it));
            (batch.withheld, batch.dropped) = (withheld, dropped.len());
            break;
        }
    }
    if let (Columns::OfEachPartition, Some(columns @ [_, ..])) =
        (&depth.columns, depth.column_names(table, &batch.parts).as_deref())
    {
        let Some(stats) = client.partition_column_stats(database, name, names, columns)? else { return Ok(None) };
        for (partition, wire) in stats.part_stats.0 {
            if let Some(detail) = batch.position(&partition).and_then(|at| batch.parts[at].detail.as_mut()) {
                detail.columns = convert::column_stats(wire);
            }
        }
    }
    Ok(Some(batch))
}

impl Batch {
    /// Returns how many of them are new.
    fn add(&mut self, parts: Vec<Part>) -> usize {
        let before = self.parts.len();
        self.parts.extend(parts);
        self.parts.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        self.parts.dedup_by(|a, b| a.name == b.name);
        self.parts.len() - before
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.parts.binary_search_by(|part| (*part.name).cmp(name)).ok()
    }
}
