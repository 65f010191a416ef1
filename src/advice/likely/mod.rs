//! Our own estimate of the bytes in each shuffle, which Tez counts as `OUTPUT_BYTES`.
//!
//! It is records times (key + value + 1), followed through the plan with a range. `docs/sizes.md` explains it.

mod computed;
mod exploding;
mod flow;
mod gathering;
mod grouping;
mod guess;
mod interval;
mod joining;
mod limiting;
mod pasted;
mod ranking;
mod selectivity;
mod shape;
mod table;
mod values;
mod written;

use std::collections::{BTreeMap, HashMap};

pub use pasted::of_sinks;
use serde::Serialize;
pub use written::{Written, contents_of};

use super::mappers::Mappers;
use crate::catalog::Selection;
use crate::plan::expr::Expr;
use crate::plan::join::JOIN;
use crate::plan::node::{Node, Op, Shuffle};
use crate::plan::{Plan, Reduce, left_by_pruning};
use crate::settings::Tuning;
use computed::of_expression;
use flow::{Flow, keys_of};
use gathering::Filled;
use guess::Guess;
use shape::Shape;

/// What the formula itself may be off by.
const FORMULA_SPREAD: f64 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Range {
    pub low: i64,
    pub mid: i64,
    pub high: i64,
}

impl Range {
    fn of(guess: Guess) -> Self {
        Self { low: guess.low.round() as i64, mid: guess.mid.round() as i64, high: guess.high.round() as i64 }
    }

    pub fn within(mid: f64, factor: f64) -> Self {
        Self::of(Guess::within(mid, factor))
    }
}

/// The weakest evidence that an estimate rests on. Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    Counters,
    Given,
    ShareOfCounters,
    Records,
    Tasks,
    ColumnStats,
    RowCounts,
    ForeignRowCounts,
    Siblings,
    FileSize,
    Explained,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Likely {
    pub bytes: Range,
    pub evidence: Evidence,
    /// How many values the key that picks the reducer has, if statistics say.
    pub keys: Option<i64>,
    /// The share of rows in which that key is NULL.
    pub null_share: f64,
    pub records: f64,
}

impl Likely {
    pub fn of_size(bytes: Range, evidence: Evidence) -> Self {
        Self { bytes, evidence, keys: None, null_share: 0.0, records: 0.0 }
    }

    /// The least that the fullest key is known to hold.
    pub fn largest_key_bytes(&self) -> i64 {
        (self.bytes.mid as f64 * self.keys.map_or(0.0, |keys| 1.0 / keys.max(1) as f64).max(self.null_share)) as i64
    }

    /// Two inputs of one stage.
    fn and(self, other: Self) -> Self {
        let (a, b) = (self.bytes, other.bytes);
        let bytes = Range {
            low: a.low.saturating_add(b.low),
            mid: a.mid.saturating_add(b.mid),
            high: a.high.saturating_add(b.high),
        };
        Self {
            bytes,
            evidence: self.evidence.max(other.evidence),
            keys: self.keys.zip(other.keys).map(|(a, b)| a.max(b)),
            null_share: (self.null_share * a.mid as f64 + other.null_share * b.mid as f64) / bytes.mid.max(1) as f64,
            records: self.records + other.records,
        }
    }
}

/// What each shuffle sends on, each join gives and each write leaves, by the operator's id.
#[derive(Clone, Debug, Default)]
pub struct Flows {
    sent: HashMap<usize, Likely>,
    pub joined_rows: HashMap<usize, Range>,
    pub written: BTreeMap<usize, Written>,
}

impl Flows {
    pub fn of(&self, operator: usize) -> Option<&Likely> {
        self.sent.get(&operator)
    }

    pub fn received_by(&self, reduce: &Reduce) -> Option<Likely> {
        reduce.shuffles.iter().map(|&id| self.of(id).cloned()).reduce(|a, b| Some(a?.and(b?)))?
    }
}

/// `mappers` has an entry for each selection.
pub fn of_plan(plan: &Plan, selections: &[Selection], mappers: &[Option<Mappers>], tuning: &Tuning) -> Flows {
    let mut follower = Follower { selections, mappers, tuning, needed: HashMap::new(), flows: Flows::default() };
    follower.follow(&plan.root);
    follower.flows
}

struct Follower<'a> {
    selections: &'a [Selection],
    mappers: &'a [Option<Mappers>],
    tuning: &'a Tuning,
    /// For each sort that a LIMIT reads, the rows that it needs.
    needed: HashMap<usize, f64>,
    flows: Flows,
}

impl Follower<'_> {
    fn follow(&mut self, node: &Node) -> Option<Flow> {
        self.needed.extend(limiting::sort_before(node).filter(|_| self.tuning.top_n_memory_share > 0.0));
        let inputs: Vec<Option<Flow>> = node.inputs.iter().map(|input| self.follow(input)).collect();
        let mut inputs = inputs.into_iter().collect::<Option<Vec<Flow>>>()?;
        let mut flow = match &node.op {
            Op::Scan(scan) => return table::scan(scan, &self.selections[scan.read], self.mappers[scan.read]),
            Op::Values(_) => {
                let one = Guess::exactly(1.0);
                return Some(Flow::new(one, Vec::new(), one, Evidence::RowCounts));
            }
            Op::Joined(joined) => {
                let flow = joining::join(joined, node, inputs);
                self.flows.joined_rows.insert(node.id, Range::of(flow.rows));
                return Some(flow);
            }
            Op::Union(outputs, sides) => return Some(joining::union(outputs, sides, &inputs)),
            _ => inputs.pop()?,
        };
        match &node.op {
            Op::Filter(condition) if let Op::Scan(scan) = &node.input().op => {
                selectivity::apply(&left_by_pruning(condition, &self.selections[scan.read]), &mut flow)
            }
            Op::Filter(condition) => {
                let tests_rank = condition.columns().any(|it| flow.shape(it).is_some_and(|shape| shape.rank.is_some()));
                let before = flow.rows.low;
                selectivity::apply(condition, &mut flow);
                if tests_rank && before > 0.0 {
                    self.allow_early_drop(node, flow.rows.low / before);
                }
            }
            Op::Select(select) => {
                flow.columns =
                    select.items.iter().map(|(column, expr)| (column.key, of_expression(expr, &flow))).collect();
                flow.rename(&select.items);
            }
            Op::GroupBy(aggregate, phase) => flow = grouping::group(aggregate, *phase, &flow, self.tuning),
            Op::Limit(limit) => {
                flow.rows = flow.rows.zip(flow.tasks, |rows, tasks| rows.min(limit.rows as f64 * tasks))
            }
            Op::Explode(explode) => exploding::explode(explode, &mut flow),
            Op::Window(window) => ranking::add_results(window, &mut flow),
            Op::Shuffle(shuffle) => {
                if let Some(&needed) = self.needed.get(&node.id) {
                    flow.rows = limiting::sent(needed, &flow);
                }
                let likely = measure(shuffle, &flow);
                let by_size = reducers_for(likely.bytes.mid as f64);
                if !shuffle.is_aside && shuffle.purpose != JOIN {
                    flow.tasks = shuffle.count.map_or(by_size, |count| Guess::exactly(count.into()));
                    flow.spread_by = keys_of(&shuffle.partition_by);
                }
                self.flows.sent.insert(node.id, likely);
            }
            Op::Write(write) => {
                self.flows.written.insert(node.id, Written::of(write, &flow));
                let is_sorted = matches!(&node.input().op, Op::Shuffle(shuffle) if shuffle.is_aside);
                flow.filled = Some(Filled::by(write, is_sorted, &flow, self.tuning));
            }
            _ => {}
        }
        Some(flow)
    }

    /// The senders of a window's rows may drop those that a `filter` on its rank would, and leave only `share`.
    fn allow_early_drop(&mut self, filter: &Node, share: f64) {
        let shuffle = filter.chain().find(|it| matches!(it.op, Op::Shuffle(_)));
        if let Some(sent) = shuffle.and_then(|it| self.flows.sent.get_mut(&it.id)) {
            sent.bytes.low = (sent.bytes.low as f64 * share) as i64;
        }
    }
}

/// The settings decide, and advice changes those, so it may be anything up to the stock cap.
fn reducers_for(bytes: f64) -> Guess {
    let suited = (bytes / super::DEFAULT_TARGET as f64).max(1.0);
    Guess::new((suited / 3.0).max(1.0), suited, (suited * 3.0).max(1009.0))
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
    let bytes = (flow.rows * record).zip(Guess::within(copies, FORMULA_SPREAD), |bytes, times| bytes * times);

    let spread_by = shapes(&shuffle.partition_by);
    let combinations = match flow.filled {
        Some(filled) => Some(filled.keys),
        None => spread_by.iter().map(|shape| Some(shape.keys()?.mid)).product(),
    };
    Likely {
        bytes: Range::of(bytes),
        records: flow.rows.mid * copies,
        evidence: flow.evidence,
        keys: combinations.filter(|_| !spread_by.is_empty()).map(|count| count.ceil() as i64),
        null_share: if spread_by.is_empty() {
            0.0
        } else {
            spread_by.iter().map(|shape| 1.0 - shape.present).product()
        },
    }
}
