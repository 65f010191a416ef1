//! Puts a selection together from what is known of a table, and fetches the rest.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::memo::{Once, Slots};
use super::shelf::{Shelf, Shelved};
use super::summaries::Summaries;
use crate::base::lock;
use crate::catalog::{ColumnSummary, Part, PartReader, PartitionIndex, Selection, Table};
use crate::source::{Chosen, Columns, Depth, List, Pieces, Result};

/// What things take in memory beside their text, with their share of the maps that hold them.
const NAME_BYTES: usize = 48;
const PART_BYTES: usize = 128;
const DETAIL_BYTES: usize = 256;
const PARAMETER_BYTES: usize = 128;
const COLUMN_BYTES: usize = 256;

#[derive(Default)]
pub struct Contents {
    outline: Once<Arc<Outline>>,
    /// By whether they have their parameters, and by what was listed.
    parts: Slots<(bool, List), Mutex<Parts>>,
    /// By the positions of the partitions that they sum up.
    summaries: Slots<Vec<usize>, Mutex<Summaries>>,
}

struct Outline {
    index: PartitionIndex,
    gaps: Vec<String>,
}

#[derive(Default)]
pub struct Parts {
    /// By the position of its name. None for a partition that was dropped after it was named.
    known: HashMap<usize, Option<Part>>,
    dropped: usize,
}

pub struct Reader<'a> {
    table: &'a Arc<Table>,
    pieces: &'a dyn Pieces,
    shelf: &'a Shelf,
    shelved: Arc<Shelved>,
    outline: Arc<Outline>,
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a Arc<Table>, pieces: &'a dyn Pieces, shelf: &'a Shelf) -> Result<Self> {
        let shelved = shelf.take_down(&table.name);
        let outline = shelved.contents.outline.get(|| {
            let names = if table.keeps_partitions() { pieces.partition_names(table)? } else { Vec::new() };
            shelf.add(&shelved, names.iter().map(|name| NAME_BYTES + name.len()).sum());
            let index = PartitionIndex::new(names, table.partition_keys.len());
            Ok(Arc::new(Outline { index, gaps: pieces.gaps(table)? }))
        })?;
        Ok(Self { table, pieces, shelf, shelved, outline })
    }

    pub fn index(&self) -> &PartitionIndex {
        &self.outline.index
    }

    pub fn select(&self, positions: &[usize], depth: &Depth) -> Result<Selection> {
        let (parts, present, dropped) = self.parts(positions, depth)?;
        let wanted = depth.column_names(self.table, &parts);
        let columns = wanted.map(|columns| self.summary(&present, &columns, depth)).transpose()?;
        let selection = Selection::new(self.table.clone(), parts, self.index().names.len() - dropped, columns);
        Ok(Selection { gaps: self.outline.gaps.clone(), ..selection })
    }

    /// The partitions with their names and no figures.
    pub fn blank(&self, positions: &[usize]) -> Selection {
        let (names, mut reader) = (&self.index().names, PartReader::default());
        let parts = match self.table.keeps_partitions() {
            true => positions.iter().map(|&at| reader.figures::<&str, &str>(names[at].clone(), &[])).collect(),
            false => vec![reader.whole(self.table)],
        };
        Selection::new(self.table.clone(), parts, names.len(), None)
    }

    /// Fetches those that are not known yet, together.
    pub fn load_parts(&self, positions: &[usize], depth: &Depth) -> Result<Arc<Mutex<Parts>>> {
        let slot = self.shelved.contents.parts.at(&(depth.parameters, depth.list));
        let mut parts = lock(&slot);
        let missing: Vec<usize> =
            self.keys(positions).iter().copied().filter(|at| !parts.known.contains_key(at)).collect();
        if !missing.is_empty() {
            let depth = Depth { columns: Columns::None, ..depth.clone() };
            let fetched = self.pieces.parts(self.table, self.chosen(&missing), &depth)?;
            self.shelf.add(&self.shelved, fetched.iter().map(bytes_of).sum());
            parts.dropped += missing.len().saturating_sub(fetched.len());
            parts.known.extend(self.paired(&missing, fetched));
        }
        drop(parts);
        Ok(slot)
    }

    /// The parts with their positions, and how many of all the table's partitions are known to be gone.
    fn parts(&self, positions: &[usize], depth: &Depth) -> Result<(Vec<Part>, Vec<usize>, usize)> {
        let slot = self.load_parts(positions, depth)?;
        let Parts { known, dropped } = &*lock(&slot);
        let (parts, present) = self.keys(positions).iter().filter_map(|at| Some((known[at].clone()?, *at))).unzip();
        Ok((parts, present, *dropped))
    }

    /// The one part of a table without partitions is kept at 0.
    fn keys<'p>(&self, positions: &'p [usize]) -> &'p [usize] {
        if self.table.keeps_partitions() { positions } else { &[0] }
    }

    fn chosen<'p>(&'p self, positions: &'p [usize]) -> Chosen<'p> {
        Chosen { all: &self.index().names, positions: if self.table.keeps_partitions() { positions } else { &[] } }
    }

    /// A part's name is made from its values. One that the metastore spells otherwise takes a position that is left.
    fn paired(&self, asked: &[usize], fetched: Vec<Part>) -> HashMap<usize, Option<Part>> {
        let mut paired: HashMap<usize, Option<Part>> = asked.iter().map(|&at| (at, None)).collect();
        let mut others = Vec::new();
        for part in fetched {
            match self.index().position(&part.name).and_then(|at| paired.get_mut(&at)) {
                Some(slot) => *slot = Some(part),
                None => others.push(part),
            }
        }
        let left: Vec<usize> = asked.iter().copied().filter(|at| paired[at].is_none()).collect();
        paired.extend(left.into_iter().zip(others.into_iter().map(Some)));
        paired
    }

    fn summary(&self, positions: &[usize], columns: &[String], depth: &Depth) -> Result<ColumnSummary> {
        let slot = self.shelved.contents.summaries.at(&positions.to_vec());
        let fetch = |columns: &[String], singles_out: bool| {
            let summary = self.pieces.summary(self.table, self.chosen(positions), columns, singles_out)?;
            self.shelf.add(&self.shelved, columns.len() * COLUMN_BYTES + size_of_val(positions));
            Ok(summary)
        };
        let mut summaries = lock(&slot);
        match self.table.is_partitioned() {
            true => {
                summaries.combined(self.table, positions.len(), columns, depth.singles_out_refused_columns(), &fetch)
            }
            false => summaries.of_table(columns, &fetch),
        }
    }
}

fn bytes_of(part: &Part) -> usize {
    let detail = part.detail.as_ref().map_or(0, |detail| DETAIL_BYTES + detail.parameters.len() * PARAMETER_BYTES);
    PART_BYTES + part.name.len() + detail
}
