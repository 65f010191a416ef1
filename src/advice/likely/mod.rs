//! Our own estimate of the bytes in each shuffle, which Tez counts as `OUTPUT_BYTES`.
//!
//! It is records times (key + value + 1), followed through the plan with a range. `docs/advice.md` explains it.

mod computed;
mod grouping;
mod guess;
mod selectivity;
mod shape;
mod table;

use serde::Serialize;

use crate::catalog::Selection;
use crate::estimate::ColumnKey;
use crate::plan::Plan;
use crate::plan::expr::{Column, Expr};
use crate::plan::node::{Node, Op, Shuffle};
use crate::settings::Tuning;
use computed::{of_aggregate, of_expression};
use guess::Guess;
use shape::{Shape, UNKNOWN_ENTRIES};

/// What the formula itself may be off by.
const FORMULA_SPREAD: f64 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Range {
    pub low: i64,
    pub mid: i64,
    pub high: i64,
}

/// The weakest evidence that an estimate rests on. Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    ColumnStats,
    RowCounts,
    ForeignRowCounts,
    Siblings,
    FileSize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Likely {
    pub bytes: Range,
    pub evidence: Evidence,
    /// How many values the key that picks the reducer has, if statistics say.
    pub keys: Option<i64>,
    /// The share of rows in which that key is NULL.
    pub null_share: f64,
}

/// The rows between two operators.
#[derive(Clone, Debug)]
struct Flow {
    rows: Guess,
    columns: Vec<(ColumnKey, Shape)>,
    tasks: Guess,
    /// Between the phases of a grouping, the rows that it will end with.
    groups: Option<Guess>,
    evidence: Evidence,
}

impl Flow {
    fn shape(&self, column: &Column) -> Option<&Shape> {
        self.columns.iter().find(|(key, _)| *key == column.key).map(|(_, shape)| shape)
    }

    fn shape_mut(&mut self, column: &Column) -> Option<&mut Shape> {
        self.columns.iter_mut().find(|(key, _)| *key == column.key).map(|(_, shape)| shape)
    }
}

/// An entry for each stage. None for a map stage, and where nothing is known.
pub fn of_plan(plan: &Plan, selections: &[Selection], tuning: &Tuning) -> Vec<Option<Likely>> {
    let mut shuffles = Vec::new();
    follow(&plan.root, selections, tuning, &mut shuffles);
    let mut shuffles = shuffles.into_iter();
    plan.stages.iter().map(|stage| stage.reduce().and_then(|_| shuffles.next()?)).collect()
}

/// Adds to `shuffles` in the order that stages are cut.
fn follow(node: &Node, selections: &[Selection], tuning: &Tuning, shuffles: &mut Vec<Option<Likely>>) -> Option<Flow> {
    let mut inputs: Vec<Option<Flow>> =
        node.inputs.iter().map(|input| follow(input, selections, tuning, shuffles)).collect();
    let input = inputs.pop().flatten();
    match &node.op {
        Op::Scan(scan) => return table::scan(scan, &selections[scan.read]),
        Op::Values(_) => {
            let one = Guess::exactly(1.0);
            return Some(Flow {
                rows: one,
                columns: Vec::new(),
                tasks: one,
                groups: None,
                evidence: Evidence::RowCounts,
            });
        }
        Op::Shuffle(shuffle) => shuffles.push(input.as_ref().map(|flow| measure(shuffle, flow))),
        Op::Join(_) | Op::Union(..) | Op::Unknown { .. } => {
            shuffles.push(None);
            return None;
        }
        _ => {}
    }
    let mut flow = input?;
    match &node.op {
        Op::Filter(condition) => selectivity::apply(condition, &mut flow),
        Op::Select(select) => {
            flow.columns = select.items.iter().map(|(column, expr)| (column.key, of_expression(expr, &flow))).collect()
        }
        Op::GroupBy(aggregate, phase) => flow = grouping::group(aggregate, *phase, &flow, tuning),
        Op::Limit(limit) => flow.rows = flow.rows.zip(flow.tasks, |rows, tasks| rows.min(limit.rows as f64 * tasks)),
        Op::Explode(_) => flow.rows = flow.rows * UNKNOWN_ENTRIES,
        Op::Window(window) => {
            let results = window
                .calls
                .iter()
                .map(|(column, call)| (column.key, of_aggregate(call, &column.ty, Guess::within(100.0, 10.0), &flow)));
            let results: Vec<_> = results.collect();
            flow.columns.extend(results);
        }
        Op::Shuffle(shuffle) => {
            let by_size = shuffles.last()?.as_ref()?.bytes.mid as f64 / super::DEFAULT_TARGET as f64;
            flow.tasks = shuffle
                .count
                .map_or(Guess::within(by_size, 3.0).map(|it| it.max(1.0)), |count| Guess::exactly(count.into()));
        }
        _ => {}
    }
    Some(flow)
}

fn measure(shuffle: &Shuffle, flow: &Flow) -> Likely {
    let shapes = |exprs: &[Expr]| exprs.iter().map(|expr| of_expression(expr, flow)).collect::<Vec<_>>();
    let mut keys: Vec<Guess> = shapes(&shuffle.keys).iter().map(Shape::as_key).collect();
    let copies = shuffle.distinct_calls.max(1) as f64;
    if shuffle.distinct_calls > 0 {
        // Each copy of the row carries the arguments of one DISTINCT call, after a byte that says which.
        let arguments = keys.split_off(shuffle.partition_by.len().min(keys.len()));
        keys.push(arguments.into_iter().sum::<Guess>().map(|bytes| bytes / copies + 2.0));
    }
    let values: Vec<Expr> =
        shuffle.columns.iter().map(Expr::from).filter(|column| !shuffle.keys.contains(column)).collect();
    let overhead = Guess::exactly(values.len().div_ceil(8) as f64 + 1.0);
    let record = keys.into_iter().chain(shapes(&values).iter().map(Shape::as_value)).sum::<Guess>() + overhead;
    // Rows that come from a file size already carry the doubt about their width.
    let record = if flow.evidence == Evidence::FileSize { Guess::within(record.mid, 1.4) } else { record };
    let bytes = (flow.rows * record * Guess::within(copies, FORMULA_SPREAD)).map(f64::round);

    let spread_by = shapes(&shuffle.partition_by);
    let combinations =
        spread_by.iter().try_fold(1.0, |all, shape| Some(all * (shape.distinct?.mid + f64::from(shape.present < 1.0))));
    Likely {
        bytes: Range { low: bytes.low as i64, mid: bytes.mid as i64, high: bytes.high as i64 },
        evidence: flow.evidence,
        keys: combinations.filter(|_| !spread_by.is_empty()).map(|count| count.ceil() as i64),
        null_share: if spread_by.is_empty() {
            0.0
        } else {
            spread_by.iter().map(|shape| 1.0 - shape.present).product()
        },
    }
}
