//! The steps in which Calcite goes by statistics: the order of joins, and the order of a filter's terms.
//!
//! Its estimates are its own. They choose a plan, and the sizes of that plan are then worked out afresh.

mod distinct;
mod foreign_keys;
mod late_columns;
mod order;
mod predicates;
mod rows;
mod selectivity;
mod self_joins;
mod tez;

pub use late_columns::fetch_columns_late;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Join, Node, Op, Tree};
use crate::base::hashed::Set;
use crate::catalog::Selection;
use crate::estimate::{ColumnKey, Stats, weighed_scan};
use crate::plan::expr::{Column, Expr, Function};
use crate::plan::pass::Given;
use crate::settings::Tuning;

/// An operator with Calcite's estimates. The orders that are tried share their parts.
struct Rel {
    op: Op,
    inputs: Vec<Rc<Rel>>,
    columns: Vec<ColumnKey>,
    rows: f64,
    /// The rows that go into the joins along the costliest path.
    cost: f64,
    /// The columns that are each taken for a primary key.
    unique: Vec<ColumnKey>,
    /// Whether the search for those meets a column without statistics.
    lacks_stats: bool,
    scanned: Option<Stats>,
    /// For a join, the distinct counts that are known so far: of one column each, or of none.
    counts: RefCell<Vec<(Option<ColumnKey>, f64)>>,
}

struct Model<'a> {
    tuning: &'a Tuning,
    /// Set when a column without statistics is asked about, which makes Hive keep the order that was written.
    is_blind: Cell<bool>,
}

pub fn order_joins(tree: &mut Tree, given: Given) {
    let model = Model { tuning: given.tuning, is_blind: Cell::new(false) };
    let ordered = order::all(&model.of_tree(&tree.root, given.selections), &model, true);
    tree.keeps_written_order |= model.is_blind.get();
    if !model.is_blind.get() {
        tree.root = ordered.to_node(&|_, _| ());
    }
}

pub fn sort_predicates(tree: &mut Tree, given: Given) {
    if tree
        .root
        .walk()
        .any(|it| matches!(&it.op, Op::Filter(it) if [Function::And, Function::Or].contains(&it.call().0)))
    {
        let model = Model { tuning: given.tuning, is_blind: Cell::new(false) };
        tree.root =
            model.of_tree(&tree.root, given.selections).to_node(&|condition, input| model.sort_terms(condition, input));
    }
}

impl Model<'_> {
    fn of_tree(&self, root: &Node, selections: &[Selection]) -> Rc<Rel> {
        self.of_node(root, &root.walk().flat_map(Node::used).collect(), selections)
    }

    /// Only the columns that are `used` get statistics.
    fn of_node(&self, node: &Node, used: &Set<ColumnKey>, selections: &[Selection]) -> Rc<Rel> {
        let scanned = if let Op::Scan(scan) = &node.op {
            Some(scan.request(selections, |column| used.contains(&column.key), |it| weighed_scan(it, self.tuning)))
        } else {
            None
        };
        let inputs = node.inputs.iter().map(|input| self.of_node(input, used, selections)).collect();
        self.estimated(node.op.clone(), inputs, scanned)
    }

    fn rel(&self, op: Op, inputs: Vec<Rc<Rel>>) -> Rc<Rel> {
        self.estimated(op, inputs, None)
    }

    fn estimated(&self, op: Op, inputs: Vec<Rc<Rel>>, scanned: Option<Stats>) -> Rc<Rel> {
        let (passed, mut own) = (inputs.iter().take(op.passed_inputs()), Vec::new());
        op.add_own_outputs(&mut own);
        let mut columns = Vec::with_capacity(passed.clone().map(|it| it.columns.len()).sum::<usize>() + own.len());
        passed.for_each(|it| columns.extend_from_slice(&it.columns));
        columns.extend(own.iter().map(|column| column.key));
        let costs = inputs.iter().map(|input| input.cost);
        let cost = match &op {
            Op::Join(join) if !join.kind.is_test() => inputs[0].rows + inputs[1].rows + costs.fold(0.0, f64::max),
            _ => costs.sum(),
        };
        let mut rel = Rel {
            op,
            inputs,
            columns,
            rows: 0.0,
            cost,
            unique: Vec::new(),
            lacks_stats: false,
            scanned,
            counts: RefCell::default(),
        };
        rel.lacks_stats = rows::lacks_stats(&rel);
        (rel.rows, rel.unique) =
            (self.rows(&rel).clamp(1.0, f64::MAX), rows::unique_columns(&rel, self.tuning.release));
        Rc::new(rel)
    }
}

impl Rel {
    /// The same join in another form, with the same estimates.
    fn joined_as(&self, join: Join, inputs: Vec<Rc<Rel>>, columns: Vec<ColumnKey>) -> Rc<Rel> {
        let (op, unique, counts) = (Op::Join(join), self.unique.clone(), RefCell::default());
        Rc::new(Rel { op, inputs, columns, unique, scanned: None, counts, ..*self })
    }

    /// `change` gets the condition of each filter, with the filter's input.
    fn to_node(&self, change: &dyn Fn(&mut Expr, &Rel)) -> Node {
        let mut op = self.op.clone();
        if let Op::Filter(condition) = &mut op {
            change(condition, &self.inputs[0]);
        }
        Node::new(op, self.inputs.iter().map(|input| input.to_node(change)).collect())
    }

    fn outputs(&self) -> Vec<Column> {
        let mut columns = Vec::with_capacity(self.columns.len());
        self.add_outputs(&mut columns);
        columns
    }

    fn add_outputs(&self, columns: &mut Vec<Column>) {
        self.inputs.iter().take(self.op.passed_inputs()).for_each(|input| input.add_outputs(columns));
        self.op.add_own_outputs(columns);
    }

    /// The scan that this only filters and projects.
    fn only_scan(&self) -> Option<&Rel> {
        match self.op {
            Op::Scan(_) => Some(self),
            Op::Filter(_) | Op::Select(_) => self.inputs[0].only_scan(),
            _ => None,
        }
    }
}
