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

pub use expression::of_expression;

use super::node::{Node, Op, Scan};
use crate::catalog::Selection;
use crate::estimate::{Believed, ScanColumn, ScanRequest, Stats, believed_scan};
use crate::settings::Tuning;

pub fn annotate(root: &mut Node, selections: &[Selection], tuning: &Tuning) {
    root.each_up(&mut |node| node.stats = derive(node, selections, tuning));
}

pub fn scan_request<T>(scan: &Scan, selections: &[Selection], answer: impl FnOnce(&ScanRequest) -> T) -> T {
    let read: Vec<_> = scan.columns.iter().map(|it| ScanColumn { key: it.key, name: &it.name, ty: &it.ty }).collect();
    let (fixed_lengths, has_cached_columns) = (&scan.fixed_lengths, scan.has_cached_columns);
    answer(&ScanRequest { selection: &selections[scan.read], read: &read, fixed_lengths, has_cached_columns })
}

fn derive(node: &mut Node, selections: &[Selection], tuning: &Tuning) -> Option<Stats> {
    if let Op::Scan(scan) = &mut node.op {
        let Believed { stats, basis } = scan_request(scan, selections, |request| believed_scan(request, tuning));
        scan.basis = basis;
        return stats;
    }
    let input = || node.input().stats.as_ref();
    Some(match &node.op {
        Op::Values(_) => Stats::new(1, 10),
        Op::Filter(condition) => filter::derive(condition, matches!(node.input().op, Op::Scan(_)), input()?, tuning),
        Op::Select(select) => select::derive(select, input()?, tuning),
        Op::GroupBy(aggregate, phase) => group_by::derive(aggregate, *phase, node, input()?, tuning)?,
        Op::Shuffle(shuffle) => select::of_shuffle(shuffle, input()?, tuning),
        Op::Limit(limit) => limit::derive(limit.rows, input()?, tuning.release),
        Op::Explode(explode) => explode::derive(explode, input()?, tuning),
        Op::Window(_) | Op::TopN(_) => unchanged::derive(input()?, tuning.release),
        Op::Joined(joined) => join::derive(joined, node, tuning)?,
        Op::Union(outputs, sides) => union::derive(outputs, sides, node, tuning.release)?,
        Op::Write(_) | Op::Shared => input()?.clone(),
        Op::Scan(_) | Op::Inserts | Op::Join(_) | Op::Aggregate(_) | Op::Sort(_) => return None,
    })
}
