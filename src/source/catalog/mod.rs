//! A source that many sessions share, and that is asked for each thing once.

mod ahead;
mod contents;
mod hints;
mod keys;
mod memo;
mod notes;
mod reader;
mod shelf;
mod summaries;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use super::error::Result;
use super::{About, KeysFor, Reading, Source};
use crate::base::lock;
use crate::catalog::{Depth, KeyKind, KeyTest, Keys, PartitionIndex, Predicate, Selection, Table, TableName};
use memo::{Once, Slots};
use notes::Notes;
use reader::{Reader, bytes_of};
use shelf::Shelf;

#[derive(Default)]
pub struct Fetched {
    asked: Vec<KeyKind>,
    keys: Keys,
}

pub struct Catalog {
    pub about: Arc<About>,
    kept: Arc<Kept>,
    /// In a rehearsal, what was asked for and not fetched.
    notes: Option<Mutex<Notes>>,
}

struct Kept {
    source: Box<dyn Source>,
    databases: Slots<(), Once<Arc<[String]>>>,
    table_names: Slots<String, Once<Option<Arc<[String]>>>>,
    materialized_views: Slots<String, Once<Arc<[String]>>>,
    /// None for a table that is not there.
    definitions: Slots<TableName, Once<Option<Arc<Table>>>>,
    hints: Slots<TableName, Once<Vec<String>>>,
    keys: Slots<TableName, Mutex<Fetched>>,
    shelf: Shelf,
}

impl Catalog {
    pub fn open(source: Box<dyn Source>, keys: KeysFor) -> Result<Self> {
        let about = source.about(keys)?.into();
        let kept = Kept {
            source,
            databases: Default::default(),
            table_names: Default::default(),
            materialized_views: Default::default(),
            definitions: Default::default(),
            hints: Default::default(),
            keys: Default::default(),
            shelf: Default::default(),
        };
        Ok(Self { about, kept: kept.into(), notes: None })
    }

    /// For work that goes through whole databases, and keeps nothing.
    pub fn source(&self) -> &dyn Source {
        self.kept.source.as_ref()
    }

    /// Keeps only the definitions that were found, so that new tables, partitions and statistics show. That of an
    /// Iceberg table goes too, since it names the current snapshot.
    pub fn forget(&self) {
        let Kept { databases, table_names, materialized_views, definitions, hints, shelf, .. } = &*self.kept;
        let stale =
            definitions.all().into_iter().filter(|(_, slot)| slot.peek().flatten().is_none_or(|it| it.is_iceberg()));
        stale.for_each(|(name, _)| definitions.remove(&name));
        databases.clear();
        table_names.clear();
        materialized_views.clear();
        hints.clear();
        shelf.clear();
    }

    pub fn databases(&self) -> Result<Arc<[String]>> {
        self.kept.databases.at(&()).get(|| Ok(self.source().databases()?.into()))
    }

    pub fn find(&self, name: &TableName) -> Result<Option<Arc<Table>>> {
        let slot = self.kept.definitions.at(name);
        match &self.notes {
            Some(notes) => Ok(slot.peek().unwrap_or_else(|| {
                lock(notes).tables.insert(name.clone());
                None
            })),
            None => slot.get(|| self.source().table(name)),
        }
    }

    /// Those in a database that Hive may answer a query from. One that cannot be read is left out.
    pub fn materialized_views(&self, database: &str) -> Result<Vec<Arc<Table>>> {
        let slot = self.kept.materialized_views.at(&database.to_owned());
        let names = slot.get(|| Ok(self.source().materialized_views(database)?.into()))?;
        Ok(names.iter().filter_map(|name| self.find(&TableName::new(database, name)).ok()?).collect())
    }

    /// The names of a table's partitions, in order.
    pub fn partition_names(&self, table: &Arc<Table>) -> Result<Arc<[Box<str>]>> {
        match self.source().reading() {
            Reading::AtOnce(paste) => {
                Ok(paste.select(table, &|_| true, &Depth::FIGURES)?.parts.into_iter().map(|part| part.name).collect())
            }
            Reading::InPieces(pieces) => Ok(Reader::new(table, pieces, &self.kept.shelf)?.index().names.clone()),
        }
    }

    /// The partitions whose names `keep` accepts, or the whole of a table that has none.
    pub fn select(&self, table: &Arc<Table>, keep: &dyn Fn(&str) -> bool, depth: &Depth) -> Result<Selection> {
        self.search(table, keep, &[], &Predicate::TRUE, depth)
    }

    /// As `select`. The `tests` spare `keep` most of the names, and `filter` is what a source can make use of.
    pub fn search(
        &self,
        table: &Arc<Table>,
        keep: &dyn Fn(&str) -> bool,
        tests: &[KeyTest],
        filter: &Predicate,
        depth: &Depth,
    ) -> Result<Selection> {
        if let Reading::InPieces(pieces) = self.source().reading()
            && let Some(reader) = Reader::filtered(table, pieces, &self.kept.shelf, filter)?
            && let positions @ [_, ..] = &reader.index().find(keep, tests)[..]
        {
            let some = if self.is_rehearsal() { reader.blank(positions) } else { reader.select(positions, depth)? };
            return Ok(Selection { partition_count: some.partition_count + 1, has_uncounted: true, ..some });
        }
        self.choose(table, keep, |index| index.find(keep, tests), filter, depth)
    }

    /// The partitions that have these names. Any other name is passed over.
    pub fn select_named(&self, table: &Arc<Table>, names: &BTreeSet<&str>, depth: &Depth) -> Result<Selection> {
        let positions = |index: &PartitionIndex| names.iter().filter_map(|name| index.position(name)).collect();
        self.choose(table, &|name| names.contains(name), positions, &Predicate::TRUE, depth)
    }

    /// Whether its partitions have names and no figures.
    pub fn is_rehearsal(&self) -> bool {
        self.notes.is_some()
    }

    /// A paste goes by `keep`, and any other source by the `positions` of the names that it would accept.
    fn choose(
        &self,
        table: &Arc<Table>,
        keep: &dyn Fn(&str) -> bool,
        positions: impl FnOnce(&PartitionIndex) -> Vec<usize>,
        filter: &Predicate,
        depth: &Depth,
    ) -> Result<Selection> {
        let reader = match self.source().reading() {
            Reading::AtOnce(paste) => return self.with_files(paste.select(table, keep, depth)?, filter, depth),
            Reading::InPieces(pieces) => Reader::new(table, pieces, &self.kept.shelf)?,
        };
        let positions = positions(reader.index());
        match &self.notes {
            Some(notes) => {
                let blank = reader.blank(&positions);
                lock(notes).want(table, positions, depth);
                Ok(blank)
            }
            None => self.with_files(reader.select(&positions, depth)?, filter, depth),
        }
    }

    /// Adds the files of an Iceberg table that `filter` leaves.
    fn with_files(&self, selection: Selection, filter: &Predicate, depth: &Depth) -> Result<Selection> {
        let (table, shelf) = (&selection.table, &self.kept.shelf);
        if !table.is_iceberg() {
            return Ok(selection);
        }
        let shelved = shelf.take_down(&table.name);
        let lake = shelved.contents.lakes.at(&(format!("{filter:?}"), depth.columns.clone())).get(|| {
            let lake = self.source().record(table)?.scan(table, filter, &depth.columns)?;
            shelf.add(&shelved, lake.parts.iter().map(bytes_of).sum());
            Ok(Arc::new(lake))
        })?;
        Ok(selection.with_lake(lake))
    }
}
