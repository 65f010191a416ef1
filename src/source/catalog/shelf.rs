//! Holds what has been read of each table, up to a limit. The tables that were used longest ago make room.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::contents::Contents;
use super::memo::Slots;
use crate::catalog::TableName;

/// Room for the names and figures of about 300,000 partitions.
const ROOM_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Shelved {
    pub contents: Contents,
    bytes: AtomicUsize,
    last_use: AtomicUsize,
}

#[derive(Default)]
pub struct Shelf {
    /// With the filter, for some of a table's partitions that are held apart.
    tables: Slots<(TableName, Option<String>), Shelved>,
    /// It may be too high after a table has made room while it was in use, until room is next made.
    bytes: AtomicUsize,
    clock: AtomicUsize,
}

impl Shelf {
    pub fn take_down(&self, name: &TableName) -> Arc<Shelved> {
        self.take_down_part(name, None)
    }

    pub fn take_down_part(&self, name: &TableName, filter: Option<String>) -> Arc<Shelved> {
        let shelved = self.tables.at(&(name.clone(), filter));
        shelved.last_use.store(self.clock.fetch_add(1, Relaxed), Relaxed);
        shelved
    }

    /// Counts what has been added to a table's contents.
    pub fn add(&self, shelved: &Shelved, bytes: usize) {
        shelved.bytes.fetch_add(bytes, Relaxed);
        if self.bytes.fetch_add(bytes, Relaxed) + bytes > ROOM_BYTES {
            self.make_room();
        }
    }

    /// Whether more would soon push out what is there.
    pub fn is_nearly_full(&self) -> bool {
        self.bytes.load(Relaxed) > ROOM_BYTES / 4 * 3
    }

    pub fn clear(&self) {
        self.tables.clear();
        self.bytes.store(0, Relaxed);
    }

    fn make_room(&self) {
        let mut tables = self.tables.all();
        tables.sort_by_cached_key(|(_, it)| std::cmp::Reverse(it.last_use.load(Relaxed)));
        let mut kept = 0;
        for (name, shelved) in tables {
            match kept + shelved.bytes.load(Relaxed) {
                with_it if with_it <= ROOM_BYTES / 4 * 3 => kept = with_it,
                _ => self.tables.remove(&name),
            }
        }
        self.bytes.store(kept, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_that_were_used_longest_ago_make_room() {
        let (shelf, name) = (Shelf::default(), |name: &str| TableName::new("db", name));
        for table in ["a", "b", "c", "a", "d"] {
            shelf.add(&shelf.take_down(&name(table)), ROOM_BYTES / 4);
        }
        let mut kept: Vec<String> = shelf.tables.all().into_iter().map(|((it, _), _)| it.name).collect();
        kept.sort();
        assert_eq!(kept, ["a", "d"]);
    }
}
