//! Plans a statement as Hive does, to find its stages and the size that Hive believes each shuffle has.
//!
//! `prepare` binds and rewrites a statement, and says what it reads. Once a source has loaded that,
//! `Prepared::plan` works out the sizes. Planning again with other reducer settings needs no new loading.

pub mod aggregates;
mod bind;
mod cost;
mod destinations;
mod eval;
pub mod expr;
mod filling;
mod functions;
mod hidden_strings;
pub mod join;
mod join_summary;
mod key_tests;
mod new_table;
pub mod node;
pub mod outline;
pub mod pasted;
mod physical;
mod placeholders;
mod pruning;
pub mod purpose;
mod read;
mod rewrite;
mod stages;
mod stats;
pub mod value;
mod window;

use std::cell::OnceCell;
use std::sync::Arc;

use chrono::{NaiveDate, NaiveDateTime};
pub use destinations::{Destination, Shares};
pub use filling::JOB_DAY;
pub use join_summary::{JoinInput, JoinSummary};
pub use new_table::define_table;
pub use pruning::Pruning;
pub use read::{Read, left_by_pruning};
pub use stages::{Operator, Reduce, Stage, TableInput, Work};
pub use window::Window;

use crate::catalog::{Selection, Table, TableName, Usual};
use crate::hql::{Placeholder, Problem, ast};
use crate::settings::Tuning;
use bind::{Binder, Features};
use expr::{Columns, Expr};
use node::{Node, Op};
use outline::Outline;
use placeholders::Blanks;
use rewrite::Optimizer;

/// With more, one plan in six differs from Hive's in some stage, and from six tables on about half do.
const MOST_SURE_TABLES: usize = 3;

/// What a table's name stands for.
pub enum Found {
    Table(Arc<Table>),
    ScriptView(Arc<ScriptView>),
}

/// Why it stands for nothing that can be planned.
pub enum Missing {
    /// With a message for the user.
    Absent(String),
    /// A placeholder names its database.
    Unfilled(Placeholder),
    /// The script has made or changed it, and its columns are unknown.
    Undefined,
}

/// A view that an earlier statement of the script made, in the database that was current then.
pub struct ScriptView {
    pub query: ast::Query,
    pub columns: Vec<String>,
    pub database: String,
}

pub trait Tables {
    fn find(&mut self, name: &TableName) -> Result<Found, Missing>;

    /// The partitions that show how a placeholder in a filter on the table is spelt.
    fn usual(&mut self, _table: &Arc<Table>) -> Option<Arc<Usual>> {
        None
    }

    /// The day that stands for a placeholder, before its own distance from the job's day is added.
    fn job_day(&mut self, _placeholder: &Placeholder) -> NaiveDate {
        JOB_DAY
    }
}

#[derive(Debug)]
pub enum Failure {
    /// Hive would refuse the statement.
    Invalid(Problem),
    /// Hive would run it, but we cannot say how.
    Unplannable(String),
}

/// Where a statement stands in its session.
pub struct Context<'a> {
    pub database: &'a str,
    pub tuning: &'a Tuning,
    /// For `current_date` in a partition filter.
    pub now: NaiveDateTime,
}

pub struct Prepared {
    root: Node,
    columns: Columns,
    is_cost_based: bool,
    /// Whether Hive puts the joins in order, for which it fetches column statistics whatever the settings say.
    pub orders_joins: bool,
    doubts: Vec<String>,
    open_placeholder: Option<Placeholder>,
    /// The root with its joins in order. No setting that advice changes has a say in that.
    ordered: OnceCell<(Node, Option<String>)>,
    pub reads: Vec<Read>,
    pub outline: Outline,
}

pub struct Plan {
    pub root: Node,
    /// In the order of their numbers. Empty if Hive runs nothing.
    pub stages: Vec<Stage>,
    pub shortcut: Option<Shortcut>,
    /// One whose value decides how many rows pass a filter.
    pub open_placeholder: Option<Placeholder>,
}

/// Why Hive runs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Statistics,
    NoRows,
    /// A pasted plan shows no job.
    AsExplained,
}

struct Bound {
    root: Node,
    features: Features,
    columns: Columns,
    doubts: Vec<String>,
    reads: Vec<Read>,
    outline: Outline,
    blanks: Blanks,
}

fn bind(statement: &ast::Statement, mut binder: Binder) -> Result<Bound, Failure> {
    let root = match statement {
        ast::Statement::Query(query) => binder.query(query, false)?.node,
        ast::Statement::Write(write) => binder.write(write)?,
        _ => return Err(Failure::Unplannable(format!("{} is not modelled", statement.verb()))),
    };
    let Binder { features, columns, doubts, reads, outline, blanks, .. } = binder;
    Ok(Bound { root, features, columns, doubts, reads, outline, blanks })
}

pub fn prepare(statement: &ast::Statement, tables: &mut dyn Tables, context: &Context) -> Result<Prepared, Failure> {
    let (opaque, mut blanks) = prepare_with(statement, tables, context, Blanks::default())?;
    if blanks.is_empty() {
        return Ok(opaque);
    }
    let unfilled = filling::fill(&mut blanks, &opaque.root, &opaque.reads, tables);
    let (mut prepared, blanks) = prepare_with(statement, tables, context, blanks)?;
    prepared.reads.iter_mut().zip(unfilled).for_each(|(read, unfilled)| read.unfilled = unfilled);
    prepared.open_placeholder = blanks.first_in_a_filter(&prepared.root);
    Ok(prepared)
}

fn prepare_with(
    statement: &ast::Statement,
    tables: &mut dyn Tables,
    context: &Context,
    blanks: Blanks,
) -> Result<(Prepared, Blanks), Failure> {
    let mut bound = bind(statement, Binder::new(tables, context, blanks))?;
    // Which path a statement takes shows only once it is bound, and the older one has its own joins for subqueries.
    if bound.features.subquery && !Optimizer::choose(context.tuning, bound.features).is_cost_based {
        let mut binder = Binder::new(tables, context, bound.blanks);
        binder.is_cost_based = false;
        bound = bind(statement, binder)?;
    }
    let Bound { mut root, features, mut columns, mut doubts, mut reads, outline, blanks } = bound;
    let hidden_doubt = hidden_strings::doubt(&root);
    let optimizer @ Optimizer { is_cost_based, orders_joins, .. } = Optimizer::choose(context.tuning, features);
    optimizer.rewrite(&mut root, &mut columns);
    // The order of the joins changes neither a scan's filter nor its columns.
    let mut lowered = root.clone();
    physical::prepare(&mut lowered, columns.clone(), optimizer);
    reads.iter_mut().for_each(|read| read.filter = Some(Expr::FALSE));
    for (_, scan) in lowered.scans() {
        reads[scan.read].columns =
            scan.columns.iter().filter(|it| !it.is_virtual).map(|it| it.name.to_string()).collect();
        reads[scan.read].filter = None;
    }
    for node in lowered.walk() {
        if let (Op::Filter(filter), [Node { op: Op::Scan(scan), .. }]) = (&node.op, node.inputs.as_slice()) {
            reads[scan.read].filter = Some(filter.clone());
        }
    }
    hidden_strings::check(hidden_doubt.is_some(), &root, &reads)?;
    doubts.extend(hidden_doubt);
    let (open_placeholder, ordered) = (None, OnceCell::new());
    Ok((
        Prepared { root, columns, is_cost_based, orders_joins, doubts, open_placeholder, ordered, reads, outline },
        blanks,
    ))
}

/// `SELECT * FROM table [WHERE filter] DISTRIBUTE BY rand()`, which stands for any shuffle of a whole table.
pub fn whole_table_query(table: &TableName, filter: Option<ast::Expr>) -> ast::Statement {
    let span = Default::default();
    let name = ast::TableRef { database: Some(table.database.clone()), name: table.name.clone(), span };
    let from = Some(ast::Source::Table { name, alias: None, is_sampled: false });
    let select = ast::Select { items: vec![ast::Item::All(None, span)], from, filter, ..ast::Select::default() };
    let tail = ast::Tail { distribute_by: vec![ast::Expr::call("rand", Vec::new(), span)], ..ast::Tail::default() };
    ast::Statement::Query(ast::Query { tail, ..ast::Query::of(ast::Body::Select(Box::new(select))) })
}

impl Prepared {
    /// False spares the planning that would show it.
    pub fn may_be_answered_from_stats(&self) -> bool {
        let is_total = |node: &Node| matches!(&node.op, Op::Aggregate(it) if it.keys.iter().all(|(_, key)| key.constant().is_some()));
        self.reads.len() == 1 && self.root.walk().any(is_total)
    }

    /// `selections` answer `reads`, one for one.
    pub fn plan(&self, selections: &[Selection], tuning: &Tuning) -> Plan {
        let optimizer = Optimizer { tuning, is_cost_based: self.is_cost_based, orders_joins: self.orders_joins };
        let (ordered, doubt) = self.ordered.get_or_init(|| {
            let mut root = self.root.clone();
            let is_intricate = self.orders_joins && self.reads.len() > MOST_SURE_TABLES;
            let doubt = cost::optimize(&mut root, selections, optimizer).or(is_intricate.then(|| {
                "with this many tables, Hive's order of the joins and the work that it shares may differ".to_owned()
            }));
            optimizer.finish(&mut root);
            (root, doubt)
        });
        let mut root = ordered.clone();
        physical::prepare(&mut root, self.columns.clone(), optimizer);
        physical::finish(&mut root, selections, optimizer);
        let mut ids = 0..;
        root.each_up(&mut |node| node.id = ids.next().unwrap_or_default());
        let shortcut = if physical::is_answered_from_stats(&root, selections, tuning) {
            Some(Shortcut::Statistics)
        } else if self.is_cost_based && tuning.release.normalizes_predicates() && rewrite::gives_no_rows(ordered) {
            Some(Shortcut::NoRows)
        } else {
            None
        };
        let mut stages =
            if shortcut.is_some() { Vec::new() } else { stages::cut(&root, &self.reads, selections, tuning) };
        stages.iter_mut().for_each(|stage| stage.doubts.extend(self.doubts.iter().chain(doubt).cloned()));
        Plan { root, stages, shortcut, open_placeholder: self.open_placeholder.clone() }
    }
}
