//! Groupings that a unique key makes smaller or needless (`HiveRelFieldTrimmer.trimFields`).

use super::are_unique;
use super::references::source;
use super::uniqueness::unique_keys;
use crate::base::Release;
use crate::base::hashed::Set;
use crate::estimate::ColumnKey;
use crate::plan::descriptors::Aggregate;
use crate::plan::expr::{Column, Expr};
use crate::plan::logical::{Node, Op};

/// `used` are the outputs that later operators read.
pub fn trim(node: &mut Node, used: &Set<ColumnKey>, release: Release) {
    let Node { op: Op::Aggregate(aggregate @ Aggregate { sets: None, .. }), inputs } = node else { return };
    if release.drops_decided_keys() && aggregate.keys.iter().any(|(key, _)| !used.contains(&key.key)) {
        let decided = decided_keys(aggregate, &inputs[0], release);
        aggregate.keys.retain(|(key, _)| used.contains(&key.key) || !decided.contains(key));
    }
    // Calcite's `RelBuilder.aggregate`
    if release.plans_with_keys()
        && aggregate.calls.is_empty()
        && !aggregate.keys.is_empty()
        && are_unique(&inputs[0], &plain_keys(aggregate), !release.needs_keys_without_nulls())
    {
        let items = std::mem::take(&mut aggregate.keys);
        node.update(|mut node| node.inputs.remove(0).select(items));
    }
}

/// The columns of the input that it groups by as they are.
pub fn plain_keys(aggregate: &Aggregate) -> Vec<Column> {
    aggregate.keys.iter().filter_map(|(_, key)| key.column().cloned()).collect()
}

/// The keys whose values follow from those of others.
fn decided_keys(aggregate: &Aggregate, input: &Node, release: Release) -> Vec<Column> {
    let read: Vec<&Column> = aggregate.expressions().filter_map(Expr::column).collect();
    let mut unique = unique_keys(input, release);
    unique.retain(|key| key.iter().all(|it| read.contains(&it)));
    if unique.is_empty() {
        return decided_within_tables(aggregate, input);
    }
    let grouped = plain_keys(aggregate);
    let Some(key) = unique.iter().find(|key| key.iter().all(|it| grouped.contains(it))) else { return Vec::new() };
    let others = aggregate.keys.iter().filter(|(_, expr)| !expr.column().is_some_and(|it| key.contains(it)));
    others.map(|(column, _)| column.clone()).collect()
}

/// A table's key still decides its other columns after a join has repeated its rows.
fn decided_within_tables(aggregate: &Aggregate, input: &Node) -> Vec<Column> {
    let grouped: Vec<&Column> = plain_keys(aggregate).iter().filter_map(|it| Some(source(input, it)?.1)).collect();
    let is_decided = |expr: &Expr| {
        let sources: Vec<_> = expr.columns().map(|it| source(input, it)).collect::<Option<_>>()?;
        let (scan, first) = *sources.first()?;
        let key = scan.keys.unique(false).find(|key| key.iter().all(|it| grouped.contains(&it)))?;
        let is_in_key = expr.column().is_some() && key.contains(first);
        Some(!is_in_key && expr.is_deterministic() && sources.iter().all(|(it, _)| it.read == scan.read))
    };
    aggregate.keys.iter().filter(|(_, expr)| is_decided(expr) == Some(true)).map(|(it, _)| it.clone()).collect()
}
