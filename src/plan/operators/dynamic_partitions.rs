//! Sorts the rows of a write by their dynamic partition, so that a task has one file open at a time
//! (`SortedDynPartitionOptimizer`). The grouping that gathers statistics keeps reading the unsorted rows.

use super::deduplication::trace_back;
use super::{Graph, Id, Kind, Op, ReduceSink};
use crate::base::{Engine, Purpose};
use crate::plan::descriptors::Write;
use crate::plan::expr::Expr;
use crate::plan::pass::Given;
use crate::settings::Tuning;

/// ORC's writers may take half of a heap that is 80 % of the container, and each needs a stripe of 64 MiB.
const MEGABYTES_PER_WRITER: i32 = 160;

pub fn sort(graph: &mut Graph, given: Given) {
    let wanted = |op: Op| {
        let Kind::FileSink(write @ Write { dynamic_keys: 1.., .. }) = op.kind() else { return None };
        is_wanted(op.parent(), write.dynamic_values(), given.tuning).then(|| (op.id, write.clone()))
    };
    for (file_sink, write) in graph.all().filter_map(wanted).collect::<Vec<_>>() {
        add_sink(graph, file_sink, &write);
    }
}

fn is_wanted(rows: Op, keys: &[Expr], tuning: &Tuning) -> bool {
    let is_constant = |key: &Expr| {
        let passes = |op: &Op| matches!(op.kind(), Kind::Select(_) | Kind::ReduceSink(_) | Kind::Filter(_));
        let before: Vec<Op> = rows.chain().take_while(passes).collect();
        trace_back(key, &before).is_some_and(|origin| origin.constant().is_some())
    };
    let stats = rows.stats().filter(|_| tuning.engine == Engine::Tez);
    let partitions =
        keys.iter().try_fold(1, |all: i64, key| Some(all.wrapping_mul(stats?.column(key.column()?.key)?.distinct)));
    let has_many = match tuning.most_open_partitions {
        ..0 => tuning.sort_partitions,
        1 => true,
        0 => partitions.is_none_or(|count| count > (tuning.task_megabytes() / MEGABYTES_PER_WRITER).into()),
        most => partitions.is_none_or(|count| count > most.into()),
    };
    has_many && !keys.iter().all(is_constant)
}

/// It takes the place of a shuffle into buckets.
fn add_sink(graph: &mut Graph, file_sink: Id, write: &Write) {
    let mut spread = write.dynamic_values().to_vec();
    let has_buckets = write.table.as_ref().is_some_and(|it| it.storage.buckets.is_some());
    let rows = graph.get(file_sink).parent();
    let buckets = rows
        .parents()
        .next()
        .and_then(|op| Some((op.id, op.sink().filter(|it| matches!(it.purpose, Purpose::Buckets | Purpose::RowIds))?)));
    let (rows, stats) = (rows.id, rows.stats.clone());
    if let Some((id, sink)) = buckets {
        spread.extend(sink.partition_by.iter().filter(|_| has_buckets).cloned());
        graph.bypass(id);
    }
    let keys = spread.iter().chain(write.row_id()).cloned().collect();
    let sink = graph.sink(rows, ReduceSink::new(keys, spread, None, Purpose::DynamicPartitions));
    let select = graph.select_all(sink, false);
    graph.move_child(file_sink, rows, select);
    [sink, select].into_iter().for_each(|id| graph.get_mut(id).stats = stats.clone());
}
