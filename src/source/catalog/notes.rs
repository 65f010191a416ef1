//! What a rehearsal was asked for, gathered by table so that it can be fetched in few requests.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::reader::Reader;
use crate::catalog::{Columns, Depth, List, Part, Table, TableName};
use crate::source::Result;

pub const MOST_PARTITIONS_PROBED: usize = 5000;

#[derive(Default)]
pub struct Notes {
    pub tables: BTreeSet<TableName>,
    pub(super) partitions: BTreeMap<(TableName, bool, List), Wanted>,
}

/// What was asked of one table.
pub struct Wanted {
    pub table: Arc<Table>,
    depth: Depth,
    /// For each set of partitions, the columns of each statement that reads it.
    pub sets: BTreeMap<Vec<usize>, BTreeSet<Columns>>,
}

impl Notes {
    pub fn want(&mut self, table: &Arc<Table>, positions: Vec<usize>, depth: &Depth) {
        let new = || Wanted { table: table.clone(), depth: depth.clone(), sets: BTreeMap::new() };
        let wanted = self.partitions.entry((table.name.clone(), depth.parameters, depth.list)).or_insert_with(new);
        wanted.sets.entry(positions).or_default().insert(depth.columns.clone());
    }
}

impl Wanted {
    /// Fetches the figures of all the sets. Where no mark tells of column statistics, one call may show that no set
    /// has any.
    pub fn load_parts(&self, reader: &Reader, all: &[usize]) -> Result<()> {
        let (parts, present, _) = reader.parts(all, &self.depth)?;
        let is_unmarked = parts.iter().all(|part| part.accuracy.columns.is_empty());
        if self.sets.len() < 2 || !is_unmarked || present.len() > MOST_PARTITIONS_PROBED {
            return Ok(());
        }
        let columns = together(self.lists(self.sets.values().flatten(), &parts).iter());
        reader.load_absence(&present, &columns, self.sets.keys().filter(|set| !set.is_empty()))
    }

    /// An answer stands for fewer columns if all partitions have them all, or none has any. The marks tell which
    /// statements that is likely to hold for, and those are asked for together.
    pub fn load_summaries(&self, reader: &Reader, set: &[usize]) -> Result<()> {
        let (parts, present, _) = reader.parts(set, &self.depth)?;
        let lists = self.lists(self.sets[set].iter(), &parts);
        let alike = [true, false].map(|is_marked| {
            let fits = |column: &String| parts.iter().all(|part| part.accuracy.columns.contains(column) == is_marked);
            together(lists.iter().filter(|list| list.iter().all(fits)))
        });
        alike
            .iter()
            .chain(&lists)
            .filter(|it| !it.is_empty())
            .try_for_each(|it| reader.load_summary(&present, it).map(drop))
    }

    fn lists<'a>(&self, asked: impl Iterator<Item = &'a Columns>, parts: &[Part]) -> Vec<Vec<String>> {
        let names =
            |columns: &Columns| Depth { columns: columns.clone(), ..Depth::FIGURES }.column_names(&self.table, parts);
        asked.filter_map(names).collect()
    }
}

fn together<'a>(lists: impl Iterator<Item = &'a Vec<String>>) -> Vec<String> {
    lists.flatten().collect::<BTreeSet<_>>().into_iter().cloned().collect()
}
