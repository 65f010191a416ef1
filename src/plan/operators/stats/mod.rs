//! Hive's rule for each operator: the rows and bytes that come out, given those that go in
//! (`StatsRulesProcFactory`).

mod comparison;
mod explode;
mod expression;
mod filter;
mod group_by;
mod join;
mod limit;
mod select;
mod unchanged;
mod union;
mod unique_key;

use std::sync::Arc;

pub use expression::of_expression;
pub use unique_key::range_ratio;

use super::{Graph, Id, Kind, Op};
use crate::estimate::{Basis, Believed, Stats, believed_scan};
use crate::plan::descriptors::Select;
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
        Kind::ReduceSink(sink) => select::of_sink(sink, input()?, tuning),
        Kind::Limit(limit) => limit::derive(limit.rows, input()?, tuning.release),
        Kind::Explode(explode) => explode::derive(explode, input()?, tuning),
        Kind::Ptf(_) | Kind::TopNKey(_) => unchanged::derive(input()?, tuning.release),
        Kind::Join(join) => join::derive(join, op, tuning)?,
        Kind::Union(union) => union::derive(union, op, tuning.release)?,
        Kind::TableScan(_) | Kind::FileSink(_) | Kind::Result(_) | Kind::Event(_) => return None,
    })
}
