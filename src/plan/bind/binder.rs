//! The state of binding one statement. Each other file of this folder adds the methods for one part of the language.

use std::sync::Arc;

use chrono::NaiveDateTime;

use super::features::Features;
use super::materializing::Materializing;
use super::scope::Scope;
use crate::base::Span;
use crate::hql::ast;
use crate::plan::expr::{Column, Columns, Expr};
use crate::plan::logical::Node;
use crate::plan::outline::Outline;
use crate::plan::reads::placeholders::Blanks;
use crate::plan::{Context, Read, Tables};
use crate::settings::Tuning;

/// An operator tree with the names of its outputs.
pub struct Relation {
    pub node: Node,
    pub columns: Vec<(String, Column)>,
}

pub struct Binder<'a> {
    pub(super) tables: &'a mut dyn Tables,
    pub(super) tuning: &'a Tuning,
    pub(super) now: NaiveDateTime,
    pub(super) database: String,
    /// Innermost last. Each sees the ones before it.
    pub(super) ctes: Vec<Arc<ast::Cte>>,
    pub(super) materializing: Materializing,
    /// The scopes that a subquery's names may come from, innermost last.
    pub(super) outer: Vec<Scope>,
    /// Those that are bound, and not yet joined to their query.
    pub(super) subqueries: Vec<Option<Subquery>>,
    /// The FROM clause of a multi-insert, for the next SELECT.
    pub(super) shared: Option<(Node, Scope)>,
    pub(super) size: Size,
    /// Whether a table that was read so far has partition keys.
    pub(super) has_partitions: bool,
    /// While a view is bound, the place of its name in the statement.
    pub(super) view_name: Option<Span>,
    /// Whether subqueries become the joins that Calcite makes of them.
    pub is_cost_based: bool,
    /// Why every stage may differ from Hive's.
    pub doubts: Vec<String>,
    /// As in `Tree`.
    pub(super) computed_tests: Vec<Expr>,
    pub columns: Columns,
    pub reads: Vec<Read>,
    pub features: Features,
    pub outline: Outline,
    pub blanks: Blanks,
}

impl<'a> Binder<'a> {
    pub(super) fn new(tables: &'a mut dyn Tables, context: &Context<'a>, blanks: Blanks) -> Self {
        let Context { database, tuning, now, .. } = *context;
        Self {
            tables,
            tuning,
            now,
            database: database.to_owned(),
            ctes: Vec::new(),
            materializing: Materializing::default(),
            outer: Default::default(),
            subqueries: Default::default(),
            shared: Default::default(),
            doubts: Default::default(),
            computed_tests: Vec::new(),
            size: Size::default(),
            has_partitions: false,
            is_cost_based: true,
            columns: Default::default(),
            reads: Vec::new(),
            features: Default::default(),
            view_name: None,
            outline: Outline::default(),
            blanks,
        }
    }

    pub(super) fn doubt(&mut self, text: &str) {
        if !self.doubts.iter().any(|doubt| doubt == text) {
            self.doubts.push(text.to_owned());
        }
    }
}

/// How large the statement has grown, for the limits in `limits.rs`.
#[derive(Default)]
pub struct Size {
    pub(super) blocks: usize,
    pub(super) depth: usize,
    pub is_past_limit: bool,
}

/// A subquery that is bound, and waits to be joined to its query.
pub struct Subquery {
    pub(super) node: Node,
    /// A scalar subquery's result.
    pub(super) value: Option<Expr>,
    /// Its columns in the join's terms.
    pub(super) keys: Vec<Column>,
    pub(super) subject_at: Option<usize>,
    pub(super) is_correlated: bool,
    /// A second run of it, which counts its rows. The terms before `counter_terms` join that one.
    pub(super) counter: Option<Node>,
    pub(super) counter_terms: usize,
}
