//! Plans a statement as Hive does, to find its stages and the size that Hive believes each shuffle has.
//!
//! `plan` is the way in. `pipeline` has the order of the work, and `docs/architecture.md` follows one query through it.

mod bind;
mod conditions;
pub mod descriptors;
mod engines;
pub mod expr;
mod load;
mod logical;
pub mod operators;
mod optimizer;
pub mod outline;
mod pass;
pub mod pasted;
mod pipeline;
mod reads;

use std::sync::Arc;

pub use bind::{define_key, define_table};
use chrono::{NaiveDate, NaiveDateTime};
pub use engines::stages::{Operator, Reduce, Stage, TableInput, Work};
pub use engines::{JoinInput, JoinSummary};
pub use load::{Planned, plan, written_filter};
pub use logical::{Destination, Shares};
pub use pass::{Effect, Trace};
pub use pipeline::{Plan, Prepared, Shortcut, prepare};
pub use reads::{JOB_DAY, Pruning, Read, Window, left_by_pruning};

use crate::catalog::{Depth, KeyKind, Keys, Selection, Table, TableName, Usual};
use crate::hql::{Placeholder, Problem, ast};
use crate::settings::Tuning;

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
    Unreadable(Unreadable),
}

/// A view that an earlier statement of the script made, in the database that was current then.
pub struct ScriptView {
    pub query: ast::Query,
    pub columns: Vec<String>,
    pub database: String,
}

/// Why a catalog did not answer. Only the catalog itself knows the kinds.
pub type Unreadable = Box<dyn std::error::Error + Send + Sync>;

/// All that binding asks for.
pub trait Tables {
    fn find(&mut self, name: &TableName) -> Result<Found, Missing>;

    /// The table's declared keys, with these kinds among them if they can be had.
    fn keys(&mut self, table: &Table, _kinds: &[KeyKind]) -> Result<Keys, Unreadable> {
        Ok(table.keys.clone())
    }

    /// The partitions that show how a placeholder in a filter on the table is spelt.
    fn usual(&mut self, _table: &Arc<Table>) -> Result<Option<Arc<Usual>>, Unreadable> {
        Ok(None)
    }

    /// Those in a database that Hive may answer a query from.
    fn materialized_views(&mut self, _database: &str) -> Result<Vec<Arc<Table>>, Unreadable> {
        Ok(Vec::new())
    }

    /// The day that stands for a placeholder, before its own distance from the job's day is added.
    fn job_day(&mut self, _placeholder: &Placeholder) -> NaiveDate {
        JOB_DAY
    }
}

/// All that planning asks for.
pub trait Catalog: Tables {
    /// The partitions that a read keeps, with their statistics.
    fn select(&mut self, read: &Read, depth: &Depth) -> Result<Selection, Unreadable>;
}

#[derive(Debug)]
pub enum Failure {
    /// Hive would refuse the statement.
    Invalid(Problem),
    /// Hive would run it, but we cannot say how.
    Unplannable(String),
    NoSuchTable(TableName, Problem),
    /// The catalog did not answer.
    Unreadable(Unreadable),
}

/// Where a statement stands in its session.
pub struct Context<'a> {
    pub database: &'a str,
    pub tuning: &'a Tuning,
    /// For `current_date` in a partition filter.
    pub now: NaiveDateTime,
    /// Whether to keep the plan after each pass.
    pub is_traced: bool,
}

/// `SELECT * FROM table [WHERE filter] DISTRIBUTE BY rand()`, which stands for any shuffle of a whole table.
pub fn whole_table_query(table: &TableName, filter: Option<ast::Expr>) -> ast::Statement {
    let span = Default::default();
    let name = ast::TableRef { database: Some(table.database.clone()), name: table.name.clone(), span };
    let from = Some(ast::Source::Table { name, alias: None, sample: None });
    let select = ast::Select { items: vec![ast::Item::All(None, span)], from, filter, ..ast::Select::default() };
    let tail = ast::Tail { distribute_by: vec![ast::Expr::call("rand", Vec::new(), span)], ..ast::Tail::default() };
    ast::Statement::Query(ast::Query { tail, ..ast::Query::of(ast::Body::Select(Box::new(select))) })
}
