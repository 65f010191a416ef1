//! The column statistics of a scan: stored ones, ones made from partition names, and invented ones.

use super::widths::assumed_length;
use super::{Basis, ColumnEstimate, ScanColumn, ScanRequest, State, Stats, bytes_of_columns};
use crate::catalog::{Bound, ColumnStats, ColumnSummary, DataType, Selection, key_values};
use crate::settings::Tuning;

/// Gives the new basis of the size, if it changed. Statistics are invented for `invented_rows` rows.
pub(super) fn add(
    stats: &mut Stats,
    request: &ScanRequest,
    summary: Option<&ColumnSummary>,
    invented_rows: i64,
    tuning: &Tuning,
) -> Option<Basis> {
    let ScanRequest { selection, read, .. } = *request;
    let (table, release) = (&selection.table, tuning.release);
    let stored: Vec<_> = request.stored().collect();
    let mut columns: Vec<_> =
        stored.iter().filter_map(|it| Some(measured(it, summary?.columns.get(it.name)?, tuning))).collect();
    // The optimizer keeps blank statistics where no partition is read (`RelOptHiveTable.updateColStats`).
    if table.is_partitioned() && selection.parts.is_empty() && request.has_cached_columns {
        columns = stored.iter().map(|it| ColumnEstimate::new(it.key, it.ty.clone(), 0.0, 0)).collect();
    }
    let none_found = columns.is_empty();

    // A partitioned table gets invented statistics only if a request for real ones has brought none.
    let is_refused = summary.is_some_and(|it| !it.refused.is_empty());
    let invents = release.invents_column_stats()
        && if table.is_partitioned() {
            none_found || is_refused
        } else {
            tuning.estimate_stats || !release.can_refuse_invented_stats()
        };
    if invents {
        let missing = stored.iter().filter(|it| summary.is_none_or(|summary| !summary.columns.contains_key(it.name)));
        columns.extend(missing.map(|it| invented(it, request.length(it.name, it.ty, tuning), invented_rows, tuning)));
    }
    let has_all_stored = columns.len() == stored.len();
    let key_position = |it: &ScanColumn| table.partition_keys.iter().position(|key| key.name == it.name);
    columns.extend(read.iter().filter_map(|it| {
        Some(partition_key(it, key_position(it)?, selection, request.length(it.name, it.ty, tuning)))
    }));

    let by_columns = bytes_of_columns(stats.rows, &columns);
    let any_invented = columns.iter().any(|column| column.is_invented);
    let (bytes, basis) = if table.is_partitioned() && none_found && (stored.is_empty() || !request.has_cached_columns) {
        let add = if release.adds_sizes_safely() { i64::saturating_add } else { i64::wrapping_add };
        (add(stats.bytes, by_columns), Some(Basis::SizePlusColumns))
    } else if by_columns < 1
        || columns.is_empty()
        || release.needs_every_column_for_size() && !table.is_partitioned() && !has_all_stored
    {
        (stats.bytes, None)
    } else {
        (by_columns, Some(if any_invented { Basis::InventedColumns } else { Basis::Columns }))
    };
    if basis.is_some() {
        stats.resize(stats.rows, bytes, release);
    }
    if selection.parts.is_empty() {
        stats.basic_state = State::Complete;
    }
    let expected = if table.is_partitioned() { read.len() } else { stored.len() };
    let is_partial = any_invented || columns.len() < expected || summary.is_some_and(|it| it.is_partial && !none_found);
    stats.column_state = match columns.iter().any(|column| !column.is_invented) {
        true if is_partial => State::Partial,
        false if expected > 0 => State::None,
        _ => State::Complete,
    };
    for column in &mut columns {
        let span = column.range.map(|(low, high)| high.as_i64().wrapping_sub(low.as_i64()).wrapping_add(1));
        column.is_unique = column.distinct >= stats.rows || span == Some(stats.rows);
    }
    stats.columns = columns.into();
    basis
}

/// `StatsUtils.getColStatistics`. It drops the distinct counts of dates and timestamps.
fn measured(column: &ScanColumn, stored: &ColumnStats, tuning: &Tuning) -> ColumnEstimate {
    let length = stored.mean_length.unwrap_or(assumed_length(column.ty, tuning) as f64);
    let mut estimate = ColumnEstimate::new(column.key, column.ty.clone(), length, 0);
    if *column.ty == DataType::Timestamp && !tuning.release.knows_timestamp_ranges() {
        return estimate;
    }
    (estimate.nulls, estimate.trues, estimate.falses) =
        (stored.nulls, stored.trues.unwrap_or(0), stored.falses.unwrap_or(0));
    estimate.distinct = match column.ty {
        DataType::Boolean => 1 + i64::from(estimate.trues > 0 && estimate.falses > 0),
        DataType::Date | DataType::Timestamp => 0,
        _ => stored.distinct.unwrap_or(0),
    };
    // Java reads an absent number as 0.
    let zero = (column.ty.is_numeric() && !matches!(column.ty, DataType::Decimal(..))).then_some(Bound::Whole(0));
    estimate.range = stored.low.or(zero).zip(stored.high.or(zero));
    estimate
}

/// `StatsUtils.estimateColStats`. Its ranges for fractions start above 0.
fn invented(column: &ScanColumn, length: i64, rows: i64, tuning: &Tuning) -> ColumnEstimate {
    let release = tuning.release;
    // In days and in seconds since 1970.
    let (last_day, last_second) =
        if release.invents_times_until_2030() { (22_279, 1_924_991_999) } else { (20_089, 1_735_689_599) };
    let share = |percent: f32| (f64::from(rows as f32 * percent.min(100.0)) / 100.0) as i64;
    let whole = |low: i64, high: i64| Some((Bound::Whole(low), Bound::Whole(high)));
    let mut estimate =
        ColumnEstimate::new(column.key, column.ty.clone(), length as f64, share(tuning.distinct_percent).max(1));
    (estimate.nulls, estimate.is_invented) = (share(tuning.null_percent).min(rows), true);
    estimate.range = match column.ty {
        DataType::TinyInt => whole(i8::MIN.into(), i8::MAX.into()),
        DataType::SmallInt => whole(i16::MIN.into(), i16::MAX.into()),
        DataType::Int | DataType::BigInt if (*column.ty == DataType::Int) == release.swaps_invented_ranges() => {
            whole(i64::MIN, i64::MAX)
        }
        DataType::Int | DataType::BigInt => whole(i32::MIN.into(), i32::MAX.into()),
        DataType::Float | DataType::Decimal(..) => Some((Bound::Real(1.4e-45), Bound::Real(f32::MAX.into()))),
        DataType::Double => Some((Bound::Real(f64::from_bits(1)), Bound::Real(f64::MAX))),
        DataType::Date if release.invents_recent_times() => whole(10_593, last_day),
        DataType::Timestamp if release.invents_recent_times() => whole(915_148_800, last_second),
        DataType::Date => whole(0, 25_201),
        _ => None,
    };
    if *column.ty == DataType::Boolean {
        (estimate.distinct, estimate.trues, estimate.falses) = (2, (rows / 2).max(1), (rows / 2).max(1));
    }
    estimate
}

fn partition_key(column: &ScanColumn, position: usize, selection: &Selection, length: i64) -> ColumnEstimate {
    let values = key_values(&selection.parts, position);
    let mut estimate = ColumnEstimate::new(
        column.key,
        column.ty.clone(),
        length as f64,
        selection.partitions().filter(|_| selection.is_summed()).unwrap_or(values.len()) as i64,
    );
    if column.ty.is_integer() {
        let numbers = || values.iter().filter_map(|value| value.parse::<i64>().ok());
        estimate.range = Some((
            Bound::Whole(numbers().min().unwrap_or(i64::MAX)),
            Bound::Whole(numbers().max().unwrap_or(i64::MIN)),
        ));
    } else if column.ty.is_numeric() {
        let numbers = || values.iter().filter_map(|value| value.parse::<f64>().ok());
        estimate.range =
            Some((Bound::Real(numbers().fold(f64::MAX, f64::min)), Bound::Real(numbers().fold(0.0, f64::max))));
    }
    estimate
}
