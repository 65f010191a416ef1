//! Turns a syntax tree into logical operators, resolving every name and type.

mod coerce;
mod column_pattern;
mod correlation;
mod ctes;
mod expr;
pub mod filling;
mod group;
pub mod hidden_strings;
mod intervals;
mod keys;
mod limits;
mod materialized;
mod new_table;
mod outline;
mod query;
mod rewrite;
mod sample;
mod scope;
mod select;
mod set;
mod source;
mod subquery;
mod write;

use std::sync::Arc;

use chrono::NaiveDateTime;

use crate::base::{Engine, Span};
use crate::hql::{Problem, ast};
use crate::plan::expr::{Column, Columns, Expr};
use crate::plan::logical::{Node, Tree};
use crate::plan::optimizer::Optimizer;
use crate::plan::outline::Outline;
use crate::plan::reads::placeholders::Blanks;
use crate::plan::{Context, Failure, Read, Tables};
use crate::settings::Tuning;
use ctes::Materializing;
use limits::Size;
pub use new_table::{define_key, define_table};
use scope::Scope;
use subquery::Subquery;

type Binding<T> = Result<T, Failure>;

/// An operator tree with the names of its outputs.
pub struct Relation {
    pub node: Node,
    pub columns: Vec<(String, Column)>,
}

/// What a statement uses that decides whether Hive's cost-based optimizer takes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    pub distribute_by: bool,
    pub sort_by: bool,
    pub limit: bool,
    pub lateral_view: bool,
    pub script_or_sample: bool,
    pub multi_insert: bool,
    /// Whether Hive has written it, in place of an UPDATE, a DELETE or a MERGE.
    pub is_rewritten: bool,
    pub is_merge: bool,
    /// A HAVING that has the name of an aggregate in the select list.
    pub having_alias: bool,
    /// A HAVING beside a select list with `COUNT(DISTINCT ..)` or the like.
    pub having_distinct: bool,
    /// A grouping whose one call is `COUNT(DISTINCT a, b)`. Calcite makes that `COUNT(a, b)`, which Hive refuses.
    pub counted_pair: bool,
    /// A term of a WHERE that has an interval, and joins two tables.
    pub joined_interval: bool,
    /// These two decide whether it orders the joins.
    pub joins: usize,
    pub subquery: bool,
}

pub struct Binder<'a> {
    tables: &'a mut dyn Tables,
    tuning: &'a Tuning,
    now: NaiveDateTime,
    database: String,
    /// Innermost last. Each sees the ones before it.
    ctes: Vec<Arc<ast::Cte>>,
    materializing: Materializing,
    /// The scopes that a subquery's names may come from, innermost last.
    outer: Vec<Scope>,
    /// Those that are bound, and not yet joined to their query.
    subqueries: Vec<Option<Subquery>>,
    /// The FROM clause of a multi-insert, for the next SELECT.
    shared: Option<(Node, Scope)>,
    size: Size,
    /// Whether a table that was read so far has partition keys.
    has_partitions: bool,
    /// While a view is bound, the place of its name in the statement.
    view_name: Option<Span>,
    /// Whether subqueries become the joins that Calcite makes of them.
    pub is_cost_based: bool,
    /// Why every stage may differ from Hive's.
    pub doubts: Vec<String>,
    /// As in `Tree`.
    computed_tests: Vec<Expr>,
    pub columns: Columns,
    pub reads: Vec<Read>,
    pub features: Features,
    pub outline: Outline,
    pub blanks: Blanks,
}

impl Features {
    /// Those that Hive notes in its first pass over a text, which covers the CTEs that it goes on to materialize.
    fn add_clauses(&mut self, other: Self) {
        self.distribute_by |= other.distribute_by;
        self.sort_by |= other.sort_by;
        self.limit |= other.limit;
        self.lateral_view |= other.lateral_view;
        self.script_or_sample |= other.script_or_sample;
        self.joins += other.joins;
    }

    /// `CalcitePlanner.canHandleQbForCbo`
    fn optimizer(self, tuning: &Tuning, has_joins: bool) -> Optimizer<'_> {
        let release = tuning.release;
        let is_refused = self.sort_by && (self.limit || !release.optimizes_sort_by())
            || self.counted_pair && tuning.rewrite_distinct && tuning.engine != Engine::MapReduce
            || self.joined_interval && release.fails_on_joined_intervals()
            || self.lateral_view && !release.optimizes_lateral_views()
            || self.having_distinct && !release.optimizes_having_distinct()
            || self.distribute_by && !release.optimizes_distribution()
            || self.having_alias && !release.optimizes_having_aliases();

        let is_cost_based =
            tuning.cbo && !is_refused && !self.script_or_sample && (!self.multi_insert || self.is_rewritten);
        let has_choice = self.joins > 1 || self.subquery && release.orders_subqueries();
        Optimizer {
            tuning,
            is_cost_based,
            has_joins,
            is_merge: self.is_merge,
            orders_joins: is_cost_based && has_choice,
        }
    }
}

pub struct Bound<'a> {
    pub tree: Tree,
    pub optimizer: Optimizer<'a>,
    pub reads: Vec<Read>,
    pub outline: Outline,
    pub blanks: Blanks,
}

pub fn statement<'a>(
    statement: &ast::Statement,
    tables: &mut dyn Tables,
    context: &Context<'a>,
    blanks: Blanks,
) -> Binding<Bound<'a>> {
    let mut binder = Binder::new(tables, context, blanks);
    let mut root = binder.statement(statement)?;
    let is_barred = makes_table(statement) && !context.tuning.release.materializes_for_new_tables();
    if !binder.materializing.due.is_empty() && !is_barred {
        let (blanks, materializing) = (binder.blanks, Materializing::of(binder.materializing.due));
        binder = Binder { materializing, ..Binder::new(tables, context, blanks) };
        root = binder.statement(statement)?;
    }
    // Which way a statement takes shows only once it is bound, and the older one has its own joins for subqueries.
    if binder.features.subquery && !binder.features.optimizer(context.tuning, true).is_cost_based {
        let (blanks, materializing) = (binder.blanks, Materializing::of(binder.materializing.chosen()));
        binder = Binder { is_cost_based: false, materializing, ..Binder::new(tables, context, blanks) };
        root = binder.statement(statement)?;
    }
    let optimizer = binder.features.optimizer(context.tuning, root.has_joins());
    if optimizer.is_cost_based && context.tuning.answer_from_views && !binder.features.is_rewritten {
        binder.note_materialized_views()?;
    }
    let Binder { columns, doubts, computed_tests, reads, outline, blanks, materializing, .. } = binder;
    let mut tree =
        Tree { root: materializing.before(root), columns, doubts, computed_tests, keeps_written_order: false };
    if optimizer.is_cost_based && context.tuning.release.plans_with_keys() {
        keys::attach(&mut tree, tables, context.tuning.release)?;
    }
    Ok(Bound { tree, optimizer, reads, outline, blanks })
}

impl<'a> Binder<'a> {
    fn new(tables: &'a mut dyn Tables, context: &Context<'a>, blanks: Blanks) -> Self {
        let Context { database, tuning, now, .. } = *context;
        let (outer, subqueries, shared, doubts, columns, features) = Default::default();
        Self {
            tables,
            tuning,
            now,
            database: database.to_owned(),
            ctes: Vec::new(),
            materializing: Materializing::default(),
            outer,
            subqueries,
            shared,
            doubts,
            computed_tests: Vec::new(),
            size: Size::default(),
            has_partitions: false,
            is_cost_based: true,
            columns,
            reads: Vec::new(),
            features,
            view_name: None,
            outline: Outline::default(),
            blanks,
        }
    }

    fn statement(&mut self, statement: &ast::Statement) -> Binding<Node> {
        let root = match statement {
            ast::Statement::Query(query) => self.query(query, false)?.node,
            ast::Statement::Write(write) => self.write(write)?,
            ast::Statement::Modify(modify) => self.rewrite(modify).and_then(|write| self.write(&write))?,
            _ => return Err(Failure::Unplannable(format!("{} is not modelled", statement.verb()))),
        };
        self.check_tree(&root)?;
        self.features.joined_interval = intervals::are_in_a_join(&root);
        Ok(root)
    }

    fn doubt(&mut self, text: &str) {
        if !self.doubts.iter().any(|doubt| doubt == text) {
            self.doubts.push(text.to_owned());
        }
    }
}

fn makes_table(statement: &ast::Statement) -> bool {
    matches!(statement, ast::Statement::Write(write) if matches!(write.inserts[..], [(ast::Target::NewTable(_), _)]))
}

fn invalid(span: Span, message: impl Into<String>) -> Failure {
    Failure::Invalid(Problem::new(span, message))
}
