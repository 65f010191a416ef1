//! The tree as text, with each input indented below its reader.

use std::fmt::{self, Display, Formatter};

use super::{Op, Tree};
use crate::plan::expr::display::{Items, List};

/// A chain of joins would otherwise run off the page.
const DEEPEST_INDENT: usize = 40;

impl Display for Tree {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut pending = vec![(&self.root, 0)];
        while let Some((node, depth)) = pending.pop() {
            writeln!(f, "{:indent$}{}", "", node.op, indent = 2 * depth.min(DEEPEST_INDENT))?;
            pending.extend(node.inputs.iter().rev().map(|input| (input, depth + 1)));
        }
        Ok(())
    }
}

impl Display for Op {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Op::Scan(scan) => write!(f, "Scan {scan}"),
            Op::Values(columns) => write!(f, "Values {}", List(columns)),
            Op::Filter(condition) => write!(f, "Filter {condition}"),
            Op::Select(select) => write!(f, "Project {}", Items(&select.items)),
            Op::Explode(explode) => write!(f, "TableFunction {explode}"),
            Op::Union(union) => write!(f, "Union {}", List(&union.outputs)),
            Op::Window(window) => write!(f, "Window {window}"),
            Op::Limit(limit) => write!(f, "Limit {}", limit.rows),
            Op::Join(join) => write!(f, "{:?}Join {}", join.kind, join.condition),
            Op::Aggregate(aggregate) => write!(f, "Aggregate {aggregate}"),
            Op::Sort(sort) if sort.is_total => write!(f, "Sort {}", List(&sort.keys)),
            Op::Sort(sort) => {
                write!(f, "Exchange sort by [{}] spread by [{}]", List(&sort.keys), List(&sort.distribute_by))
            }
            Op::Write(write) => write!(f, "Write {write}"),
            Op::Materialized(_) => write!(f, "Materialized"),
            Op::MultiInsert => write!(f, "MultiInsert"),
            Op::From(_) => write!(f, "From"),
        }
    }
}
