//! The places that tables and statistics come from. Each fills the same catalog values.

mod catalog;
mod error;
mod files;
mod ledger;
mod live;
mod pasted;
mod pieces;
pub mod snapshot;

pub use catalog::Catalog;
pub use error::{Error, Result};
pub use files::FileSystems;
pub use ledger::Record;
pub use live::Live;
pub use pasted::Pasted;
pub use pieces::{Chosen, Pieces};

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::catalog::{Columns, Depth, KeyKind, Keys, Listing, Predicate, Selection, Table, TableName};
use crate::metastore;

/// Gives the settings of interest, for the version that a source reports.
pub type KeysFor<'a> = &'a dyn Fn(Option<&str>) -> Vec<&'static str>;

/// What a source knows of the Hive that it describes.
#[derive(Clone, Debug, Default)]
pub struct About {
    /// An address or a file, for reports.
    pub label: String,
    /// The metastore's release, which need not be that of the Hive that runs queries.
    pub version: Option<String>,
    /// Where that comes from, to follow "Hive 3.1 is".
    pub version_basis: &'static str,
    pub settings: BTreeMap<String, String>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// A metastore, or a snapshot of one.
    #[default]
    Warehouse,
    Paste,
    /// There are settings, and no tables.
    Nothing,
}

/// For a version that a metastore gave, or that was told from its calls.
fn version_basis(version: Option<&str>) -> &'static str {
    match version {
        Some(metastore::BEFORE_2) => "the metastore's release, or else an older one",
        Some(metastore::EARLY_2) => "the metastore's release, or else 2.0 or 2.2, which have the same calls",
        _ => "the metastore's release",
    }
}

/// A table that a survey could not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    pub table: TableName,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("it was dropped while it was being read")]
    Dropped,
    #[error("{0}")]
    Failed(String),
}

impl Unreadable {
    fn of(table: &TableName, error: Error) -> Self {
        let reason = match error {
            Error::Unreadable { reason, .. } => reason,
            other => other.to_string(),
        };
        Self { table: table.clone(), reason: Reason::Failed(reason) }
    }

    /// Such a table is no longer part of what was asked for.
    pub fn was_dropped(&self) -> bool {
        self.reason == Reason::Dropped
    }
}

/// A table with all that a snapshot keeps of it.
#[derive(Clone)]
pub struct Captured {
    pub selection: Selection,
    /// By a part's name, its listing without hidden names, where that is not the same as with them.
    pub visible: BTreeMap<Box<str>, Option<Listing>>,
    /// For an Iceberg table. Its files are too many to hold, so whoever wants them reads them from here.
    pub record: Option<Record>,
}

impl From<Selection> for Captured {
    fn from(selection: Selection) -> Self {
        Self { selection, visible: BTreeMap::new(), record: None }
    }
}

impl Captured {
    /// With the sums of an Iceberg table's files. A snapshot reads those itself.
    fn with_record(self, record: Record, depth: &Depth) -> Result<Self> {
        let mut selection = self.selection;
        if depth.columns != Columns::OfEachPartition {
            let lake = record.scan(&selection.table, &Predicate::TRUE, &depth.columns)?;
            selection = selection.with_lake(lake.into());
        }
        Ok(Self { selection, record: Some(record), ..self })
    }
}

/// Takes each table of a survey as soon as it is complete, in no particular order.
pub type Sink<'a, T = Selection> = dyn FnMut(std::result::Result<T, Unreadable>) -> Result<()> + 'a;

/// How a source gives the partitions and statistics of one table.
pub enum Reading<'a> {
    InPieces(&'a dyn Pieces),
    /// What a paste stands for depends on the filter, and it is all in memory.
    AtOnce(&'a dyn Whole),
}

/// A source that gives a selection in one step.
pub trait Whole {
    /// With the partitions whose names pass `keep`.
    fn select(&self, table: &Arc<Table>, keep: &dyn Fn(&str) -> bool, depth: &Depth) -> Result<Selection>;
}

pub trait Source: Send + Sync {
    fn about(&self, keys: KeysFor) -> Result<About>;

    /// What the reading so far has had to do without.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// Input that the reading so far has passed over, and that may hold a table, a partition or a figure.
    fn unread(&self) -> Vec<String> {
        Vec::new()
    }

    fn databases(&self) -> Result<Vec<String>>;

    /// None if there is no such database.
    fn table_names(&self, database: &str) -> Result<Option<Vec<String>>>;

    /// The names of those in a database that Hive may answer a query from.
    fn materialized_views(&self, _database: &str) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn table(&self, name: &TableName) -> Result<Option<Arc<Table>>>;

    /// At least these kinds of the table's keys, where its definition came without them and they can be had.
    fn keys(&self, _table: &TableName, _kinds: &[KeyKind]) -> Result<Keys> {
        Ok(Keys::default())
    }

    /// The files of an Iceberg table.
    fn record(&self, _table: &Table) -> Result<Record> {
        Ok(Record::absent())
    }

    fn reading(&self) -> Reading<'_>;

    /// Reads many whole tables, holding only a few in memory at a time.
    fn survey(&self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_>) -> Result<()>;

    /// A survey for a snapshot.
    fn capture(&self, tables: Vec<TableName>, sink: &mut Sink<'_, Captured>) -> Result<()> {
        self.survey(tables, &Depth::EVERYTHING, &mut |table| sink(table.map(Captured::from)))
    }
}
