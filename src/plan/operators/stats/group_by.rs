//! GROUP BY. Without column statistics the mappers reduce nothing and the reducers halve the rows. With them,
//! each mapper gives at most one row for each combination of key values, if those fit in its hash table.

use super::expression::of_expression;
use crate::catalog::{Bound, DataType};
use crate::estimate::widths::assumed_length;
use crate::estimate::{ByKey, ColumnEstimate, ColumnKey, Distinct, State, Stats};
use crate::plan::descriptors::Aggregate;
use crate::plan::expr::{AggregateCall, Column, Expr, Udaf, Value};
use crate::plan::operators::{Kind, Mode, Op};
use crate::settings::Tuning;

/// What Hive adds to each entry of the hash table, and to the state of each aggregate in it.
const OBJECT_OVERHEAD: i64 = 64;

/// None if it depends on the size of a scan that is unknown.
pub fn derive(aggregate: &Aggregate, mode: Mode, op: Op, input: &Stats, tuning: &Tuning) -> Option<Stats> {
    let release = tuning.release;
    let is_last = matches!(mode, Mode::MergePartial | Mode::Complete);
    let own_sets = aggregate.sets.as_ref().map(|(_, sets)| sets.len() as i64);
    // The sets are made by the first grouping that has them.
    let earlier = op.parent().chain().find_map(|it| Some((it, it.kind().aggregate()?.0)));
    let sets = own_sets.filter(|_| is_last || mode == Mode::Hash || earlier.is_none_or(|(_, it)| it.sets.is_none()));
    let mut stats = input.clone();
    let feeds_event = op.children().any(|it| matches!(it.kind(), Kind::Event(it) if !it.is_bloom_filter));
    if input.has_columns() && feeds_event && release.sizes_events_by_rows() {
        stats.scale(input.rows / 2, release);
    } else if input.has_columns() {
        let id = aggregate.sets.iter().map(|(id, _)| (id.key, Expr::Constant(Value::Whole(0), id.ty.clone())));
        let keys = aggregate.keys.iter().map(|(column, expr)| (column.key, expr.clone())).chain(id);
        stats.columns = keys.filter_map(|(key, expr)| of_expression(key, &expr, input, tuning)).collect();
        let groups = Groups::of(&stats.columns, input.rows, tuning);
        let rows = match (mode, sets) {
            (Mode::MergePartial | Mode::Complete, Some(sets)) => input.rows.min(groups.product.saturating_mul(sets)),
            (Mode::MergePartial | Mode::Complete, None) => {
                let (first, keys) = earlier.map_or((op, &aggregate.keys), |(op, earlier)| (op, &earlier.keys));
                input.rows.min(groups.product).max(groups.least).min(source_rows(first, keys, tuning)?)
            }
            (Mode::Hash, _) if fits_in_memory(&stats.columns, aggregate, tuning) => {
                let tasks = map_tasks(op, input, tuning)?;
                let hashed = |sets: i64| {
                    (input.rows.saturating_mul(sets) / 2).min(groups.product.saturating_mul(tasks).saturating_mul(sets))
                };
                match sets {
                    Some(sets) => hashed(sets),
                    None => {
                        hashed(1).max(groups.least).min(source_rows(op, &aggregate.keys, tuning)?.saturating_mul(tasks))
                    }
                }
            }
            (_, Some(sets)) => input.rows.saturating_mul(sets),
            (_, None) => input.rows.min(source_rows(op, &aggregate.keys, tuning)?),
        };
        stats.recount(rows, Distinct::Keep, release);
    } else {
        // The input's columns stay. An aggregate has the same name in each grouping, so it is not added twice.
        let repeated =
            earlier.filter(|_| matches!(mode, Mode::MergePartial | Mode::Partials)).map_or(0, |(_, it)| it.calls.len());
        stats.columns.truncate(input.columns.len().saturating_sub(repeated));
        stats.columns.iter_mut().for_each(|column| column.key = 0);
        stats.scale(if is_last { input.rows / 2 } else { input.rows.saturating_mul(sets.unwrap_or(1)) }, release);
    }
    if !aggregate.calls.is_empty() {
        let results: Vec<_> =
            aggregate.calls.iter().map(|(column, call)| result(column, call, stats.rows, input, tuning)).collect();
        stats.columns.extend(results);
        if stats.column_state != State::None {
            stats.recount(stats.rows, Distinct::Keep, release);
        }
        if aggregate.keys.is_empty() {
            stats.recount(1, Distinct::Shrink(&[]), release);
        }
    }
    Some(stats)
}

struct Groups {
    /// Of the keys' distinct counts, with NULL as one more value.
    product: i64,
    least: i64,
}

impl Groups {
    fn of(keys: &[ColumnEstimate], rows: i64, tuning: &Tuning) -> Self {
        let product =
            keys.iter().map(|key| key.distinct.saturating_add((key.nulls > 0).into())).fold(1, i64::saturating_mul);
        let widest = keys.iter().map(|key| key.distinct).max().filter(|_| tuning.release.bounds_groups_by_keys());
        Self { product: if product == 0 { rows / 2 } else { product }, least: widest.unwrap_or(0) }
    }
}

/// Hive's guess: the scan's believed size over the largest split, even where the grouping runs in a reducer.
fn map_tasks(op: Op, input: &Stats, tuning: &Tuning) -> Option<i64> {
    let (bytes, each) = match op.only_ancestor(|it| it.parents().len() == 0) {
        Some(only) => (only.stats()?.bytes, tuning.max_split_bytes),
        None => (input.bytes, tuning.bytes_per_reducer),
    };
    Some(((bytes as f64 / each as f64).ceil() as i32).into())
}

/// From 4.0, the rows at the earliest shuffle that already had these keys bound the groups.
fn source_rows(grouping: Op, keys: &[(Column, Expr)], tuning: &Tuning) -> Option<i64> {
    if !tuning.release.bounds_groups_by_source() {
        return Some(i64::MAX);
    }
    let mut source = grouping.parent();
    let mut keys: Vec<Expr> = keys.iter().map(|(_, key)| key.clone()).collect();
    // The keys that a sink delivers have no table's alias, so the search ends at once.
    let mut next = Some(source).filter(|it| !keys.is_empty() && it.sink().is_none());
    while let Some(op) = next.take() {
        match op.kind() {
            Kind::ReduceSink(_) => source = op,
            // The search ends where a column changes its table's alias (`OperatorUtils.findSourceRS`).
            Kind::Select(_) if op.parent().kind().aggregate().is_some() || op.branches() => break,
            Kind::Select(_) | Kind::GroupBy(_) | Kind::Limit(_) | Kind::Join(_) | Kind::Filter(_) => {}
            _ => break,
        }
        let before = keys.clone();
        Expr::inline_all(&mut keys, op.kind().definitions());
        if let Some(first_table) = first_table_below(op, grouping) {
            let changes_alias = |(old, new): (&Expr, &Expr)| {
                old.column().is_some() && new.column().is_some_and(|it| !first_table.contains(&it.key))
            };
            if before.iter().zip(&keys).any(changes_alias) {
                break;
            }
        }
        let results = ByKey::new(op.kind().aggregate().map_or(&[][..], |(aggregate, _)| &aggregate.calls));
        let is_result = |key: &Expr| key.column().is_some_and(|column| results.get(column.key).is_some());
        next = op.parents().find(|parent| {
            let outputs = parent.outputs();
            let outputs = ByKey::new(&outputs);
            keys.iter().all(|key| key.uses_only(&outputs) && !is_result(key))
        });
    }
    Some(source.stats()?.rows)
}

/// If the operator is the SELECT that ends a subquery of joins, the columns that keep their alias across it.
fn first_table_below<'g>(op: Op<'g>, grouping: Op) -> Option<&'g [ColumnKey]> {
    let Kind::Select(select) = op.kind() else { return None };
    // Calcite computes the expressions of a grouping in a subquery.
    let computes = || grouping.kind().expressions().iter().any(|expr| expr.column().is_none());
    let ends_subquery = !select.is_star || op.id == grouping.parent().id && computes();
    match op.parent().chain().find(|it| !it.kind().passes_columns())?.kind() {
        Kind::Join(join) if ends_subquery => join.naming.first_table.as_deref(),
        _ => None,
    }
}

fn fits_in_memory(keys: &[ColumnEstimate], aggregate: &Aggregate, tuning: &Tuning) -> bool {
    let bytes = i64::from(tuning.task_megabytes())
        * if tuning.release.counts_memory_in_mebibytes() { 1 << 20 } else { 1_000_000 };
    let room = (bytes as f32 * tuning.hash_memory_share * tuning.hash_flush_share).round() as i32;
    let key_bytes = keys.iter().map(|key| key.mean_length.ceil() as i64);
    let state_bytes = aggregate.calls.iter().map(|(_, call)| OBJECT_OVERHEAD + call.state_bytes());
    let entry = key_bytes.chain(state_bytes).fold(OBJECT_OVERHEAD, i64::saturating_add);
    keys.iter().map(|key| key.distinct).fold(entry, i64::saturating_mul) < room.into()
}

fn result(column: &Column, call: &AggregateCall, rows: i64, input: &Stats, tuning: &Tuning) -> ColumnEstimate {
    let mut estimate =
        ColumnEstimate::new(column.key, column.ty.clone(), assumed_length(&column.ty, tuning) as f64, rows);
    let argument = match call.args.as_slice() {
        // The shuffle gives the argument of a DISTINCT a name under which Hive finds no estimate.
        [only] if tuning.release.gives_aggregates_ranges() && !call.distinct => of_expression(0, only, input, tuning),
        _ => None,
    };
    if let Some(ColumnEstimate { range: Some((low, high)), nulls, .. }) = argument {
        let values = input.rows.saturating_sub(nulls);
        let is_summable = 0.0 <= low.as_f64() && low.as_f64() <= high.as_f64();
        estimate.range = match call.function {
            Udaf::Count => Some((Bound::Whole(0), Bound::Whole(values))),
            Udaf::Min | Udaf::Max => Some((low, high)),
            Udaf::Sum if is_summable && column.ty == DataType::BigInt => {
                Some((low, Bound::Whole((low.as_i64().saturating_add(high.as_i64()) / 2).saturating_mul(values))))
            }
            Udaf::Sum if is_summable => Some((low, Bound::Real((low.as_f64() + high.as_f64()) * 0.5 * values as f64))),
            _ => None,
        };
    }
    estimate
}
