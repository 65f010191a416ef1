//! Puts a selection together from what is known of a table, and fetches the rest.

use std::collections::HashMap;
use std::sync::Arc;

use super::contents::{Outline, Parts};
use super::shelf::{Shelf, Shelved};
use super::summaries::{Fetch, Summaries};
use crate::base::lock;
use crate::catalog::{ColumnSummary, Columns, Depth, Part, PartReader, PartitionIndex, Predicate, Selection, Table};
use crate::source::{Chosen, Pieces, Result};

/// What things take in memory beside their text, with their share of the maps that hold them.
const NAME_BYTES: usize = 48;
const PART_BYTES: usize = 128;
const DETAIL_BYTES: usize = 256;
const PARAMETER_BYTES: usize = 128;
const COLUMN_BYTES: usize = 256;

pub struct Reader<'a> {
    table: &'a Arc<Table>,
    pieces: &'a dyn Pieces,
    shelf: &'a Shelf,
    shelved: Arc<Shelved>,
    outline: Arc<Outline>,
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a Arc<Table>, pieces: &'a dyn Pieces, shelf: &'a Shelf) -> Result<Self> {
        let names = || if table.keeps_partitions() { pieces.partition_names(table) } else { Ok(Vec::new()) };
        Self::open(table, pieces, shelf, shelf.take_down(&table.name), names)
    }

    /// One that knows only the partitions which the source finds for `filter`, where that spares it work.
    pub fn filtered(
        table: &'a Arc<Table>,
        pieces: &'a dyn Pieces,
        shelf: &'a Shelf,
        filter: &Predicate,
    ) -> Result<Option<Self>> {
        let is_known = |shelved: &Shelved| shelved.contents.outline.peek().is_some();
        if *filter == Predicate::TRUE || !table.keeps_partitions() || is_known(&shelf.take_down(&table.name)) {
            return Ok(None);
        }
        let shelved = shelf.take_down_part(&table.name, Some(format!("{filter:?}")));
        let names = if is_known(&shelved) { Some(Vec::new()) } else { pieces.some_partition_names(table, filter)? };
        names.map(|names| Self::open(table, pieces, shelf, shelved, || Ok(names))).transpose()
    }

    /// `names` is not asked if they are on the shelf.
    fn open(
        table: &'a Arc<Table>,
        pieces: &'a dyn Pieces,
        shelf: &'a Shelf,
        shelved: Arc<Shelved>,
        names: impl FnOnce() -> Result<Vec<Box<str>>>,
    ) -> Result<Self> {
        let outline = shelved.contents.outline.get(|| {
            let names = names()?;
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

    /// The parts with their positions, and how many of all the table's partitions are known to be gone. Those that
    /// are not known yet are fetched together.
    pub fn parts(&self, positions: &[usize], depth: &Depth) -> Result<(Vec<Part>, Vec<usize>, usize)> {
        let slot = self.shelved.contents.parts.at(&(depth.parameters, depth.list));
        let (Parts { known, dropped }, keys) = (&mut *lock(&slot), self.keys(positions));
        let missing: Vec<usize> = keys.iter().copied().filter(|at| !known.contains_key(at)).collect();
        if !missing.is_empty() {
            let depth = Depth { columns: Columns::None, ..depth.clone() };
            let fetched = self.pieces.parts(self.table, self.chosen(&missing), &depth)?;
            self.shelf.add(&self.shelved, fetched.iter().map(bytes_of).sum());
            *dropped += missing.len().saturating_sub(fetched.len());
            known.extend(self.paired(&missing, fetched));
        }
        let (parts, present) = keys.iter().filter_map(|at| Some((known[at].clone()?, *at))).unzip();
        Ok((parts, present, *dropped))
    }

    /// Fetches just these columns of some partitions, unless an earlier answer stands for them.
    pub fn load_summary(&self, positions: &[usize], columns: &[String]) -> Result<ColumnSummary> {
        self.with_summaries(positions, |summaries, fetch| summaries.ask(columns, false, fetch))
    }

    /// Where `all` the partitions have none of the columns, the same is so of each of the `sets` among them.
    pub fn load_absence<'s>(
        &self,
        all: &[usize],
        columns: &[String],
        sets: impl Iterator<Item = &'s Vec<usize>>,
    ) -> Result<()> {
        if columns.is_empty() {
            return Ok(());
        }
        let summary = self.load_summary(all, columns)?;
        for set in sets.filter(|_| summary.columns.is_empty() && summary.refused.is_empty() && summary.is_partial) {
            self.with_summaries(set, |summaries, _| summaries.ask(columns, false, &|_, _| Ok(summary.clone())))?;
        }
        Ok(())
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
        self.with_summaries(positions, |summaries, fetch| match self.table.is_partitioned() {
            true => {
                summaries.combined(self.table, positions.len(), columns, depth.singles_out_refused_columns(), fetch)
            }
            false => summaries.of_table(self.table, columns, fetch),
        })
    }

    fn with_summaries<T>(&self, positions: &[usize], work: impl FnOnce(&mut Summaries, Fetch) -> T) -> T {
        let slot = self.shelved.contents.summaries.at(&positions.to_vec());
        let fetch = |columns: &[String], singles_out: bool| {
            let summary = self.pieces.summary(self.table, self.chosen(positions), columns, singles_out)?;
            self.shelf.add(&self.shelved, columns.len() * COLUMN_BYTES + size_of_val(positions));
            Ok(summary)
        };
        work(&mut lock(&slot), &fetch)
    }
}

pub fn bytes_of(part: &Part) -> usize {
    let detail = part.detail.as_ref().map_or(0, |detail| DETAIL_BYTES + detail.parameters.len() * PARAMETER_BYTES);
    PART_BYTES + part.name.len() + detail
}
