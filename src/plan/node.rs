//! The operator tree. A query is bound to logical operators, which are lowered to the ones that Hive runs.

use std::sync::Arc;

use super::aggregates::AggregateCall;
use super::expr::{Column, Expr};
pub use super::join::{Join, Joined, Method};
use crate::catalog::Table;
use crate::estimate::{Basis, ColumnKey, Stats};
use crate::hql::ast::JoinKind;

#[derive(Clone, Debug)]
pub struct Node {
    /// Tells the operators of a finished plan apart.
    pub id: usize,
    pub op: Op,
    pub inputs: Vec<Node>,
    /// What Hive believes about the output. None before it is worked out, or if we cannot know.
    pub stats: Option<Stats>,
}

#[derive(Clone, Debug)]
pub enum Op {
    Scan(Scan),
    /// Constant rows, and the single row of a SELECT without FROM.
    Values(Vec<Column>),
    Filter(Expr),
    Select(Select),
    /// A table function, alone or in a lateral view, or a TRANSFORM script.
    Explode(Explode),
    /// UNION ALL: the output columns, and the matching columns of each input.
    Union(Vec<Column>, Vec<Vec<Column>>),
    Write(Write),
    /// The input of a multi-insert. Each insert has a copy of all below this, and the copies are kept alike.
    Shared,
    /// The root of a multi-insert.
    Inserts,
    /// Lowered to a shuffle followed by the same operator.
    Window(Window),
    /// Lowered to itself, perhaps with a single reducer and a second limit after it.
    Limit(Limit),

    // Logical only.
    Join(Join),
    Aggregate(Aggregate),
    Sort(Sort),

    // Physical only.
    GroupBy(Aggregate, Phase),
    Shuffle(Shuffle),
    /// Each input is a shuffle on its keys, whatever the method.
    Joined(Joined),
    /// Drops rows that cannot be among the first few. Hive expects it to drop none.
    TopN(Vec<Expr>),
}

#[derive(Clone, Debug)]
pub struct Scan {
    /// Its position among the statement's reads.
    pub read: usize,
    pub table: Arc<Table>,
    pub columns: Vec<Column>,
    /// As in `estimate::ScanRequest`.
    pub fixed_lengths: Vec<(String, i64)>,
    pub has_cached_columns: bool,
    /// Where its believed size comes from, once that is worked out.
    pub basis: Basis,
}

#[derive(Clone, Debug, Default)]
pub struct Select {
    pub items: Vec<(Column, Expr)>,
    /// Items that were pruned, but that Hive still counts.
    pub pruned: Vec<(Column, Expr)>,
    /// Hive does not size a `SELECT *` afresh.
    pub is_star: bool,
    /// Hive drops a SELECT that changes nothing. We keep it for the new keys that it gives.
    pub is_dropped: bool,
}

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
    /// One for each stored column, and then one for each dynamic partition key.
    pub values: Vec<Expr>,
    pub dynamic_keys: usize,
    pub static_keys: Vec<Expr>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// In a hash table, before the shuffle.
    Hash,
    /// Between two shuffles.
    Partial,
    /// From the results of an earlier phase.
    Merge,
    /// From plain rows.
    Whole,
}

#[derive(Clone, Debug)]
pub struct Sort {
    pub keys: Vec<Expr>,
    pub distribute_by: Vec<Expr>,
    /// ORDER BY, as opposed to SORT BY.
    pub is_total: bool,
    /// In a subquery with no LIMIT, where the order promises nothing. CLUSTER BY never is.
    pub is_idle: bool,
}

#[derive(Clone, Debug)]
pub struct Shuffle {
    /// What the rows are sorted by.
    pub keys: Vec<Expr>,
    /// What picks the reducer.
    pub partition_by: Vec<Expr>,
    pub columns: Vec<Column>,
    /// A number of reducers that the plan depends on.
    pub count: Option<i32>,
    /// How many DISTINCT aggregates it sorts for. Each sends a copy of the row.
    pub distinct_calls: usize,
    /// Whether a LIMIT has moved up to read it, which keeps it from being merged.
    pub is_followed_by_limit: bool,
    /// Whether only the write after it gets its rows. What follows the write stays in the stage before.
    pub is_aside: bool,
    /// The clause that it serves, such as `GROUP BY`.
    pub purpose: &'static str,
}

impl Node {
    pub fn new(op: Op, inputs: Vec<Node>) -> Self {
        Self { id: 0, op, inputs, stats: None }
    }

    /// This node with `op` after it.
    pub fn then(self, op: Op) -> Self {
        Self::new(op, vec![self])
    }

    pub fn filtered(self, terms: Vec<Expr>) -> Self {
        if terms.is_empty() { self } else { self.then(Op::Filter(Expr::joined("and", terms))) }
    }

    pub fn select(self, items: Vec<(Column, Expr)>) -> Self {
        self.then(Op::Select(Select { items, ..Select::default() }))
    }

    pub fn join(self, kind: JoinKind, right: Node, terms: Vec<Expr>) -> Self {
        Self::new(Op::Join(Join::new(kind, terms)), vec![self, right])
    }

    pub fn grouped(self, keys: &[Column], calls: Vec<(Column, AggregateCall)>) -> Self {
        self.then(Op::Aggregate(Aggregate { keys: unchanged(keys), calls, sets: None }))
    }

    /// A SELECT of every column as it is.
    pub fn select_all(self, is_star: bool) -> Self {
        let items = unchanged(&self.outputs());
        self.then(Op::Select(Select { items, is_star, ..Select::default() }))
    }

    /// The input of an operator that has exactly one.
    pub fn input(&self) -> &Node {
        &self.inputs[0]
    }

    /// Takes this operator out of the tree.
    pub fn bypass(&mut self) {
        *self = self.inputs.swap_remove(0);
    }

    /// Replaces this node with what `change` makes of it.
    pub fn update(&mut self, change: impl FnOnce(Node) -> Node) {
        *self = change(std::mem::replace(self, Node::new(Op::Values(Vec::new()), Vec::new())));
    }

    /// Applies `change` to every node, inputs first.
    pub fn each_up(&mut self, change: &mut impl FnMut(&mut Node)) {
        self.inputs.iter_mut().for_each(|input| input.each_up(change));
        change(self);
    }

    /// This node and all that feed it.
    pub fn walk(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|node| pending.extend(node.inputs.iter().rev())))
    }

    pub fn scans(&self) -> impl Iterator<Item = (&Node, &Scan)> {
        self.walk().filter_map(|node| if let Op::Scan(scan) = &node.op { Some((node, scan)) } else { None })
    }

    /// The keys of the columns that this operator needs of its inputs.
    pub fn used(&self) -> impl Iterator<Item = ColumnKey> {
        let carried: Vec<&Column> = match &self.op {
            Op::Union(_, sides) => sides.iter().flatten().collect(),
            Op::Explode(explode) => explode.kept.iter().flatten().collect(),
            Op::Shuffle(shuffle) => shuffle.columns.iter().collect(),
            _ => Vec::new(),
        };
        self.op.expressions().into_iter().flat_map(Expr::columns).chain(carried).map(|column| column.key)
    }

    /// This node and those before it, as far as each has one input.
    pub fn chain(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(self), |node| if let [only] = node.inputs.as_slice() { Some(only) } else { None })
    }

    /// This operator and those before it, back to a shuffle or a join.
    pub fn same_task(&self) -> impl Iterator<Item = &Node> {
        self.chain().take_while(|it| !matches!(it.op, Op::Shuffle(_)))
    }

    pub fn outputs(&self) -> Vec<Column> {
        let mut columns = Vec::new();
        self.add_outputs(&mut columns);
        columns
    }

    fn add_outputs(&self, columns: &mut Vec<Column>) {
        self.inputs.iter().take(self.op.passed_inputs()).for_each(|input| input.add_outputs(columns));
        self.op.add_own_outputs(columns);
    }
}

fn defined<T>(items: &[(Column, T)]) -> impl Iterator<Item = Column> {
    items.iter().map(|(column, _)| column.clone())
}

/// Items that pass columns on under their own keys.
pub fn unchanged(columns: &[Column]) -> Vec<(Column, Expr)> {
    columns.iter().map(|column| (column.clone(), column.into())).collect()
}

/// Lists an operator's expressions, shared or mutable according to the tokens given.
macro_rules! expressions {
    ($op:expr, $iter:ident $(, $mutable:tt)?) => {
        match $op {
            Op::Scan(_) | Op::Values(_) | Op::Union(..) | Op::Limit(_) | Op::Shared | Op::Inserts => Vec::new(),
            Op::Filter(condition) | Op::Join(Join { condition, .. }) => vec![condition],
            Op::Select(select) => select.items.$iter().map(|(_, expr)| expr).collect(),
            Op::Explode(Explode { args: exprs, .. }) | Op::Write(Write { values: exprs, .. }) | Op::Joined(Joined { terms: exprs, .. }) | Op::TopN(exprs) => exprs.$iter().collect(),
            Op::Window(Window { partition_by, order_by, calls }) => {
                let args = calls.$iter().flat_map(|(_, call)| & $($mutable)? call.args);
                partition_by.$iter().chain(order_by.$iter().map(|(expr, _)| expr)).chain(args).collect()
            }
            Op::Aggregate(Aggregate { keys, calls, .. }) | Op::GroupBy(Aggregate { keys, calls, .. }, _) => {
                keys.$iter().map(|(_, expr)| expr).chain(calls.$iter().flat_map(|(_, call)| & $($mutable)? call.args)).collect()
            }
            Op::Sort(Sort { keys, distribute_by: more, .. }) | Op::Shuffle(Shuffle { keys, partition_by: more, .. }) => {
                keys.$iter().chain(more).collect()
            }
        }
    };
}

impl Op {
    /// How many of its first inputs have their columns passed on as they are. Its own columns follow those.
    pub fn passed_inputs(&self) -> usize {
        match self {
            Op::Join(join) if !join.kind.is_test() => 2,
            Op::Inserts => usize::MAX,
            Op::Join(_) | Op::Filter(_) | Op::Limit(_) | Op::Sort(_) | Op::TopN(_) | Op::Write(_) | Op::Shared => 1,
            Op::Window(_) => 1,
            Op::Scan(_) | Op::Shuffle(_) | Op::Values(_) | Op::Union(..) | Op::Joined(_) | Op::Select(_) => 0,
            Op::Explode(_) | Op::Aggregate(_) | Op::GroupBy(..) => 0,
        }
    }

    pub fn add_own_outputs(&self, all: &mut Vec<Column>) {
        match self {
            Op::Scan(Scan { columns, .. }) | Op::Shuffle(Shuffle { columns, .. }) => all.extend_from_slice(columns),
            Op::Values(columns) | Op::Union(columns, _) | Op::Joined(Joined { columns, .. }) => {
                all.extend_from_slice(columns)
            }
            Op::Select(select) => all.extend(defined(&select.items)),
            Op::Explode(explode) => all.extend(explode.kept.iter().flatten().chain(&explode.outputs).cloned()),
            Op::Aggregate(it) | Op::GroupBy(it, _) => {
                all.extend(defined(&it.keys).chain(it.sets.iter().map(|(id, _)| id.clone())).chain(defined(&it.calls)))
            }
            Op::Window(window) => all.extend(defined(&window.calls)),
            Op::Join(_)
            | Op::Inserts
            | Op::Filter(_)
            | Op::Limit(_)
            | Op::Sort(_)
            | Op::TopN(_)
            | Op::Write(_)
            | Op::Shared => {}
        }
    }

    /// What the operator computes from its inputs' columns.
    pub fn expressions(&self) -> Vec<&Expr> {
        expressions!(self, iter)
    }

    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        expressions!(self, iter_mut, mut)
    }
}
