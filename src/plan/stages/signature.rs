//! A number for each operator that is the same for two that give the same rows, whatever their columns' keys.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::labels::operator_name;
use crate::catalog::Selection;
use crate::estimate::ColumnKey;
use crate::plan::aggregates::AggregateCall;
use crate::plan::expr::{Column, Expr};
use crate::plan::node::{Aggregate, Node, Op, Window};

#[derive(Default)]
pub struct Signatures {
    by_id: HashMap<usize, u64>,
    values: HashMap<ColumnKey, u64>,
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Signatures {
    /// `by_columns` says whether scans differ by the columns that they read.
    pub fn new(root: &Node, selections: &[Selection], by_columns: bool) -> Self {
        let mut signatures = Self::default();
        signatures.add(root, selections, by_columns);
        signatures
    }

    pub fn of(&self, node: &Node) -> u64 {
        self.by_id[&node.id]
    }

    fn add(&mut self, node: &Node, selections: &[Selection], by_columns: bool) -> u64 {
        let inputs: Vec<u64> = node.inputs.iter().map(|input| self.add(input, selections, by_columns)).collect();
        let mut own: Vec<u64> = node.op.expressions().into_iter().map(|expr| self.value(expr)).collect();
        let call = |this: &Self, (column, call): &(Column, AggregateCall)| {
            (column.key, hash((call.name, call.args.iter().map(|it| this.value(it)).collect::<Vec<_>>())))
        };
        let defined: Vec<(ColumnKey, u64)> = match &node.op {
            Op::Scan(scan) => {
                own.push(hash((
                    &scan.table.name,
                    selections[scan.read].parts.iter().map(|part| &part.name).collect::<Vec<_>>(),
                )));
                scan.columns.iter().map(|column| (column.key, hash((&scan.table.name, &column.name)))).collect()
            }
            Op::Select(select) => select.items.iter().map(|(column, expr)| (column.key, self.value(expr))).collect(),
            Op::GroupBy(Aggregate { keys, calls, .. }, _) => keys
                .iter()
                .map(|(column, expr)| (column.key, self.value(expr)))
                .chain(calls.iter().map(|it| call(self, it)))
                .collect(),
            Op::Window(Window { calls, .. }) => calls.iter().map(|it| call(self, it)).collect(),
            Op::Union(outputs, sides) => {
                outputs.iter().zip(&sides[0]).map(|(output, first)| (output.key, self.value(&first.into()))).collect()
            }
            Op::Limit(limit) => vec![(0, limit.rows as u64)],
            Op::Joined(joined) => vec![(0, hash(joined.kinds.iter().map(|&kind| kind as u8).collect::<Vec<_>>()))],
            _ => Vec::new(),
        };
        if by_columns || !matches!(node.op, Op::Scan(_)) {
            own.extend(defined.iter().map(|(_, value)| value));
        }
        self.values.extend(defined);
        if let Op::Shuffle(_) | Op::Joined(_) = node.op {
            own.extend(node.outputs().iter().map(|column| self.value(&column.into())));
        }
        let signature = if matches!(&node.op, Op::Select(it) if it.is_dropped) {
            inputs[0]
        } else {
            hash((operator_name(&node.op), own, inputs))
        };
        self.by_id.insert(node.id, signature);
        signature
    }

    fn value(&self, expr: &Expr) -> u64 {
        match expr {
            Expr::Column(column) => self.values.get(&column.key).copied().unwrap_or(0),
            Expr::Constant(value, _) => hash(value.as_text()),
            Expr::Call("and", terms, _) => terms.iter().map(|term| self.value(term)).fold(0, u64::wrapping_add),
            Expr::Call(name, args, _) => hash((name, args.iter().map(|arg| self.value(arg)).collect::<Vec<_>>())),
        }
    }
}
