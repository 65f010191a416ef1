//! What an operator does, apart from where it stands. Calcite's tree and Hive's graph both have these.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use crate::catalog::{Parent, Selection, Table};
use crate::estimate::{ColumnKey, Keyed, ScanColumn, ScanRequest};
use crate::hql::ast::RowChange;
use crate::plan::expr::display::{Items, List};
use crate::plan::expr::{AggregateCall, Column, Expr};

#[derive(Clone, Debug)]
pub struct Scan {
    /// Its position among the statement's reads.
    pub read: usize,
    pub table: Arc<Table>,
    pub columns: Vec<Column>,
    /// As in `estimate::ScanRequest`.
    pub fixed_lengths: Vec<(String, i64)>,
    pub has_cached_columns: bool,
    pub keys: Arc<ScanKeys>,
}

/// The declared keys that Hive relies on.
#[derive(Debug, Default)]
pub struct ScanKeys {
    pub not_null: Vec<Column>,
    /// The primary key comes first.
    pub unique: Vec<Vec<Column>>,
    pub foreign: Vec<ForeignKey>,
}

#[derive(Debug)]
pub struct ForeignKey {
    pub columns: Vec<Column>,
    pub parent: Parent,
}

#[derive(Clone, Debug, Default)]
pub struct Select {
    pub items: Vec<(Column, Expr)>,
    /// Items that were pruned, but that Hive still counts.
    pub pruned: Vec<(Column, Expr)>,
    /// Hive does not size a `SELECT *` afresh.
    pub is_star: bool,
    /// Hive removes a SELECT that changes nothing. We keep it for the new keys that it gives, and do not show it.
    pub is_removed: bool,
    /// A constant was pruned from before another item, which keeps a name that its input does not have.
    pub has_gap: bool,
    /// Hive has moved it into the expressions of the sink after it, where it changes no size.
    pub is_in_sink: bool,
}

/// A table function, alone or in a lateral view, or a TRANSFORM script.
#[derive(Clone, Debug, Default)]
pub struct Explode {
    pub args: Vec<Expr>,
    pub outputs: Vec<Column>,
    /// The input columns that a lateral view passes on. None for a table function alone.
    pub kept: Option<Vec<Column>>,
    /// Columns that were pruned from those, but that Hive still counts.
    pub pruned: Vec<Column>,
    /// Terms on the function's own columns, which Hive tests before it adds the kept ones.
    pub filter: Vec<Expr>,
    /// Why we are not sure of the outputs.
    pub doubt: Option<String>,
}

/// UNION ALL.
#[derive(Clone, Debug)]
pub struct Union {
    pub outputs: Vec<Column>,
    /// The matching columns of each input.
    pub sides: Vec<Vec<Column>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub rows: i64,
    pub offset: i64,
    /// Whether a later operator reads the rows, so that they must be exactly this many.
    pub is_inner: bool,
}

#[derive(Clone, Debug)]
pub struct Write {
    /// None for a directory.
    pub table: Option<Arc<Table>>,
    /// Its place among the statement's inserts.
    pub position: usize,
    pub is_new: bool,
    pub operation: Operation,
    /// One for each stored column, and then one for each dynamic partition key. A change of rows has `ROW__ID` before
    /// them, and a DELETE no stored column.
    pub values: Vec<Expr>,
    pub dynamic_keys: usize,
    pub static_keys: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Insert,
    Change(RowChange),
    /// The temporary table of a MERGE, which never gets a row.
    CardinalityCheck,
    /// The temporary table of a CTE.
    Materialization,
}

#[derive(Clone, Debug)]
pub struct Window {
    pub partition_by: Vec<Expr>,
    pub order_by: Vec<(Expr, bool)>,
    pub calls: Vec<(Column, AggregateCall)>,
}

#[derive(Clone, Debug, Default)]
pub struct Aggregate {
    pub keys: Vec<(Column, Expr)>,
    pub calls: Vec<(Column, AggregateCall)>,
    /// With ROLLUP, CUBE or GROUPING SETS: `GROUPING__ID`, and for each set the keys in it.
    pub sets: Option<(Column, Vec<Vec<Column>>)>,
}

/// Items that pass columns on under their own keys.
pub fn unchanged(columns: &[Column]) -> Vec<(Column, Expr)> {
    columns.iter().map(|column| (column.clone(), column.into())).collect()
}

/// The old key and the new of each column that `items` pass on as it is.
pub fn renamings(items: &[(Column, Expr)]) -> Keyed<(ColumnKey, ColumnKey)> {
    items.iter().filter_map(|(column, expr)| Some((expr.column()?.key, column.key))).collect()
}

pub fn defined<T>(items: &[(Column, T)]) -> impl Iterator<Item = &Column> {
    items.iter().map(|(column, _)| column)
}

impl ScanKeys {
    pub fn unique(&self, may_have_nulls: bool) -> impl Iterator<Item = &[Column]> {
        let is_wanted = move |key: &&[Column]| may_have_nulls || key.iter().all(|it| self.not_null.contains(it));
        self.unique.iter().map(Vec::as_slice).filter(is_wanted)
    }
}

impl Scan {
    /// Asks `estimate` about this scan, for the columns that are wanted.
    pub fn request<T>(
        &self,
        selections: &[Selection],
        is_wanted: impl Fn(&Column) -> bool,
        answer: impl FnOnce(&ScanRequest) -> T,
    ) -> T {
        let read: Vec<_> = self
            .columns
            .iter()
            .filter(|it| is_wanted(it))
            .map(|it| ScanColumn { key: it.key, name: &it.name, ty: &it.ty, is_stored: !it.is_virtual })
            .collect();
        let (fixed_lengths, has_cached_columns) = (&self.fixed_lengths, self.has_cached_columns);
        answer(&ScanRequest { selection: &selections[self.read], read: &read, fixed_lengths, has_cached_columns })
    }

    pub fn has_key(&self, column: &Column) -> bool {
        self.table.partition_keys.iter().any(|key| *key.name == *column.name)
    }
}

impl Select {
    pub fn of(items: Vec<(Column, Expr)>) -> Self {
        Self { items, ..Self::default() }
    }

    /// Whether it gives just these columns, in their order.
    pub fn is_identity(&self, input: &[Column]) -> bool {
        self.items.iter().map(|(_, expr)| expr.column()).eq(input.iter().map(Some))
    }
}

impl Explode {
    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.kept.iter().flatten().chain(&self.outputs)
    }
}

impl Union {
    /// A term over the outputs, as one over each input.
    pub fn for_each_side(&self, term: &Expr) -> impl Iterator<Item = Expr> {
        let position = |column: &Column| self.outputs.iter().position(|it| it == column);
        self.sides.iter().map(move |side| {
            let mut term = term.clone();
            term.replace(&|part| Some((&side[position(part.column()?)?]).into()));
            term
        })
    }

    pub fn retain(&mut self, is_needed: impl Fn(&Column) -> bool) {
        for side in &mut self.sides {
            let mut wanted = self.outputs.iter().map(&is_needed);
            side.retain(|_| wanted.next() == Some(true));
        }
        self.outputs.retain(is_needed);
    }
}

impl Write {
    /// That of the row that it updates or deletes.
    pub fn row_id(&self) -> Option<&Expr> {
        self.values.first().filter(|_| matches!(self.operation, Operation::Change(_)))
    }

    pub fn dynamic_values(&self) -> &[Expr] {
        &self.values[self.values.len() - self.dynamic_keys..]
    }
}

impl Window {
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let args = self.calls.iter().flat_map(|(_, call)| &call.args);
        self.partition_by.iter().chain(self.order_by.iter().map(|(expr, _)| expr)).chain(args)
    }

    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let args = self.calls.iter_mut().flat_map(|(_, call)| &mut call.args);
        self.partition_by.iter_mut().chain(self.order_by.iter_mut().map(|(expr, _)| expr)).chain(args)
    }
}

impl Aggregate {
    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        defined(&self.keys).chain(self.sets.iter().map(|(id, _)| id)).chain(defined(&self.calls))
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.keys.iter().map(|(_, expr)| expr).chain(self.calls.iter().flat_map(|(_, call)| &call.args))
    }

    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        self.keys.iter_mut().map(|(_, expr)| expr).chain(self.calls.iter_mut().flat_map(|(_, call)| &mut call.args))
    }

    pub fn distinct_calls(&self) -> usize {
        self.calls.iter().filter(|(_, call)| call.distinct).count()
    }

    /// Whether every grouping set has the columns of this term, so that it may be tested before the grouping.
    pub fn has_in_every_set(&self, term: &Expr) -> bool {
        self.sets.iter().flat_map(|(_, sets)| sets).all(|set| term.uses_only(set))
    }
}

impl Display for Scan {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}]", self.table.name, List(&self.columns))
    }
}

impl Display for Explode {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "[{}] from [{}]", List(&self.outputs), List(&self.args))?;
        if !self.filter.is_empty() {
            write!(f, " where [{}]", List(&self.filter))?;
        }
        self.kept.as_ref().map_or(Ok(()), |kept| write!(f, " beside [{}]", List(kept)))
    }
}

impl Display for Window {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let order = List(self.order_by.iter().map(|(key, _)| key));
        write!(f, "[{}] by [{}] in the order of [{order}]", Items(&self.calls), List(&self.partition_by))
    }
}

impl Display for Aggregate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "[{}] by [{}]", Items(&self.calls), Items(&self.keys))?;
        self.sets.as_ref().map_or(Ok(()), |(_, sets)| write!(f, " in {} sets", sets.len()))
    }
}

impl Display for Write {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let target = self.table.as_ref().map_or("a directory".to_owned(), |table| table.name.to_string());
        write!(f, "{target} [{}]", List(&self.values))
    }
}
