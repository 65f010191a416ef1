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
mod shuffle;
mod size;
mod table;
mod values;
mod written;

pub use pasted::of_sinks;
pub use ranking::Peers;
pub use size::{Evidence, Likely, Range};
pub use written::{Written, contents_of};

use std::collections::BTreeMap;

use super::mappers::Mappers;
use crate::base::Purpose;
use crate::base::hashed::Map;
use crate::catalog::Selection;
use crate::plan::descriptors::Operation;
use crate::plan::expr::{Column, Expr};
use crate::plan::operators::{Id, Kind, Op, ReduceSink};
use crate::plan::{Plan, Reduce, left_by_pruning};
use crate::settings::Tuning;
use computed::of_expression;
use flow::{Filled, Flow, keys_of, reducers_for};
use guess::Guess;
use shuffle::measure;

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
