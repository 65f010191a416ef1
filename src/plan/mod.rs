//! Plans a statement as Hive does, to find its stages and the size that Hive believes each shuffle has.
//!
//! `prepare` binds and rewrites a statement, and says what it reads. Once a source has loaded that,
//! `Prepared::plan` works out the sizes. Planning again with other reducer settings needs no new loading.

pub mod aggregates;
mod bind;
mod eval;
pub mod expr;
mod functions;
pub mod node;
pub mod pasted;
mod physical;
mod read;
mod rewrite;
mod stages;
mod stats;
pub mod value;

use std::sync::Arc;

use chrono::NaiveDateTime;
pub use read::Read;
pub use stages::{Operator, Reduce, Stage, TableInput, Work};

use crate::catalog::{Selection, Table, TableName};
use crate::hql::{Problem, ast};
use crate::settings::Tuning;
use bind::Binder;
use expr::Expr;
use node::{Node, Op};
use rewrite::Optimizer;

/// What a table's name stands for.
pub enum Found {
    Stored(Arc<Table>),
    /// A view that an earlier statement of the script made, in the database that was current then.
    ScriptView {
        query: Arc<ast::Query>,
        columns: Vec<String>,
        database: String,
    },
    ScriptTable,
}

pub trait Tables {
    /// The error is a message for the user.
    fn find(&mut self, name: &TableName) -> Result<Found, String>;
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
    is_cost_based: bool,
    pub reads: Vec<Read>,
}

pub struct Plan {
    pub root: Node,
    /// In the order that they can run. Empty if Hive runs nothing.
    pub stages: Vec<Stage>,
    /// Why Hive runs nothing.
    pub shortcut: Option<&'static str>,
}

pub fn prepare(statement: &ast::Statement, tables: &mut dyn Tables, context: &Context) -> Result<Prepared, Failure> {
    let ast::Statement::Query(query) = statement else {
        return Err(Failure::Unplannable(format!("{} is not modelled", statement.verb())));
    };
    let mut binder = Binder::new(tables, context.database, context.tuning, context.now);
    let mut root = binder.query(query, false)?.node;
    let optimizer = Optimizer::choose(context.tuning, binder.features);
    optimizer.rewrite(&mut root, &mut binder.columns);
    let mut root = physical::lower(root, context.tuning);
    physical::prepare(&mut root, optimizer);

    let mut reads = binder.reads;
    for node in root.walk() {
        match (&node.op, node.inputs.first().map(|input| &input.op)) {
            (Op::Filter(filter), Some(Op::Scan(scan))) => reads[scan.read].filter = Some(filter.clone()),
            (Op::Scan(scan), _) => {
                reads[scan.read].columns =
                    scan.columns.iter().filter(|it| !it.is_virtual).map(|it| it.name.to_string()).collect();
            }
            _ => {}
        }
    }
    Ok(Prepared { root, is_cost_based: optimizer.is_cost_based, reads })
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
    /// `selections` answer `reads`, one for one.
    pub fn plan(&self, selections: &[Selection], tuning: &Tuning) -> Plan {
        let mut root = self.root.clone();
        physical::finish(&mut root, selections, Optimizer { tuning, is_cost_based: self.is_cost_based });
        let mut ids = 0..;
        root.each_up(&mut |node| node.id = ids.next().unwrap_or_default());
        let shortcut = if physical::is_answered_from_stats(&root, selections, tuning) {
            Some("Hive answers it from the statistics")
        } else if self.is_cost_based && tuning.release.normalizes_predicates() && gives_no_rows(&root) {
            Some("Hive sees that it can give no rows")
        } else {
            None
        };
        let stages = if shortcut.is_some() { Vec::new() } else { stages::cut(&root, &self.reads, selections, tuning) };
        Plan { root, stages, shortcut }
    }
}

/// A grouping without keys gives a row even from none.
fn gives_no_rows(root: &Node) -> bool {
    let mut passes_emptiness = root
        .chain()
        .take_while(|node| !matches!(&node.op, Op::GroupBy(it, _) if it.keys.is_empty() || it.sets.is_some()));
    passes_emptiness.any(|node| {
        matches!(&node.op, Op::Filter(it) if *it == Expr::FALSE) || matches!(node.op, Op::Limit(it) if it.rows == 0)
    })
}
