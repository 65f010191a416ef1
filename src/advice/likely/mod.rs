//! Our own estimate of the bytes in each shuffle, which Tez counts as `OUTPUT_BYTES`.
//!
//! It is records times (key + value + 1), followed through the plan with a range. `docs/sizes.md` explains it.

mod changing;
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

use std::collections::BTreeMap;

pub use pasted::of_sinks;
use serde::Serialize;
pub use written::{Written, contents_of};

use super::mappers::Mappers;
use crate::base::Purpose;
use crate::base::hashed::Map;
use crate::catalog::Selection;
use crate::estimate::{ColumnKey, Keyed};
use crate::plan::descriptors::Operation;
use crate::plan::expr::{Column, Expr};
use crate::plan::operators::{Id, Kind, Op, ReduceSink};
use crate::plan::{Plan, Reduce, left_by_pruning};
use crate::settings::Tuning;
use computed::of_expression;
use flow::{Flow, keys_of};
use gathering::Filled;
use guess::Guess;
pub use ranking::Peers;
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
    /// Whether its key is one integer.
    pub has_integer_key: bool,
}

impl Likely {
    pub fn of_size(bytes: Range, evidence: Evidence) -> Self {
        Self { bytes, evidence, keys: None, null_share: 0.0, records: 0.0, has_integer_key: false }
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
            ..self
        }
    }
}

/// What each shuffle sends on, each join gives and each write leaves, by the operator's id.
#[derive(Clone, Debug, Default)]
pub struct Flows {
    sent: Map<usize, Likely>,
    /// For each read, the bytes of the columns that its scan gives.
    pub scanned: Map<usize, i64>,
    pub joined_rows: Map<usize, Range>,
    pub written: BTreeMap<usize, Written>,
    /// Those that hold rows back.
    pub windows: Vec<Peers>,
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
    let graph = &plan.operators;
    let needed = graph.all().filter_map(limiting::sort_before).filter(|_| tuning.top_n_memory_share > 0.0).collect();
    let mut follower =
        Follower { selections, mappers, tuning, needed, filled: Map::default(), flows: Flows::default() };
    let mut after: Vec<Option<Flow>> = vec![None; graph.size()];
    for op in graph.order().into_iter().map(|id| graph.get(id)) {
        if let Some((sink, items)) = op.writer() {
            after[op.id] = after[sink.id].clone().map(|flow| selected(flow, &items));
            continue;
        }
        let take = |parent: Op| if parent.branches() { after[parent.id].clone() } else { after[parent.id].take() };
        after[op.id] = op.parents().map(take).collect::<Option<_>>().and_then(|inputs| follower.follow(op, inputs));
    }
    follower.flows
}

struct Follower<'a> {
    selections: &'a [Selection],
    mappers: &'a [Option<Mappers>],
    tuning: &'a Tuning,
    /// For each sort that a LIMIT reads, the rows that it needs.
    needed: Map<Id, f64>,
    /// For each write, the partitions that it fills.
    filled: Map<Id, Filled>,
    flows: Flows,
}

impl Follower<'_> {
    /// `inputs` are the flows of its parents.
    fn follow(&mut self, op: Op, mut inputs: Vec<Flow>) -> Option<Flow> {
        let mut flow = match op.kind() {
            Kind::TableScan(scan) => {
                let flow = table::scan(scan, &self.selections[scan.read], self.mappers[scan.read])?;
                let row: f64 = flow.columns.iter().map(|(_, shape)| shape.as_value().mid).sum();
                self.flows.scanned.insert(scan.read, (flow.rows.mid * row) as i64);
                return Some(flow);
            }
            Kind::Values(_) => {
                let one = Guess::exactly(1.0);
                return Some(Flow::new(one, Vec::new(), one, Evidence::RowCounts));
            }
            Kind::Join(join) => {
                let flow = joining::join(join, inputs);
                self.flows.joined_rows.insert(op.id, Range::of(flow.rows));
                return Some(flow);
            }
            Kind::Union(union) => return Some(joining::union(union, &inputs)),
            _ => inputs.pop()?,
        };
        if let Some(write) = gathers_for(op) {
            flow.filled = flow.filled.or(self.filled.remove(&write));
        }
        match op.kind() {
            Kind::Filter(condition) if let Some(scan) = op.parent().scan() => {
                selectivity::apply(&left_by_pruning(condition, &self.selections[scan.read]), &mut flow)
            }
            Kind::Filter(condition) => {
                let tests_rank = condition.columns().any(|it| flow.shape(it).is_some_and(|shape| shape.rank.is_some()));
                let before = flow.rows.low;
                selectivity::apply(&changing::after_join(condition, op), &mut flow);
                if tests_rank && before > 0.0 {
                    self.allow_early_drop(op, flow.rows.low / before);
                }
            }
            Kind::Select(select) => flow = selected(flow, &select.items),
            Kind::GroupBy(it) => flow = grouping::group(&it.aggregate, it.mode, &flow, self.tuning),
            Kind::Limit(limit) => {
                flow.rows = flow.rows.zip(flow.tasks, |rows, tasks| rows.min(limit.rows as f64 * tasks))
            }
            Kind::Explode(explode) => exploding::explode(explode, &mut flow),
            Kind::Ptf(window) => {
                self.flows.windows.extend(Peers::of(window, &flow));
                ranking::add_results(window, &mut flow)
            }
            Kind::ReduceSink(sink) => self.send(op, sink, &mut flow),
            Kind::FileSink(write) if write.operation == Operation::Insert => {
                self.flows.written.insert(op.id, Written::of(write, &flow));
                let sink = op.chain().find_map(Op::sink);
                let is_sorted = sink.is_some_and(|it| it.purpose == Purpose::DynamicPartitions);
                self.filled.insert(op.id, Filled::by(write, is_sorted, &flow, self.tuning));
            }
            _ => {}
        }
        Some(flow)
    }

    fn send(&mut self, op: Op, sink: &ReduceSink, flow: &mut Flow) {
        if let Some(&needed) = self.needed.get(&op.id) {
            flow.rows = limiting::sent(needed, flow);
        }
        let likely = measure(sink, flow, || changing::buckets(op, self.selections));
        if sink.purpose != Purpose::Join {
            let by_size = reducers_for(likely.bytes.mid as f64);
            flow.tasks = sink.count.map_or(by_size, |count| Guess::exactly(count.into()));
            flow.spread_by = keys_of(&sink.partition_by);
        }
        self.flows.sent.insert(op.id, likely);
    }

    /// The senders of a window's rows may drop those that a `filter` on its rank would, and leave only `share`.
    fn allow_early_drop(&mut self, filter: Op, share: f64) {
        let sink = filter.chain().find(|it| it.sink().is_some());
        if let Some(sent) = sink.and_then(|it| self.flows.sent.get_mut(&it.id)) {
            sent.bytes.low = (sent.bytes.low as f64 * share) as i64;
        }
    }
}

fn selected(mut flow: Flow, items: &[(Column, Expr)]) -> Flow {
    flow.columns = items.iter().map(|(column, expr)| (column.key, of_expression(expr, &flow))).collect();
    flow.rename(items);
    flow
}

/// The write whose statistics a grouping gathers, or the grouping that a sink sends to.
fn gathers_for(op: Op) -> Option<Id> {
    let grouping = if op.sink().is_some() { op.only_child()? } else { op };
    if let Kind::GroupBy(grouping) = grouping.kind() { grouping.gathers_for } else { None }
}

/// The settings decide, and advice changes those, so it may be anything up to the stock cap.
fn reducers_for(bytes: f64) -> Guess {
    let suited = (bytes / super::DEFAULT_TARGET as f64).max(1.0);
    Guess::new((suited / 3.0).max(1.0), suited, (suited * 3.0).max(1009.0))
}

/// `buckets` counts those of the rows that it sends to be changed.
fn measure(shuffle: &ReduceSink, flow: &Flow, buckets: impl Fn() -> Option<i64>) -> Likely {
    let shapes = |exprs: &[Expr]| exprs.iter().map(|expr| of_expression(expr, flow)).collect::<Vec<_>>();
    let mut keys: Vec<Guess> = shapes(&shuffle.keys).iter().map(Shape::as_key).collect();
    let copies = shuffle.distinct_calls.max(1) as f64;
    if shuffle.distinct_calls > 0 {
        // Each copy of the row carries the arguments of one DISTINCT call, after a byte that says which.
        let arguments = keys.split_off(shuffle.partition_by.len().min(keys.len()));
        keys.push(arguments.into_iter().sum::<Guess>().map(|bytes| bytes / copies + 2.0));
    }
    let in_keys: Keyed<ColumnKey> = shuffle.keys.iter().filter_map(|key| Some(key.column()?.key)).collect();
    let values: Vec<Guess> = (shuffle.columns.iter().filter(|column| in_keys.find(column.key).is_none()))
        .map(|column| flow.shape(column).map_or_else(|| Shape::of_type(&column.ty).as_value(), Shape::as_value))
        .collect();
    let overhead = Guess::exactly(values.len().div_ceil(8) as f64 + 1.0);
    let record = keys.into_iter().chain(values).sum::<Guess>() + overhead;
    // Rows that come from a file size already carry the doubt about their width.
    let record = if flow.evidence == Evidence::FileSize { Guess::within(record.mid, 1.4) } else { record };
    let bytes = (flow.rows * record).zip(Guess::within(copies, FORMULA_SPREAD), |bytes, times| bytes * times);

    let shape_of_key = |key: &Expr| match changing::is_bucket(key) {
        true => Shape { distinct: buckets().map(|count| Guess::exactly(count as f64)), ..Shape::of_type(key.ty()) },
        false => of_expression(key, flow),
    };
    let spread_by: Vec<Shape> = shuffle.partition_by.iter().map(shape_of_key).collect();
    let combinations = match flow.filled {
        Some(filled) => Some(filled.keys),
        None => spread_by.iter().map(|shape| Some(shape.keys()?.mid)).product(),
    };
    Likely {
        bytes: Range::of(bytes),
        records: flow.rows.mid * copies,
        has_integer_key: matches!(&shuffle.keys[..], [key] if key.ty().is_integer()),
        evidence: flow.evidence,
        keys: combinations.filter(|_| !spread_by.is_empty()).map(|count| count.ceil() as i64),
        null_share: if spread_by.is_empty() {
            0.0
        } else {
            spread_by.iter().map(|shape| 1.0 - shape.present).product()
        },
    }
}
