//! Gives each operator its rows, its cost and its unique columns.

use std::cell::RefCell;
use std::rc::Rc;

use super::rel::{Model, Rel};
use super::unique::{lacks_stats, unique_columns};
use crate::base::hashed::Set;
use crate::catalog::Selection;
use crate::estimate::{ColumnKey, Stats, weighed_scan};
use crate::plan::logical::{Node, Op};

impl Model<'_> {
    pub(super) fn of_tree(&self, root: &Node, selections: &[Selection]) -> Rc<Rel> {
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

    pub(super) fn rel(&self, op: Op, inputs: Vec<Rc<Rel>>) -> Rc<Rel> {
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
        rel.lacks_stats = lacks_stats(&rel);
        (rel.rows, rel.unique) = (self.rows(&rel).clamp(1.0, f64::MAX), unique_columns(&rel, self.tuning.release));
        Rc::new(rel)
    }
}
