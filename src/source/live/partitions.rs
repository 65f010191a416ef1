//! Fetches a batch of partitions by name, and accounts for each name.

use std::collections::HashSet;

use super::link::{Link, Reply};
use crate::catalog::{Columns, Depth, Part, Table};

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
pub fn fetch(link: &mut dyn Link, table: &Table, names: &[String], slim: bool, depth: &Depth) -> Reply<Option<Batch>> {
    let mut batch = Batch::default();
    let Some(first) = link.partitions(table, names, slim, depth)? else { return Ok(None) };
    batch.add(first);
    while batch.parts.len() < names.len() {
        let missing: Vec<String> = names.iter().filter(|name| batch.position(name).is_none()).cloned().collect();
        let Some(more) = link.partitions(table, &missing, false, depth)? else { return Ok(None) };
        if batch.add(more) == 0 {
            let Some(still_named) = link.partition_names(table)? else { return Ok(None) };
            let still_named: HashSet<String> = still_named.into_iter().collect();
            let (withheld, dropped): (Vec<_>, Vec<_>) = missing.into_iter().partition(|it| still_named.contains(it));
            (batch.withheld, batch.dropped) = (withheld, dropped.len());
            break;
        }
    }
    if let (Columns::OfEachPartition, Some(columns @ [_, ..])) =
        (&depth.columns, depth.column_names(table, &batch.parts).as_deref())
    {
        let Some(stats) = link.partition_stats(table, names, columns)? else { return Ok(None) };
        for (partition, own) in stats {
            if let Some(detail) = batch.position(&partition).and_then(|at| batch.parts[at].detail.as_mut()) {
                detail.columns = own;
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
