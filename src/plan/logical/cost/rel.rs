//! A tree of operators with Calcite's estimates, and the state of working those out.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::estimate::{ColumnKey, Stats};
use crate::plan::expr::{Column, Expr};
use crate::plan::logical::{Join, Node, Op};
use crate::settings::Tuning;

/// An operator with Calcite's estimates. The orders that are tried share their parts.
pub struct Rel {
    pub op: Op,
    pub inputs: Vec<Rc<Rel>>,
    pub columns: Vec<ColumnKey>,
    pub rows: f64,
    /// The rows that go into the joins along the costliest path.
    pub cost: f64,
    /// The columns that are each taken for a primary key.
    pub unique: Vec<ColumnKey>,
    /// Whether the search for those meets a column without statistics.
    pub lacks_stats: bool,
    pub scanned: Option<Stats>,
    /// For a join, the distinct counts that are known so far: of one column each, or of none.
    pub counts: RefCell<Vec<(Option<ColumnKey>, f64)>>,
}

pub struct Model<'a> {
    pub tuning: &'a Tuning,
    /// Set when a column without statistics is asked about, which makes Hive keep the order that was written.
    pub is_blind: Cell<bool>,
}

impl Rel {
    /// The same join in another form, with the same estimates.
    pub fn joined_as(&self, join: Join, inputs: Vec<Rc<Rel>>, columns: Vec<ColumnKey>) -> Rc<Rel> {
        let (op, unique, counts) = (Op::Join(join), self.unique.clone(), RefCell::default());
        Rc::new(Rel { op, inputs, columns, unique, scanned: None, counts, ..*self })
    }

    /// `change` gets the condition of each filter, with the filter's input.
    pub fn to_node(&self, change: &dyn Fn(&mut Expr, &Rel)) -> Node {
        let mut op = self.op.clone();
        if let Op::Filter(condition) = &mut op {
            change(condition, &self.inputs[0]);
        }
        Node::new(op, self.inputs.iter().map(|input| input.to_node(change)).collect())
    }

    pub fn outputs(&self) -> Vec<Column> {
        let mut columns = Vec::with_capacity(self.columns.len());
        self.add_outputs(&mut columns);
        columns
    }

    fn add_outputs(&self, columns: &mut Vec<Column>) {
        self.inputs.iter().take(self.op.passed_inputs()).for_each(|input| input.add_outputs(columns));
        self.op.add_own_outputs(columns);
    }

    /// The scan that this only filters and projects.
    pub fn only_scan(&self) -> Option<&Rel> {
        match self.op {
            Op::Scan(_) => Some(self),
            Op::Filter(_) | Op::Select(_) => self.inputs[0].only_scan(),
            _ => None,
        }
    }
}
