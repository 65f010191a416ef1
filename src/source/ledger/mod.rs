//! One interface for the table formats that keep their own record of files, wherever that record is read from.

mod iceberg;

pub use iceberg::{Iceberg, Kept};

use std::sync::Arc;

use super::error::Result;
use crate::catalog::{Columns, Lake, Predicate, Table};
use crate::lake::{File, Head, Pruning, Tally};

/// Each may hold an unpacked block of a manifest.
const MOST_THREADS: usize = 4;

pub type Visit<'a> = &'a mut (dyn FnMut(File) + Send);

pub trait Ledger: Send + Sync {
    fn head(&self) -> &Head;

    /// Gives at least every file in a partition that `pruning` may keep, and delete files before data files.
    /// On one thread, the order is the same each time.
    fn each_file(&self, pruning: &Pruning, threads: usize, visit: Visit) -> Result<()>;
}

/// A table's ledger, or why there is none to read, in words that follow "since".
#[derive(Clone)]
pub enum Record {
    Open(Arc<dyn Ledger>),
    Closed(String),
}

impl Record {
    /// For a paste, or a snapshot from a release that read no manifests.
    pub fn absent() -> Self {
        Self::Closed("this source does not hold their manifests".into())
    }

    /// Sums up the files that `filter` leaves, and the bounds of the `columns`.
    pub fn scan(&self, table: &Table, filter: &Predicate, columns: &Columns) -> Result<Lake> {
        let ledger = match self {
            Record::Open(ledger) => ledger,
            Record::Closed(why) => return Ok(Lake::in_catalog(table, why.clone())),
        };
        let is_measured = |name: &str| match columns {
            Columns::Named(names) | Columns::NamedIfMarked(names) => names.iter().any(|it| it == name),
            Columns::All => true,
            Columns::None | Columns::IfMarked | Columns::OfEachPartition => false,
        };
        let pruning = Pruning::new(ledger.head(), filter, &is_measured);
        let mut tally = Tally::new(ledger.head(), &pruning);
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        ledger.each_file(&pruning, cores.min(MOST_THREADS), &mut |file| tally.add(&file))?;
        Ok(tally.finish())
    }
}
