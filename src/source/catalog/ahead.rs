//! Fetches in batches, and over several connections, what sessions would ask for one thing at a time.
//!
//! A rehearsal is a catalog that fetches only keys and the names of partitions, and notes what else it is asked for.
//! Nothing here reports a failure: loading ahead just stops, and whoever needs the thing then asks and gets the error.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};

use super::notes::{Notes, Wanted};
use super::reader::Reader;
use super::summaries::MOST_COLUMNS_ON_SPEC;
use crate::base::lock;
use crate::catalog::{Columns, Depth, Table, TableName};
use crate::source::{Catalog, Pieces, Reading, Result};

const TABLE_BATCH: usize = 50;
/// Opening a connection costs a login and a call, so there is one for each so many requests.
const REQUESTS_FOR_CONNECTION: usize = 8;
/// More partitions of one table than this are fetched as they are needed, since they would not stay.
const MOST_PARTITIONS: usize = 200_000;

impl Catalog {
    /// Whether a request takes long enough for batches to pay.
    pub fn is_remote(&self) -> bool {
        self.remote().is_some()
    }

    pub fn rehearsal(&self) -> Self {
        Self { about: self.about.clone(), kept: self.kept.clone(), notes: Some(Mutex::default()) }
    }

    /// Fetches the definitions that a rehearsal lacked. False after a failure.
    pub fn load_tables(&self, rehearsal: &Self) -> bool {
        let names: Vec<TableName> = rehearsal.take_notes().tables.into_iter().collect();
        let batches: Vec<_> =
            names.chunk_by(|a, b| a.database == b.database).flat_map(|alike| alike.chunks(TABLE_BATCH)).collect();
        let load = |pieces: &dyn Pieces, batch: &&[TableName]| {
            // One table is quicker by itself, and that call also tells if it is not there.
            let tables = if batch.len() > 1 { pieces.tables(batch)? } else { Vec::new() };
            tables.into_iter().try_for_each(|it| self.kept.definitions.at(&it.name).get(|| Ok(Some(it))).map(drop))
        };
        // A batch leaves tables out without saying why.
        let is_unknown = |name: &&TableName| self.kept.definitions.at(name).peek().is_none();
        self.each(&batches, 1, load) && {
            let left: Vec<&TableName> = names.iter().filter(is_unknown).collect();
            self.each(&left, REQUESTS_FOR_CONNECTION, |_, name| self.find(name).map(drop))
        }
    }

    /// Fetches what any statement on these tables needs: the names of partitions, or else the column statistics.
    /// Unless `is_eager`, only a table whose marks tell of some is asked for them.
    pub fn load_outlines(&self, tables: &[Arc<Table>], is_eager: bool) -> bool {
        self.each(tables, REQUESTS_FOR_CONNECTION, |pieces, table| {
            let reader = Reader::new(table, pieces, &self.kept.shelf)?;
            if !table.is_partitioned() && table.columns.len() <= MOST_COLUMNS_ON_SPEC {
                let columns = if is_eager { Columns::All } else { Columns::IfMarked };
                reader.select(&[], &Depth { columns, ..Depth::FIGURES })?;
            }
            Ok(())
        })
    }

    /// Fetches the partitions that a rehearsal has selected, each table's together, and then their statistics.
    pub fn load_partitions(&self, rehearsal: &Self) {
        let all = |wanted: Wanted| {
            let positions: BTreeSet<usize> = wanted.sets.keys().flatten().copied().collect();
            (positions.len() <= MOST_PARTITIONS).then(|| (wanted, Vec::from_iter(positions)))
        };
        let tables: Vec<_> = rehearsal.take_notes().partitions.into_values().filter_map(all).collect();
        let has_parts = self.each(&tables, REQUESTS_FOR_CONNECTION, |pieces, (wanted, all)| {
            wanted.load_parts(&Reader::new(&wanted.table, pieces, &self.kept.shelf)?, all)
        });
        let is_due = |(wanted, _): &&(Wanted, _)| has_parts && wanted.table.is_partitioned();
        let sets =
            tables.iter().filter(is_due).flat_map(|(wanted, _)| wanted.sets.keys().map(move |set| (wanted, set)));
        self.each(&sets.collect::<Vec<_>>(), REQUESTS_FOR_CONNECTION, |pieces, (wanted, set)| {
            wanted.load_summaries(&Reader::new(&wanted.table, pieces, &self.kept.shelf)?, set)
        });
    }

    fn take_notes(&self) -> Notes {
        self.notes.as_ref().map(|notes| std::mem::take(&mut *lock(notes))).unwrap_or_default()
    }

    fn remote(&self) -> Option<&dyn Pieces> {
        match self.source().reading() {
            Reading::InPieces(pieces) if pieces.connections() > 0 => Some(pieces),
            _ => None,
        }
    }

    /// Loads the items, `share` or more to a connection. False if it stopped for a failure, or for want of room.
    fn each<T: Sync>(&self, items: &[T], share: usize, load: impl Fn(&dyn Pieces, &T) -> Result<()> + Sync) -> bool {
        let Some(pieces) = self.remote() else { return false };
        let (next, has_stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        let work = || {
            while let Some(item) = items.get(next.fetch_add(1, Relaxed)).filter(|_| !has_stopped.load(Relaxed)) {
                has_stopped.fetch_or(self.kept.shelf.is_nearly_full() || load(pieces, item).is_err(), Relaxed);
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..pieces.connections().min(items.len() / share) {
                // If no thread can be had, this one does the work.
                _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        !has_stopped.into_inner()
    }
}
