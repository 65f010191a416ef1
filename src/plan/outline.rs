//! Where the parts of a plan were written, and what only the written form of a statement shows.
//!
//! Whatever a view brings in has the place of the view's name.

use std::ops::Range;
use std::sync::Arc;

use crate::base::{Purpose, Span};
use crate::catalog::{DataType, TableName};

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The name of the table of each read.
    pub reads: Vec<Span>,
    /// The reads that stop once a LIMIT has its rows.
    pub limited: Vec<usize>,
    pub targets: Vec<(TableName, Span)>,
    /// Inner ones first.
    pub clauses: Vec<Clause>,
    pub key_tests: Vec<KeyTest>,
    pub unlike_keys: Vec<UnlikeKeys>,
}

/// A clause that may need a shuffle.
#[derive(Clone, Debug)]
pub struct Clause {
    pub purpose: Purpose,
    pub span: Span,
    /// The reads whose rows reach it.
    pub reads: Range<usize>,
    /// The columns in its keys.
    pub names: Vec<Arc<str>>,
}

/// A term of WHERE or ON that tests a partition key, and no column of another table.
#[derive(Clone, Debug)]
pub struct KeyTest {
    pub span: Span,
    pub read: usize,
    pub key: Arc<str>,
    /// Whether it stands in the ON clause of a join that keeps every row of the table.
    pub is_on_kept_side: bool,
}

/// An equality between two tables that Hive can only test by turning both sides into doubles.
#[derive(Clone, Debug)]
pub struct UnlikeKeys {
    pub span: Span,
    pub sides: [(Arc<str>, DataType); 2],
}

impl Outline {
    /// The innermost clause that takes the rows of all these reads, and has most nearly these keys.
    pub fn clause(&self, purpose: Purpose, reads: &[usize], keys: &[String]) -> Option<Span> {
        let fits = |it: &&Clause| it.purpose == purpose && reads.iter().all(|read| it.reads.contains(read));
        let distance = |it: &&Clause| {
            let shared = keys.iter().filter(|key| it.names.iter().any(|name| **name == ***key)).count();
            (it.reads.len(), keys.len() - shared, it.names.len().abs_diff(shared))
        };
        self.clauses.iter().filter(fits).min_by_key(distance).map(|it| it.span)
    }
}
