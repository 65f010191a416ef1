//! Hive's rule for each operator: the rows and bytes that come out, given those that go in
//! (`StatsRulesProcFactory`).

mod comparison;
mod explode;
mod expression;
mod filter;
mod group_by;
mod join;
mod join_inputs;
mod limit;
mod select;
mod unchanged;
mod union;
mod unique_key;

use std::sync::Arc;

pub use expression::of_expression;
pub use unique_key::range_ratio;

use super::{Graph, Id, Kind, Op};
use crate::base::Engine;
use crate::estimate::{Basis, Believed, Stats, believed_scan};
use crate::plan::descriptors::Select;
use crate::plan::expr::Expr;
use crate::plan::pass::Given;
use crate::settings::Tuning;

pub fn annotate(graph: &mut Graph, given: Given) {
    graph.order().into_iter().for_each(|id| annotate_one(graph, id, given));
}

/// Its parents have their statistics already.
pub fn annotate_one(graph: &mut Graph, id: Id, Given { tuning, selections, .. }: Given) {
    let op = graph.get(id);
    let stats = match op.kind() {
        _ if let Some((sink, items)) = op.writer().filter(|_| tuning.release.sizes_materialized_ctes()) => {
            let renaming = Select { is_removed: true, ..Select::of(items) };
            let stats = sink.stats().map(|written| {
                Arc::new(select::derive(&renaming, &unchanged::derive(written, tuning.release), tuning))
            });
            graph.get_mut(id).basis = Basis::Materialized;
            stats
        }
        Kind::TableScan(scan) => {
            let Believed { stats, basis } =
                scan.request(selections, |_| true, |request| believed_scan(request, tuning));
            graph.get_mut(id).basis = basis;
            stats.map(Arc::new)
        }
        Kind::FileSink(_) | Kind::Result(_) | Kind::Event(_) => op.parent().stats.clone(),
        _ => derive(op, tuning).map(Arc::new),
    };
    graph.get_mut(id).stats = stats;
}

fn derive(op: Op, tuning: &Tuning) -> Option<Stats> {
    let input = || op.parent().stats();
    Some(match op.kind() {
        Kind::Values(_) => Stats::new(1, 10),
        Kind::Filter(condition) => filter::derive(condition, op.parent().scan().is_some(), input()?, tuning),
        Kind::Select(select) => select::derive(select, input()?, tuning),
        Kind::GroupBy(grouping) => group_by::derive(&grouping.aggregate, grouping.mode, op, input()?, tuning)?,
        Kind::ReduceSink(sink) if has_idle_filter(op, tuning) => {
            select::of_sink(sink, &filter::derive(&Expr::TRUE, true, input()?, tuning), tuning)
        }
        Kind::ReduceSink(sink) => select::of_sink(sink, input()?, tuning),
        Kind::Limit(limit) => limit::derive(limit.rows, input()?, tuning.release),
        Kind::Explode(explode) => explode::derive(explode, input()?, tuning),
        Kind::Ptf(_) | Kind::TopNKey(_) => unchanged::derive(input()?, tuning.release),
        Kind::Join(join) => join::derive(join, op, tuning)?,
        Kind::Union(union) => union::derive(union, op, tuning.release)?,
        Kind::TableScan(_) | Kind::FileSink(_) | Kind::Result(_) | Kind::Event(_) => return None,
    })
}

/// Whether a sink takes a table straight to a join that may drop its rows. `SyntheticJoinPredicate` has left a filter
/// between them, which sizes the rows afresh before it is removed.
fn has_idle_filter(sink: Op, tuning: &Tuning) -> bool {
    let Some((op, Kind::Join(join))) = sink.only_child().map(|it| (it, it.kind())) else { return false };
    let may_drop = |side: usize| match side {
        0 => !join.kinds[0].keeps(0),
        _ => !join.kinds[side - 1].keeps(1),
    };
    tuning.release.sizes_idle_filters()
        && tuning.engine == Engine::Tez
        && tuning.dynamic_pruning
        && sink.parent().scan().is_some()
        && !join.is_cross()
        && op.parents().position(|it| it.id == sink.id).is_some_and(may_drop)
}
