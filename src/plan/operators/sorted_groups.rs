//! A grouping by the columns that a table is bucketed and sorted by needs no shuffle (`GroupByOptimizer`).

use super::deduplication::trace_back;
use super::{Graph, GroupBy, Id, Kind, Mode, Op};
use crate::plan::descriptors::Aggregate;
use crate::plan::pass::Given;

pub fn finish_in_mappers(graph: &mut Graph, given: Given) {
    let found = |op: Op| Some((op.id, last_grouping(op).filter(|_| reads_whole_groups(op, given))?));
    for (hash, last) in graph.all().filter_map(found).collect::<Vec<_>>() {
        let (Kind::GroupBy(first), Kind::GroupBy(merge)) = (graph.get(hash).kind(), graph.get(last).kind()) else {
            continue;
        };
        let results = merge.aggregate.calls.iter().zip(&first.aggregate.calls);
        let calls = results.map(|((column, _), (_, call))| (column.clone(), call.clone())).collect();
        let whole =
            GroupBy { aggregate: Aggregate { calls, ..first.aggregate.clone() }, mode: Mode::Complete, ..*first };
        graph.set_kind(hash, Kind::GroupBy(whole));
        graph.replace(last, hash);
    }
}

/// The grouping that ends what a plain hash table has begun.
fn last_grouping(hash: Op) -> Option<Id> {
    let (aggregate, Mode::Hash) = hash.kind().aggregate()? else { return None };
    let is_plain = aggregate.sets.is_none() && aggregate.distinct_calls() == 0;
    let mut later = std::iter::successors(hash.only_child(), |op| op.only_child());
    let last = later.find(|op| op.sink().is_none() && !matches!(op.kind().aggregate(), Some((_, Mode::Partials))))?;
    (is_plain && last.kind().aggregate()?.1 == Mode::MergePartial).then_some(last.id)
}

/// Whether all rows of a group are next to each other in one file.
fn reads_whole_groups(hash: Op, given: Given) -> bool {
    let between: Vec<Op> = hash.chain().take_while(|it| it.id == hash.id || is_passed(it)).collect();
    let Some(scan) = between.last().and_then(|it| it.parent().scan()) else { return false };
    let traced = hash.kind().definitions().iter().map(|(_, key)| trace_back(key, &between[1..]));
    let varying = traced.filter(|key| key.as_ref().is_none_or(|it| it.constant().is_none()));
    let Some(keys) = varying.map(|key| Some(key?.column()?.name.clone())).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let storage = &scan.table.storage;
    let sorted: Vec<&str> = storage.sort_columns.iter().take(keys.len()).map(|(name, _)| name.as_str()).collect();
    sorted.iter().copied().eq(keys.iter().map(|it| &**it))
        && !storage.bucket_columns.is_empty()
        && storage.bucket_columns.iter().all(|name| sorted.contains(&name.as_str()))
        && (!scan.table.is_partitioned() || given.selections[scan.read].partitions() == Some(1))
}

fn is_passed(op: &Op) -> bool {
    matches!(op.kind(), Kind::Select(_) | Kind::Filter(_))
}
