//! The columns by which Hive believes that an operator's rows are divided among tasks (`OpTraitsRulesProcFactory`).
//!
//! It says so of a table's buckets, but also of whatever a grouping or a join has just shuffled. A join that streams
//! such rows gives each task only its own share of the hash table, so a far larger table fits.

use crate::base::{Engine, Release};
use crate::catalog::{Part, Selection};
use crate::estimate::ColumnKey;
use crate::plan::descriptors::{Scan, defined};
use crate::plan::operators::{Graph, Kind, Op, ReduceSink};
use crate::plan::pass::Given;
use crate::settings::Tuning;

#[derive(Clone, Default)]
pub struct Buckets {
    /// A join has a list for each of its parents. None where Hive has lost track.
    lists: Option<Vec<Vec<ColumnKey>>>,
    /// Known only of a table's buckets.
    pub count: Option<i64>,
}

/// By id, for a graph in which no join has been converted yet.
pub fn of_all(graph: &Graph, given: Given) -> Vec<Buckets> {
    let mut all = vec![Buckets::default(); graph.size()];
    for id in graph.order() {
        all[id] = derive(graph.get(id), &all, given);
    }
    all
}

/// Whether the rows that reach a sink are divided as it would divide them
/// (`ConvertJoinMapJoin.checkConvertJoinBucketMapJoin`).
pub fn are_kept(sink: Op, all: &[Buckets]) -> bool {
    let own = all[sink.id].first();
    !own.is_empty() && all[sink.parent().id].lists.iter().flatten().any(|list| list == own)
}

/// None if Hive looks for a file for each bucket, and does not find them.
pub fn count_of_scan(scan: &Scan, selections: &[Selection], tuning: &Tuning) -> Option<i64> {
    let count = i64::from(scan.table.storage.buckets?);
    let has_files = |part: &Part| part.stats.files.positive().is_none_or(|files| files == count);
    let is_trusted = tuning.engine == Engine::Tez && tuning.release.counts_no_bucket_files();
    (is_trusted || selections[scan.read].parts.iter().all(has_files)).then_some(count)
}

impl Buckets {
    fn of(lists: Vec<Vec<ColumnKey>>, count: Option<i64>) -> Self {
        Self { lists: Some(lists), count }
    }

    fn first(&self) -> &[ColumnKey] {
        self.lists.iter().flatten().next().map_or(&[], Vec::as_slice)
    }
}

fn derive(op: Op, all: &[Buckets], Given { tuning, selections, .. }: Given) -> Buckets {
    let before = || &all[op.parent().id];
    match op.kind() {
        Kind::TableScan(scan) => {
            let count = count_of_scan(scan, selections, tuning);
            let key = |name: &String| scan.columns.iter().find(|it| *it.name == **name).map(|it| it.key);
            let list = count.map(|_| scan.table.storage.bucket_columns.iter().map(key).collect::<Option<_>>());
            Buckets::of(list.map(Option::unwrap_or_default).into_iter().collect(), count)
        }
        // The pruner's own SELECT does not say where its columns come from.
        Kind::Select(select) if select.is_star && matches!(op.parent().kind(), Kind::GroupBy(_)) => Buckets::default(),
        Kind::Select(select) => {
            let Some(lists) = &before().lists else { return Buckets::default() };
            let renamed = |key: &ColumnKey| {
                select.items.iter().find(|(_, expr)| expr.column().is_some_and(|it| it.key == *key)).map(|it| it.0.key)
            };
            let each = lists.iter().map(|list| match list.first().and_then(renamed) {
                Some(_) if tuning.release.keeps_some_bucket_columns() => list.iter().filter_map(renamed).collect(),
                _ => list.iter().map(renamed).collect::<Option<_>>().unwrap_or_default(),
            });
            let lists: Vec<Vec<ColumnKey>> = each.collect();
            let count = before().count.filter(|_| lists.first().is_some_and(|it| !it.is_empty()));
            Buckets::of(lists, count)
        }
        Kind::GroupBy(it) => Buckets::of(vec![defined(&it.aggregate.keys).map(|it| it.key).collect()], None),
        Kind::ReduceSink(sink) => Buckets::of(vec![of_sink(sink, before(), tuning.release)], before().count),
        Kind::Join(join) => {
            let is_shown = |key: &&ColumnKey| join.columns.iter().any(|it| it.key == **key);
            Buckets::of(
                op.parents().map(|it| all[it.id].first().iter().filter(is_shown).copied().collect()).collect(),
                None,
            )
        }
        Kind::Values(_) | Kind::Union(_) | Kind::Explode(_) => Buckets::default(),
        _ => before().clone(),
    }
}

fn of_sink(sink: &ReduceSink, before: &Buckets, release: Release) -> Vec<ColumnKey> {
    let keys: Vec<ColumnKey> = sink.keys.iter().filter_map(|key| Some(key.column()?.key)).collect();
    let is_taken = |key: &&ColumnKey| {
        keys.contains(key) || release.takes_any_column_as_bucketed() && sink.columns.iter().any(|it| it.key == **key)
    };
    match &before.lists {
        _ if !release.carries_buckets_through_sinks() => keys,
        Some(lists) if lists.is_empty() => keys,
        lists => lists.iter().flatten().flatten().filter(is_taken).copied().collect(),
    }
}
