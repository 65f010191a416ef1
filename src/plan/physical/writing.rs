//! The operators around a write: a shuffle into buckets or by partition before it, and after it a grouping that
//! gathers column statistics (`ColumnStatsAutoGatherContext`).

use super::grouping;
use super::lower::Lowering;
use crate::base::Engine;
use crate::catalog::{DataType, Table, TableKind};
use crate::plan::expr::Expr;
use crate::plan::node::{Aggregate, Node, Op, Shuffle, Write};
use crate::settings::Tuning;

pub const BUCKETS: &str = "buckets by";
pub const BY_PARTITION: &str = "partitions by";
pub const STATISTICS: &str = "column statistics";
/// ORC's writers may take half of a heap that is 80 % of the container, and each needs a stripe of 64 MiB.
const MEGABYTES_PER_WRITER: i32 = 160;

impl Lowering<'_> {
    pub(super) fn write(&mut self, mut node: Node, write: Write) -> Node {
        let (tuning, Some(table)) = (self.optimizer.tuning, write.table.clone()) else {
            return node.then(Op::Write(write));
        };
        let value_of =
            |name: &String| Some(write.values[table.columns.iter().position(|it| it.name == *name)?].clone());
        if let Some(buckets) = table.storage.buckets.filter(|_| !table.storage.bucket_columns.is_empty()) {
            let spread: Vec<Expr> = table.storage.bucket_columns.iter().filter_map(value_of).collect();
            let keys: Vec<Expr> = table.storage.sort_columns.iter().filter_map(|(name, _)| value_of(name)).collect();
            let keys = if keys.is_empty() && tuning.sort_buckets { spread.clone() } else { keys };
            node = node.shuffled(keys, spread, Some(reducers_for(buckets, tuning)), BUCKETS).select_all(false);
        }
        let stats = self.gathering(&write, &table);
        let node = node.then(Op::Write(write));
        let Some(stats) = stats else { return node };
        grouping::lower(node.select_all(false), stats, STATISTICS, tuning)
    }

    fn gathering(&mut self, write: &Write, table: &Table) -> Option<Aggregate> {
        let tuning = self.optimizer.tuning;
        let is_modern = tuning.release.gathers_for_new_tables();
        let is_possible = table.kind() == TableKind::Files
            && table.columns.iter().all(|it| it.ty.can_have_stats())
            && (is_modern || !write.is_new);
        if !(tuning.gather_stats && tuning.gather_column_stats && is_possible) {
            return None;
        }
        let (stored, dynamic) = write.values.split_at(write.values.len() - write.dynamic_keys);
        let calls: Vec<_> = match is_modern {
            true => stored.iter().flat_map(measures).chain([("count", Vec::new())]).collect(),
            false => stored.iter().map(|value| ("compute_stats", vec![value.clone()])).collect(),
        };
        let calls = calls.into_iter().map(|(name, args)| self.columns.call(name, args)).collect();
        let keys = write.static_keys.iter().chain(dynamic).map(|key| self.columns.define(key.clone())).collect();
        Some(Aggregate { keys, calls, sets: None })
    }
}

/// The plain aggregates that make up one column's statistics.
fn measures(value: &Expr) -> Vec<(&'static str, Vec<Expr>)> {
    let length = Expr::Call("length", vec![value.clone()], DataType::Int);
    let calls: &[(&'static str, &Expr)] = match value.ty() {
        DataType::Boolean => &[("count", value); 3],
        DataType::Binary => &[("max", &length), ("avg", &length), ("count", value)],
        ty if ty.is_text() => &[("max", &length), ("avg", &length), ("count", value), ("compute_bit_vector", value)],
        _ => &[("min", value), ("max", value), ("count", value), ("compute_bit_vector", value)],
    };
    calls.iter().map(|&(name, arg)| (name, vec![arg.clone()])).collect()
}

/// Each reducer writes the same number of buckets.
fn reducers_for(buckets: u32, tuning: &Tuning) -> i32 {
    let buckets = i32::try_from(buckets).unwrap_or(i32::MAX);
    let most = if tuning.fixed_reducers > 0 { tuning.fixed_reducers } else { tuning.max_reducers };
    (1..=buckets.min(most)).rev().find(|count| buckets % count == 0).unwrap_or(1)
}

/// Sorts the rows by their dynamic partition, so that a task has one file open at a time
/// (`SortedDynPartitionOptimizer`).
pub fn sort_partitions(node: &mut Node, tuning: &Tuning) {
    let Op::Write(write @ Write { dynamic_keys: 1.., .. }) = &node.op else { return };
    let keys = &write.values[write.values.len() - write.dynamic_keys..];
    let is_constant = |key: &Expr| {
        let selects =
            node.input().chain().map_while(|it| if let Op::Select(select) = &it.op { Some(select) } else { None });
        selects
            .flat_map(|select| &select.items)
            .any(|(column, expr)| key.column() == Some(column) && expr.constant().is_some())
    };
    let stats = node.input().stats.as_ref().filter(|_| tuning.engine == Engine::Tez);
    let partitions =
        keys.iter().try_fold(1, |all: i64, key| Some(all.wrapping_mul(stats?.column(key.column()?.key)?.distinct)));
    let is_wanted = match tuning.most_open_partitions {
        ..0 => tuning.sort_partitions,
        1 => true,
        0 => partitions.is_none_or(|count| count > (tuning.task_megabytes() / MEGABYTES_PER_WRITER).into()),
        most => partitions.is_none_or(|count| count > most.into()),
    };
    if !is_wanted || keys.iter().all(is_constant) {
        return;
    }
    let mut spread = keys.to_vec();
    node.inputs[0].update(|mut input| {
        if let Some(Op::Shuffle(buckets @ Shuffle { purpose: BUCKETS, .. })) = input.inputs.first().map(|it| &it.op) {
            spread.extend(buckets.partition_by.iter().cloned());
            input.inputs[0].bypass();
        }
        let stats = input.stats.clone();
        let mut sorted = Node { stats, ..input.shuffled(spread.clone(), spread, None, BY_PARTITION) };
        if let Op::Shuffle(shuffle) = &mut sorted.op {
            shuffle.is_aside = true;
        }
        sorted
    });
}
