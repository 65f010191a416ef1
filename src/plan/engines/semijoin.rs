//! Semijoin reduction: one side of a join sends a Bloom filter of its keys to a large scan on the other side.
//!
//! Each filter costs a stage of one reducer, and changes no size. Hive first gives every join key one, in both
//! directions, and then takes out most of them again (`TezCompiler.semijoinRemovalBasedTransformations`).

use std::collections::{BTreeMap, BTreeSet};

use super::dynamic_pruning::events;
use super::origins::origin;
use crate::base::hashed::Set;
use crate::base::{Purpose, Release};
use crate::catalog::DataType;
use crate::estimate::{ColumnEstimate, Stats};
use crate::plan::descriptors::{Aggregate, defined};
use crate::plan::expr::{AggregateCall, Column, Expr, Function, Udaf};
use crate::plan::operators::stats::{annotate_one, range_ratio};
use crate::plan::operators::{Event, Graph, Id, Join, Kind, Method, Mode, Op, ReduceSink};
use crate::plan::pass::Given;
use crate::settings::Tuning;

/// Each further key of a filter is taken to let this share fewer rows pass.
const GAIN_OF_FURTHER_KEY: f64 = 0.05;

/// A filter that may be built. So far it is a SELECT of the keys, and an event.
#[derive(Clone, Copy)]
struct Candidate<'g> {
    op: Op<'g>,
    event: &'g Event,
    /// The scan.
    target: Op<'g>,
}

/// Takes out the filters that do not pay, and builds the stages of the others.
pub fn settle(graph: &mut Graph, given: Given) {
    let (tuning, spared) = (given.tuning, helping_to_prune(graph, given.tuning));
    if !tuning.release.weighs_bloom_filters() {
        let pays = |it: &Candidate| it.filtered().is_some_and(|target| it.pays(target, tuning));
        let kept: Vec<Id> = candidates(graph).filter(pays).map(|it| it.op.id).chain(spared.clone()).collect();
        keep_only(graph, &kept);
    }
    let kept = worth_building(graph, &spared, tuning);
    keep_only(graph, &kept);
    let sources: BTreeSet<Id> = candidates(graph).map(|it| it.source().id).collect();
    sources.into_iter().for_each(|source| build(graph, source, given));
}

fn keep_only(graph: &mut Graph, kept: &[Id]) {
    let others: Vec<Id> = candidates(graph).map(|it| it.op.id).filter(|id| !kept.contains(id)).collect();
    others.into_iter().for_each(|id| graph.remove_branch(id));
}

fn candidates(graph: &Graph) -> impl Iterator<Item = Candidate<'_>> {
    let filters = events(graph).filter(|(_, event)| event.is_bloom_filter);
    filters.map(|(op, event)| Candidate { op, event, target: graph.get(event.scan) })
}

/// These stay whether they pay or not (`markSemiJoinForDPP`). Before 4.0, only the first for each scan is looked at.
fn helping_to_prune(graph: &Graph, tuning: &Tuning) -> Vec<Id> {
    let (release, mut seen) = (tuning.release, Set::default());
    let tried = candidates(graph).filter(|it| release.weighs_bloom_filters() || seen.insert(it.target.id));
    tried.filter(|it| release.spares_pruning_bloom_filters() && it.helps_to_prune(release)).map(|it| it.op.id).collect()
}

fn worth_building(graph: &Graph, spared: &[Id], tuning: &Tuning) -> Vec<Id> {
    let (mut kept, mut by_scan) = (Vec::new(), BTreeMap::<Id, Vec<Candidate>>::new());
    let is_needless = |it: Candidate| !tuning.bloom_filters_for_map_joins && it.is_beside_map_join(tuning.release);
    for it in candidates(graph).filter(|it| it.is_possible(tuning)) {
        if spared.contains(&it.op.id) {
            kept.push(it.op.id);
        } else if it.has_large_target(tuning) && !is_needless(it) {
            by_scan.entry(it.target.id).or_default().push(it);
        }
    }
    for rivals in by_scan.into_values() {
        match tuning.release.weighs_bloom_filters() {
            true => kept.extend(best_in_turn(rivals, tuning)),
            false => kept.extend(rivals.iter().map(|it| it.op.id)),
        }
    }
    kept
}

/// Each filter that is kept leaves fewer rows for the others to drop (`removeSemijoinOptimizationByBenefit`).
fn best_in_turn(mut rivals: Vec<Candidate>, tuning: &Tuning) -> Vec<Id> {
    let mut kept = Vec::new();
    let Some(mut left) = rivals[0].filtered().cloned() else { return kept };
    loop {
        rivals.retain(|it| it.pays(&left, tuning));
        let each = rivals.iter().map(|it| it.benefit(&left)).enumerate().rev();
        let Some((at, benefit)) = each.max_by(|a, b| a.1.total_cmp(&b.1)) else { return kept };
        let best = rivals.remove(at);
        let share = if tuning.release.keeps_rows_after_bloom_filter() { 1.0 - benefit } else { 0.0 };
        let keys: Vec<_> = best.event.keys.iter().flat_map(Expr::columns).map(|it| it.key).collect();
        left.shrink((share * left.rows as f64) as i64, &keys, tuning.release);
        kept.push(best.op.id);
    }
}

impl<'g> Candidate<'g> {
    fn source(self) -> Op<'g> {
        self.op.parent()
    }

    /// Of the target's rows that pass its own filter.
    fn filtered(self) -> Option<&'g Stats> {
        self.target.only_child().filter(|it| matches!(it.kind(), Kind::Filter(_))).unwrap_or(self.target).stats()
    }

    /// The columns of the source, with the target's.
    fn keys(self) -> impl Iterator<Item = (&'g Column, &'g Expr)> {
        defined(self.source().kind().definitions()).zip(&self.event.keys)
    }

    /// The estimate of one of the source's columns. A single key keeps the name of its input, under which Hive also
    /// finds an estimate that the SELECT has not derived afresh.
    fn estimate_of(self, column: &Column) -> Option<&'g ColumnEstimate> {
        let source = self.source();
        let input = || {
            let [(_, key)] = source.kind().definitions() else { return None };
            source.parent().stats()?.column(key.column()?.key)
        };
        source.stats()?.column(column.key).or_else(input)
    }

    /// The operators of the target's task that get its rows.
    fn after_target(self) -> impl Iterator<Item = Op<'g>> {
        let mut pending = vec![self.target];
        std::iter::from_fn(move || {
            pending.pop().inspect(|op| pending.extend(op.children().filter(|_| op.sink().is_none())))
        })
    }

    fn is_possible(self, tuning: &Tuning) -> bool {
        let entries = |stats: &Stats| {
            let first = self.keys().next().and_then(|(column, _)| self.estimate_of(column));
            first.map(|it| it.distinct).filter(|&count| count > 0).unwrap_or(stats.rows)
        };
        let merges = |op: Op| matches!(op.kind(), Kind::Join(Join { method: Method::SortMerge { .. }, .. }));
        let factor = if tuning.release.doubles_bloom_entries() { 2 } else { 1 };
        let follows_union = || self.source().ancestors().any(|it| matches!(it.kind(), Kind::Union(_)));
        self.source().stats().is_some_and(|it| entries(it).saturating_mul(factor) <= tuning.most_bloom_entries)
            && !(tuning.release.builds_no_bloom_filter_after_union() && follows_union())
            && !self.after_target().any(merges)
    }

    fn has_large_target(self, tuning: &Tuning) -> bool {
        self.target.stats().is_some_and(|it| it.rows >= tuning.least_rows_filtered)
    }

    /// Whether it leaves its target fewer values by which that prunes another table's partitions.
    fn helps_to_prune(self, release: Release) -> bool {
        let prunes = |op: Op| matches!(op.kind(), Kind::Event(it) if !it.is_bloom_filter);
        let has_fewer = || {
            let (column, key) = self.keys().next()?;
            let own = self.estimate_of(column)?.distinct;
            Some(own > 0 && own < self.filtered()?.column(key.only_column()?.key)?.distinct)
        };
        self.after_target().any(prunes) && has_fewer().unwrap_or(release.spares_unmeasured_bloom_filters())
    }

    /// Whether the target's task gets the same keys as a hash table. Hive looks no further than the first map join
    /// that has no side edge beside it.
    fn is_beside_map_join(self, release: Release) -> bool {
        let side_edges = |join: Op<'g>| -> Vec<Op<'g>> {
            let forks = join.parents().filter(|it| it.sink().is_some()).filter_map(first_fork);
            let ends = forks
                .flat_map(Op::children)
                .filter_map(|it| std::iter::successors(Some(it), |it| it.children().next()).last());
            let is_beside = |op: &Op| match op.kind() {
                Kind::Event(it) if it.is_bloom_filter => it.scan == self.target.id,
                kind => matches!(kind, Kind::Event(_)) && release.spares_pruning_bloom_filters(),
            };
            ends.filter(is_beside).collect()
        };
        let joins = self.after_target().filter(|it| matches!(it.kind(), Kind::Join(_)));
        joins.map(side_edges).take_while(|it| !it.is_empty()).flatten().any(|it| it.id == self.op.id)
    }

    fn pays(self, target: &Stats, tuning: &Tuning) -> bool {
        self.benefit(target) >= tuning.least_bloom_benefit.into()
    }

    /// The rows that it drops less those that it is built from, as a share of `target`'s.
    fn benefit(self, target: &Stats) -> f64 {
        let Some(source) = self.source().stats() else { return 0.0 };
        let least =
            self.keys().map(|(column, key)| self.share_passing(column, source, key, target)).fold(1.0, f64::min);
        let passing = least * (1.0 - GAIN_OF_FURTHER_KEY * (self.event.keys.len() - 1) as f64).max(0.0);
        (target.rows as f64 * (1.0 - passing) - source.rows as f64) / target.rows as f64
    }

    /// The source's keys as a share of all that there could be (`TezCompiler.getBloomFilterSelectivity`).
    fn share_passing(self, column: &Column, source: &Stats, key: &Expr, target: &Stats) -> f64 {
        let own = self.estimate_of(column);
        let domain = || {
            let (own, other) = (own?, target.column(key.only_column()?.key)?);
            let (scan, stored) = origin(self.source(), column)?;
            let all = scan.stats()?.column(stored.key)?.distinct;
            let size = match own.is_unique && range_ratio(own, other).is_some() {
                true => all,
                false => all.saturating_add(other.distinct).min(whole_numbers_between(own, other).unwrap_or(i64::MAX)),
            };
            (size >= 0).then_some(size)
        };
        let keys = own.map_or(source.rows, |it| it.distinct);
        keys as f64 / domain().unwrap_or(source.rows.saturating_add(target.rows)) as f64
    }
}

/// The last operator between a scan and a sink, in one task, that has several children. Hive overlooks the one right
/// before a map join (`TezCompiler.findParallelSemiJoinBranch`).
fn first_fork<'g>(sink: Op<'g>) -> Option<Op<'g>> {
    let before = |op: Op<'g>| op.parents().find(|it| it.sink().is_none());
    let next = |op: &Op<'g>| if let Kind::Join(_) = op.kind() { before(before(*op)?) } else { before(*op) };
    std::iter::successors(before(sink), next).find(|it| it.branches()).filter(|it| it.scan().is_none())
}

/// The width of the two ranges together, for columns of whole numbers. It overflows as Hive's does.
fn whole_numbers_between(a: &ColumnEstimate, b: &ColumnEstimate) -> Option<i64> {
    let range =
        |it: &ColumnEstimate| it.range.filter(|_| it.ty.is_integer()).map(|(low, high)| (low.as_i64(), high.as_i64()));
    let ((low, high), (from, to)) = (range(a)?, range(b)?);
    Some(match high < from || to < low {
        true => high.wrapping_sub(low).wrapping_add(to.wrapping_sub(from)),
        false => high.max(to).wrapping_sub(low.min(from)),
    })
}

/// Mappers gather the least and the greatest of each key and a part of the filter, and one reducer merges those.
fn build(graph: &mut Graph, source: Id, given: Given) {
    let events: Vec<Id> = graph.get(source).children().map(|it| it.id).collect();
    let keys: Vec<Expr> = graph.get(source).outputs().iter().map(Expr::from).collect();
    let mut calls: Vec<(Column, AggregateCall)> = Vec::new();
    for (key, function) in keys.iter().flat_map(|key| [(key, Udaf::Min), (key, Udaf::Max)]) {
        calls.push(graph.columns.call(function, vec![key.clone()]));
    }
    let hashed =
        if let [only] = &keys[..] { only.clone() } else { Expr::Call(Function::MurmurHash, keys, DataType::Int) };
    let (mut filter, call) = graph.columns.call(Udaf::BloomFilter, vec![hashed]);
    if given.tuning.release.sizes_bloom_filters_as_keys() {
        filter.ty = call.args[0].ty().clone();
    }
    calls.push((filter, call));
    let merging = |(column, call): &(Column, AggregateCall)| {
        (column.clone(), AggregateCall::new(call.function, vec![column.into()]))
    };
    let merged = Aggregate { calls: calls.iter().map(merging).collect(), ..Aggregate::default() };

    let parts = graph.then(source, Kind::group_by(Aggregate { calls, ..Aggregate::default() }, Mode::Hash));
    let sink = graph.sink(parts, ReduceSink::new(Vec::new(), Vec::new(), Some(1), Purpose::BloomFilter));
    let whole = graph.then(sink, Kind::group_by(merged, Mode::MergePartial));
    events.iter().for_each(|&event| graph.move_child(event, source, whole));
    [parts, sink, whole].into_iter().chain(events).for_each(|id| annotate_one(graph, id, given));
    graph.get_mut(sink).load.bytes = graph.get(sink).stats().map(|it| it.bytes);
}
