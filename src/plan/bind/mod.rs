//! Turns a syntax tree into logical operators, resolving every name and type.

mod coerce;
mod expr;
mod group;
mod query;
mod scope;
mod select;
mod source;

use std::sync::Arc;

use chrono::NaiveDateTime;

use super::expr::{Column, Columns};
use super::node::Node;
use super::{Failure, Read, Tables};
use crate::base::Span;
use crate::hql::{Problem, ast};
use crate::settings::Tuning;

/// A CTE is bound anew wherever it is named, so a short statement can stand for a vast tree.
const MOST_COLUMNS: usize = 200_000;
const MOST_BLOCKS: usize = 1000;

type Bound<T> = Result<T, Failure>;

/// An operator tree with the names of its outputs.
pub struct Relation {
    pub node: Node,
    pub columns: Vec<(String, Column)>,
}

/// What a statement uses that keeps Hive's cost-based optimizer from taking it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    pub distribute_by: bool,
    pub sort_by: bool,
    pub limit: bool,
    pub lateral_view: bool,
    pub script_or_sample: bool,
}

pub struct Binder<'a> {
    tables: &'a mut dyn Tables,
    tuning: &'a Tuning,
    now: NaiveDateTime,
    database: String,
    /// Innermost last. Each sees the ones before it.
    ctes: Vec<Arc<ast::Cte>>,
    blocks: usize,
    pub columns: Columns,
    pub reads: Vec<Read>,
    pub features: Features,
}

impl<'a> Binder<'a> {
    pub fn new(tables: &'a mut dyn Tables, database: &str, tuning: &'a Tuning, now: NaiveDateTime) -> Self {
        let (columns, features) = Default::default();
        Self {
            tables,
            tuning,
            now,
            database: database.to_owned(),
            ctes: Vec::new(),
            blocks: 0,
            columns,
            reads: Vec::new(),
            features,
        }
    }

    /// Counts one more subquery, view or table.
    fn grow(&mut self, span: Span) -> Bound<()> {
        self.blocks += 1;
        if self.blocks > MOST_BLOCKS || self.columns.count() > MOST_COLUMNS {
            let message = "with its views and CTEs written out, this statement passes the limit of 1,000 tables and subqueries or 200,000 columns";
            return Err(invalid(span, message));
        }
        Ok(())
    }
}

fn invalid(span: Span, message: impl Into<String>) -> Failure {
    Failure::Invalid(Problem::new(span, message))
}
