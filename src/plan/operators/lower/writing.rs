//! The operators around a write: a shuffle into buckets before it, and beside it a grouping that
//! gathers column statistics (`ColumnStatsAutoGatherContext`).

use super::Lowering;
use crate::base::Purpose;
use crate::catalog::{DataType, Table, TableKind};
use crate::plan::descriptors::{Aggregate, Operation, Write};
use crate::plan::expr::{Expr, Function, Udaf};
use crate::plan::operators::{Id, Kind, ReduceSink};
use crate::settings::Tuning;

impl Lowering<'_> {
    pub(super) fn write(&mut self, mut rows: Id, write: &Write) -> Id {
        match write.operation {
            Operation::Insert | Operation::Materialization => {}
            Operation::Change(_) => self.name_last_shuffle(rows, Purpose::RowIds),
            Operation::CardinalityCheck => self.name_last_shuffle(rows, Purpose::CardinalityCheck),
        }
        if let Some(sink) = write.table.as_ref().and_then(|table| into_buckets(write, table, self.optimizer.tuning)) {
            rows = self.shuffle(rows, sink);
        }
        let file_sink = self.graph.then(rows, Kind::FileSink(write.clone()));
        if let Some(statistics) = self.gathering(write) {
            let measured = self.graph.select_all(rows, false);
            let gathered = self.group(measured, statistics, Some(file_sink));
            self.graph.result(gathered);
        }
        file_sink
    }

    /// For one whose clause Hive has written, not the user.
    fn name_last_shuffle(&mut self, rows: Id, purpose: Purpose) {
        let last = self.graph.get(rows).chain().find(|it| it.sink().is_some()).map(|it| it.id);
        if let Some(Kind::ReduceSink(sink)) = last.map(|id| self.graph.kind_mut(id)) {
            sink.purpose = purpose;
        }
    }

    fn gathering(&mut self, write: &Write) -> Option<Aggregate> {
        let tuning = self.optimizer.tuning;
        let has_stats =
            |ty: &DataType| ty.can_have_stats() && (*ty != DataType::Date || tuning.release.gathers_for_dates());
        let is_measurable =
            |table: &Table| table.kind() == TableKind::Files && table.columns.iter().all(|it| has_stats(&it.ty));
        let is_possible = match write.operation {
            _ if self.changes_rows && tuning.release.skips_gathering_in_changes() => false,
            _ if write.is_new && !tuning.release.gathers_for_new_tables() => false,
            Operation::Insert => write.table.as_deref().is_some_and(is_measurable),
            Operation::Change(_) | Operation::Materialization => false,
            Operation::CardinalityCheck => true,
        };
        if !(tuning.gather_stats && tuning.gather_column_stats && is_possible) {
            return None;
        }
        let (stored, dynamic) = write.values.split_at(write.values.len() - write.dynamic_keys);
        let calls: Vec<_> = match tuning.release.gathers_with_plain_aggregates() {
            true => stored.iter().flat_map(measures).chain([(Udaf::Count, Vec::new())]).collect(),
            false => stored.iter().map(|value| (Udaf::ComputeStats, vec![value.clone()])).collect(),
        };
        let calls = calls.into_iter().map(|(name, args)| self.graph.columns.call(name, args)).collect();
        let keys = write.static_keys.iter().chain(dynamic).map(|key| self.graph.columns.define(key.clone())).collect();
        Some(Aggregate { keys, calls, sets: None })
    }
}

fn into_buckets(write: &Write, table: &Table, tuning: &Tuning) -> Option<ReduceSink> {
    let buckets = table.storage.buckets.filter(|_| !table.storage.bucket_columns.is_empty());
    let count = buckets.map(|buckets| reducers_for(buckets, tuning));
    if let Some(row_id) = write.row_id() {
        // A row id as an int is the number of the row's bucket, which an unbucketed table has too.
        let bucket = Expr::Call(Function::Cast, vec![row_id.clone()], DataType::Int);
        let keys = Vec::from_iter(tuning.release.sorts_changed_rows().then(|| row_id.clone()));
        return Some(ReduceSink::new(keys, vec![bucket], count, Purpose::RowIds));
    }
    let count = count?;
    let value_of = |name: &String| Some(write.values[table.columns.iter().position(|it| it.name == *name)?].clone());
    let spread: Vec<Expr> = table.storage.bucket_columns.iter().filter_map(value_of).collect();
    let keys: Vec<Expr> = table.storage.sort_columns.iter().filter_map(|(name, _)| value_of(name)).collect();
    let keys = if keys.is_empty() && tuning.sort_buckets { spread.clone() } else { keys };
    Some(ReduceSink::new(keys, spread, Some(count), Purpose::Buckets))
}

/// The plain aggregates that make up one column's statistics.
fn measures(value: &Expr) -> Vec<(Udaf, Vec<Expr>)> {
    let length = Expr::Call(Function::Length, vec![value.clone()], DataType::Int);
    let calls: &[(Udaf, &Expr)] = match value.ty() {
        DataType::Boolean => &[(Udaf::Count, value); 3],
        DataType::Binary => &[(Udaf::Max, &length), (Udaf::Avg, &length), (Udaf::Count, value)],
        ty if ty.is_text() => {
            &[(Udaf::Max, &length), (Udaf::Avg, &length), (Udaf::Count, value), (Udaf::ComputeBitVector, value)]
        }
        _ => &[(Udaf::Min, value), (Udaf::Max, value), (Udaf::Count, value), (Udaf::ComputeBitVector, value)],
    };
    calls.iter().map(|&(name, arg)| (name, vec![arg.clone()])).collect()
}

/// Each reducer writes the same number of buckets.
fn reducers_for(buckets: u32, tuning: &Tuning) -> i32 {
    let buckets = i32::try_from(buckets).unwrap_or(i32::MAX);
    let most = if tuning.fixed_reducers > 0 { tuning.fixed_reducers } else { tuning.max_reducers };
    (1..=buckets.min(most)).rev().find(|count| buckets % count == 0).unwrap_or(1)
}
