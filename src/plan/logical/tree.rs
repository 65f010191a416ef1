//! The relational operators that a statement is bound to, and that Calcite rewrites.

use super::join::Join;
use crate::estimate::ColumnKey;
use crate::hql::ast::JoinKind;
use crate::plan::descriptors::{Aggregate, Explode, Limit, Scan, Select, Union, Window, Write, defined, unchanged};
use crate::plan::expr::{AggregateCall, Column, Columns, Expr, Function};
use crate::plan::optimizer::Route;

#[derive(Clone, Debug)]
pub struct Tree {
    pub root: Node,
    pub columns: Columns,
    /// Why every stage may differ from Hive's.
    pub doubts: Vec<String>,
    /// The comparisons whose constant is not written as a literal, as in `year = 1999 - 1`.
    pub computed_tests: Vec<Expr>,
    /// Whether Calcite has given up putting the joins in order, for want of statistics.
    pub keeps_written_order: bool,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub op: Op,
    pub inputs: Vec<Node>,
}

#[derive(Clone, Debug)]
pub enum Op {
    Scan(Scan),
    /// Constant rows, and the single row of a SELECT without FROM.
    Values(Vec<Column>),
    Filter(Expr),
    Select(Select),
    Explode(Explode),
    Union(Union),
    Window(Window),
    Limit(Limit),
    Join(Join),
    Aggregate(Aggregate),
    Sort(Sort),
    Write(Write),
    /// Its first input is the FROM clause, and the others are the inserts.
    MultiInsert,
    /// In one of those inserts, the rows of that FROM clause.
    From(Vec<Column>),
    /// Its first input writes a CTE to a table, and its second is all that runs after that. Only the root is one, and
    /// the second input of another.
    Materialized(Route),
}

#[derive(Clone, Debug)]
pub struct Sort {
    pub keys: Vec<Expr>,
    /// Those that are sorted downwards.
    pub descending: Vec<Expr>,
    pub distribute_by: Vec<Expr>,
    /// ORDER BY, as opposed to SORT BY.
    pub is_total: bool,
    /// As opposed to CLUSTER BY, which sorts alike.
    pub is_sort_by: bool,
    /// In a subquery with no LIMIT, where the order promises nothing. That is never so of CLUSTER BY.
    pub is_in_subquery: bool,
}

impl Node {
    pub fn new(op: Op, inputs: Vec<Node>) -> Self {
        Self { op, inputs }
    }

    /// This node with `op` after it.
    pub fn then(self, op: Op) -> Self {
        Self::new(op, vec![self])
    }

    pub fn filtered(self, terms: Vec<Expr>) -> Self {
        if terms.is_empty() { self } else { self.then(Op::Filter(Expr::joined(Function::And, terms))) }
    }

    pub fn select(self, items: Vec<(Column, Expr)>) -> Self {
        self.then(Op::Select(Select::of(items)))
    }

    pub fn join(self, kind: JoinKind, right: Node, terms: Vec<Expr>) -> Self {
        Self::new(Op::Join(Join::new(kind, terms)), vec![self, right])
    }

    pub fn grouped(self, keys: &[Column], calls: Vec<(Column, AggregateCall)>) -> Self {
        self.then(Op::Aggregate(Aggregate { keys: unchanged(keys), calls, sets: None }))
    }

    /// A SELECT of every column as it is.
    pub fn select_all(self) -> Self {
        let items = unchanged(&self.outputs());
        self.select(items)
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

    pub fn has_joins(&self) -> bool {
        self.walk().any(|node| matches!(node.op, Op::Join(_)))
    }

    /// The statement without the CTEs that it materializes.
    pub fn main_query(&self) -> &Node {
        if let Op::Materialized(_) = self.op { self.inputs[1].main_query() } else { self }
    }

    pub fn scans(&self) -> impl Iterator<Item = &Scan> {
        self.walk().filter_map(|node| if let Op::Scan(scan) = &node.op { Some(scan) } else { None })
    }

    /// The keys of the columns that this operator needs of its inputs.
    pub fn used(&self) -> impl Iterator<Item = ColumnKey> {
        let carried: Vec<&Column> = match &self.op {
            Op::Union(union) => union.sides.iter().flatten().collect(),
            Op::Explode(explode) => explode.kept.iter().flatten().collect(),
            _ => Vec::new(),
        };
        self.op.expressions().into_iter().flat_map(Expr::columns).chain(carried).map(|column| column.key)
    }

    /// This node and those before it, as far as each has one input.
    pub fn chain(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(self), |node| if let [only] = node.inputs.as_slice() { Some(only) } else { None })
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

    /// Whether it is a SELECT that changes nothing.
    pub fn is_identity(&self) -> bool {
        matches!(&self.op, Op::Select(select) if select.is_identity(&self.input().outputs()))
    }
}

impl Op {
    /// By ORDER BY or SORT BY.
    pub fn sorts(&self) -> bool {
        matches!(self, Op::Sort(sort) if !sort.keys.is_empty() && (sort.is_total || sort.is_sort_by))
    }

    /// The outputs begin with those of this many inputs.
    pub fn passed_inputs(&self) -> usize {
        match self {
            Op::Join(join) if !join.kind.is_test() => 2,
            Op::Join(_) | Op::Filter(_) | Op::Limit(_) | Op::Sort(_) | Op::Write(_) | Op::Window(_) => 1,
            _ => 0,
        }
    }

    /// And go on with these.
    pub fn add_own_outputs(&self, columns: &mut Vec<Column>) {
        match self {
            Op::Scan(Scan { columns: own, .. }) | Op::Values(own) | Op::From(own) => columns.extend_from_slice(own),
            Op::Union(union) => columns.extend_from_slice(&union.outputs),
            Op::Select(select) => columns.extend(defined(&select.items).cloned()),
            Op::Explode(explode) => columns.extend(explode.columns().cloned()),
            Op::Aggregate(aggregate) => columns.extend(aggregate.columns().cloned()),
            Op::Window(window) => columns.extend(defined(&window.calls).cloned()),
            Op::Join(_)
            | Op::Filter(_)
            | Op::Limit(_)
            | Op::Sort(_)
            | Op::Write(_)
            | Op::MultiInsert
            | Op::Materialized(_) => {}
        }
    }

    /// The items of a SELECT, or the keys of a grouping.
    fn definitions(&self) -> &[(Column, Expr)] {
        match self {
            Op::Select(select) => &select.items,
            Op::Aggregate(aggregate) => &aggregate.keys,
            _ => &[],
        }
    }

    /// What this operator computes a column from, if it is one of its `definitions`.
    pub fn definition_of(&self, column: &Column) -> Option<&Expr> {
        self.definitions().iter().find(|(defined, _)| defined == column).map(|(_, expr)| expr)
    }

    /// What the operator computes from its inputs' columns.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Op::Scan(_)
            | Op::Values(_)
            | Op::From(_)
            | Op::Union(_)
            | Op::Limit(_)
            | Op::MultiInsert
            | Op::Materialized(_) => Vec::new(),
            Op::Filter(condition) | Op::Join(Join { condition, .. }) => vec![condition],
            Op::Select(select) => select.items.iter().map(|(_, expr)| expr).collect(),
            Op::Explode(Explode { args: all, .. }) | Op::Write(Write { values: all, .. }) => all.iter().collect(),
            Op::Window(window) => window.expressions().collect(),
            Op::Aggregate(aggregate) => aggregate.expressions().collect(),
            Op::Sort(sort) => sort.keys.iter().chain(&sort.distribute_by).collect(),
        }
    }

    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Op::Scan(_)
            | Op::Values(_)
            | Op::From(_)
            | Op::Union(_)
            | Op::Limit(_)
            | Op::MultiInsert
            | Op::Materialized(_) => Vec::new(),
            Op::Filter(condition) | Op::Join(Join { condition, .. }) => vec![condition],
            Op::Select(select) => select.items.iter_mut().map(|(_, expr)| expr).collect(),
            Op::Explode(Explode { args: all, .. }) | Op::Write(Write { values: all, .. }) => all.iter_mut().collect(),
            Op::Window(window) => window.expressions_mut().collect(),
            Op::Aggregate(aggregate) => aggregate.expressions_mut().collect(),
            Op::Sort(sort) => sort.keys.iter_mut().chain(&mut sort.descending).chain(&mut sort.distribute_by).collect(),
        }
    }
}
