//! Drops the columns that nothing uses.

use std::collections::HashSet;

use crate::estimate::ColumnKey;
use crate::plan::expr::{Column, Expr};
use crate::plan::node::{Aggregate, Node, Op, unchanged};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Calcite's trimming, which also drops unused aggregates and windows.
    Logical,
    /// Hive's own `ColumnPruner`, which works on the operators that will run.
    Physical { remembers_pruned: bool },
}

type Needed = HashSet<ColumnKey>;

pub fn prune(root: &mut Node, mode: Mode) {
    let shown = root.outputs().iter().map(|column| column.key).collect();
    let mut shared = Needed::new();
    keep(root, shown, mode, &mut shared);
    if matches!(root.op, Op::Inserts) {
        root.each_up(&mut |node| {
            if matches!(node.op, Op::Shared) {
                keep(&mut node.inputs[0], shared.clone(), mode, &mut Needed::new());
            }
        });
    }
}

/// `shared` gathers what the inserts of a multi-insert need of their input, which is left for later.
fn keep(node: &mut Node, mut needed: Needed, mode: Mode, shared: &mut Needed) {
    let is_needed = |column: &Column| needed.contains(&column.key);
    let mut passes_input = false;
    match &mut node.op {
        Op::Scan(scan) if mode != Mode::Logical => scan.columns.retain(is_needed),
        Op::Select(select) => {
            let unused = select.items.extract_if(.., |(column, _)| !is_needed(column)).collect::<Vec<_>>();
            if mode == (Mode::Physical { remembers_pruned: true }) {
                select.pruned.extend(unused);
            }
        }
        Op::Aggregate(aggregate) => aggregate.calls.retain(|(column, _)| is_needed(column)),
        Op::Window(window) => {
            window.calls.retain(|(column, _)| mode != Mode::Logical || is_needed(column));
            if window.calls.is_empty() {
                node.bypass();
                return keep(node, needed, mode, shared);
            }
            passes_input = true;
        }
        Op::Shuffle(shuffle) => {
            let keys = &shuffle.keys;
            shuffle.columns.retain(|column| is_needed(column) || keys.iter().any(|key| key.column() == Some(column)));
        }
        Op::Explode(explode) => {
            // Calcite leaves the columns under a lateral view for Hive's own pruner.
            for kept in explode.kept.iter_mut().filter(|_| mode != Mode::Logical) {
                let unused: Vec<Column> = kept.extract_if(.., |column| !is_needed(column)).collect();
                explode.pruned.extend(unused.into_iter().filter(|_| mode == Mode::Physical { remembers_pruned: true }));
            }
        }
        Op::Union(outputs, sides) => {
            for side in sides.iter_mut() {
                let mut wanted = outputs.iter().map(is_needed);
                side.retain(|_| wanted.next() == Some(true));
            }
            outputs.retain(is_needed);
        }
        Op::Joined(joined) => {
            let (terms, is_outer) = (&joined.terms, joined.is_outer());
            // A term on both sides is tested on the joined row. One on a single side of an outer join is not.
            let is_residual =
                |term: &&Expr| !is_outer || node.inputs.iter().all(|input| !term.uses_only(&input.outputs()));
            joined.columns.retain(|column| {
                is_needed(column) || terms.iter().filter(is_residual).any(|term| term.columns().any(|it| it == column))
            });
            needed.extend(joined.columns.iter().map(|column| column.key));
            passes_input = true;
        }
        Op::Shared => return shared.extend(needed),
        Op::Filter(_) | Op::Limit(_) | Op::Sort(_) | Op::TopN(_) | Op::Join(_) | Op::Inserts => passes_input = true,
        Op::Scan(_) | Op::Values(_) | Op::GroupBy(..) | Op::Write(_) => {}
    }
    if !passes_input {
        needed.clear();
    }
    needed.extend(node.used());
    // A grouping cannot drop a column, so a SELECT after it does.
    if let (Op::Filter(_) | Op::Limit(_), [input @ Node { op: Op::GroupBy(..), .. }]) =
        (&node.op, node.inputs.as_mut_slice())
    {
        let is_id = |column: &Column| matches!(&input.op, Op::GroupBy(Aggregate { sets: Some((id, _)), .. }, _) if id == column);
        let (used, unused): (Vec<_>, Vec<_>) =
            input.outputs().into_iter().partition(|column| needed.contains(&column.key));
        if !unused.iter().all(is_id) {
            input.update(|input| input.select(unchanged(&used)));
        }
    }
    if let Some((last, others)) = node.inputs.split_last_mut() {
        others.iter_mut().for_each(|input| keep(input, needed.clone(), mode, shared));
        keep(last, needed, mode, shared);
    }
}
