//! A table that the script has made or changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::catalog::partition_name::{self, Values};
use crate::catalog::{Contents, Gathering, Table, Tracked};
use crate::hql::ast::Expr;
use crate::plan::{Read, Shares};

#[derive(Clone)]
pub(super) struct Own {
    /// As it is defined now.
    pub table: Arc<Table>,
    /// The table in the metastore, whose partitions it has wherever the script has not touched them.
    pub stored: Option<Arc<Table>>,
    /// What is done to the partitions that pass some terms. Most tables are not read again, so these wait until one is.
    pub pending: Vec<(Vec<Expr>, Action)>,
    /// By name, which is empty for a table without partitions.
    pub parts: BTreeMap<String, Held>,
    /// Partitions whose names are not all known, each with their likely number.
    pub unnamed: BTreeMap<Values, (Held, usize)>,
    /// The filters of DROP PARTITION that name no single partition.
    pub dropped: Vec<Read>,
    /// For stored partitions only.
    pub analyzed: BTreeMap<Values, Gathering>,
    /// Why the stored figures may be a little off, to follow the table's name.
    pub doubt: Option<&'static str>,
}

#[derive(Clone)]
pub(super) enum Action {
    Write(Writing),
    /// Rows of unknown size come in.
    Fill,
    Add {
        has_location: bool,
    },
    Drop,
    Truncate,
    Analyze(Gathering),
    /// MSCK.
    Find,
}

#[derive(Clone)]
pub(super) struct Writing {
    pub contents: Contents,
    pub shares: Shares,
    /// How many partitions it is likely to fill.
    pub partitions: Option<f64>,
    pub overwrites: bool,
    pub gathering: Gathering,
    /// Whether the estimate rests on all that the statement reads.
    pub is_sure: bool,
}

/// What has become of a partition.
#[derive(Clone)]
pub(super) enum Held {
    Written {
        tracked: Box<Tracked>,
        is_sure: bool,
        hides_stored: bool,
    },
    /// Stored figures, or those of a usual partition, are then the best guess.
    Unknown,
    /// Its files come from elsewhere, as those of its siblings do.
    Added {
        has_location: bool,
        was_dropped: bool,
    },
    Dropped,
}

impl Own {
    pub fn new(table: Arc<Table>, stored: Option<Arc<Table>>) -> Self {
        Self {
            table,
            stored,
            pending: Default::default(),
            parts: Default::default(),
            unnamed: Default::default(),
            dropped: Default::default(),
            analyzed: Default::default(),
            doubt: None,
        }
    }

    /// Whether a stored partition, or one that stands in, is dropped or replaced.
    pub fn hiding(&self) -> impl Fn(&str) -> bool {
        let dropped: Vec<_> = self.dropped.iter().map(Read::partition_test).collect();
        let replaced =
            self.unnamed.iter().filter(|(_, (held, _))| matches!(held, Held::Written { hides_stored: true, .. }));
        let replaced: Vec<&Values> = replaced.map(|(values, _)| values).collect();
        move |name| match self.parts.get(name) {
            Some(held) => matches!(held, Held::Written { .. } | Held::Dropped),
            None => dropped.iter().any(|test| test(name)) || replaced.iter().any(|it| partition_name::has(name, it)),
        }
    }

    /// Those that a filter selects.
    pub fn selected<'a>(&'a self, read: &'a Read) -> impl Iterator<Item = (&'a String, &'a Held)> {
        let leading: Vec<String> = read.fixed_values().into_iter().map_while(|value| value).collect();
        let (start, test) = (partition_name::name(&self.table.partition_keys, &leading), read.partition_test());
        let alike = self.parts.range(start.clone()..).take_while(move |(name, _)| name.starts_with(&start));
        alike.filter(move |(name, _)| name.is_empty() || test(name))
    }

    /// The name of the one partition that has these values, if they are all known.
    pub fn name_of(&self, values: &Values) -> Option<String> {
        let values: Option<Vec<String>> = values.iter().cloned().collect();
        Some(partition_name::name(&self.table.partition_keys, &values?))
    }
}
