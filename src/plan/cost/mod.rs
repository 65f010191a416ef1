//! The steps in which Calcite goes by statistics: the order of joins, and the order of a filter's terms.
//!
//! Its estimates are its own. They choose a plan, and the sizes of that plan are then worked out afresh.

mod distinct;
mod order;
mod predicates;
mod rows;
mod selectivity;

use std::cell::Cell;
use std::rc::Rc;

use super::expr::Column;
use super::node::{Node, Op};
use super::rewrite::Optimizer;
use super::stats::scan_request;
use crate::catalog::Selection;
use crate::estimate::{ColumnKey, Stats, weighed_scan};
use crate::settings::Tuning;

/// An operator with Calcite's estimates. The orders that are tried share their parts.
struct Rel {
    op: Op,
    inputs: Vec<Rc<Rel>>,
    columns: Vec<Column>,
    rows: f64,
    /// The rows that go into the joins along the costliest path.
    cost: f64,
    /// The columns that are each taken for a primary key.
    unique: Vec<ColumnKey>,
    scanned: Option<Stats>,
}

struct Model<'a> {
    tuning: &'a Tuning,
    /// Set when a column without statistics is asked about, which makes Hive keep the order that was written.
    is_blind: Cell<bool>,
}

/// Gives a doubt if there are too many joins to put in order.
pub fn optimize(root: &mut Node, selections: &[Selection], optimizer: Optimizer) -> Option<String> {
    let Optimizer { tuning, is_cost_based, orders_joins } = optimizer;
    let sorts_terms = is_cost_based
        && tuning.sort_predicates
        && root.walk().any(|it| matches!(&it.op, Op::Filter(it) if ["and", "or"].contains(&it.call().0)));
    if !orders_joins && !sorts_terms {
        return None;
    }
    let model = Model { tuning, is_blind: Cell::new(false) };
    let mut rel = model.of_node(root, selections);
    let mut is_too_wide = false;
    if orders_joins {
        let ordered = order::all(&rel, &model, &mut is_too_wide);
        rel = if model.is_blind.get() { rel } else { ordered };
    }
    *root = model.to_node(&rel);
    is_too_wide.then(|| format!("a join of more than {} tables is taken in the order written", order::MOST_FACTORS))
}

impl Model<'_> {
    fn of_node(&self, node: &Node, selections: &[Selection]) -> Rc<Rel> {
        let scanned = if let Op::Scan(scan) = &node.op {
            Some(scan_request(scan, selections, |it| weighed_scan(it, self.tuning)))
        } else {
            None
        };
        let inputs = node.inputs.iter().map(|input| self.of_node(input, selections)).collect();
        self.estimated(node.op.clone(), inputs, scanned)
    }

    fn rel(&self, op: Op, inputs: Vec<Rc<Rel>>) -> Rc<Rel> {
        self.estimated(op, inputs, None)
    }

    fn estimated(&self, op: Op, inputs: Vec<Rc<Rel>>, scanned: Option<Stats>) -> Rc<Rel> {
        let passed: Vec<&[Column]> = inputs.iter().take(op.passed_inputs()).map(|it| it.columns.as_slice()).collect();
        let mut columns = passed.concat();
        op.add_own_outputs(&mut columns);
        let costs = inputs.iter().map(|input| input.cost);
        let cost = match &op {
            Op::Join(join) if !join.kind.is_test() => inputs[0].rows + inputs[1].rows + costs.fold(0.0, f64::max),
            _ => costs.sum(),
        };
        let mut rel = Rel { op, inputs, columns, rows: 0.0, cost, unique: Vec::new(), scanned };
        (rel.rows, rel.unique) = (self.rows(&rel).clamp(1.0, f64::MAX), rows::unique_columns(&rel));
        Rc::new(rel)
    }

    fn to_node(&self, rel: &Rel) -> Node {
        let mut op = rel.op.clone();
        if let (Op::Filter(condition), true) = (&mut op, self.tuning.sort_predicates) {
            self.sort_terms(condition, &rel.inputs[0]);
        }
        Node::new(op, rel.inputs.iter().map(|input| self.to_node(input)).collect())
    }
}

impl Rel {
    /// The scan that this only filters and projects.
    fn only_scan(&self) -> Option<&Rel> {
        match self.op {
            Op::Scan(_) => Some(self),
            Op::Filter(_) | Op::Select(_) => self.inputs[0].only_scan(),
            _ => None,
        }
    }
}
