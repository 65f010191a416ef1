//! SELECT, and the reduce sink, which also passes on chosen columns. Without column statistics neither changes the size.

use super::expression::{of_column, of_expression};
use crate::estimate::{ColumnEstimate, Stats, bytes_of_columns};
use crate::plan::descriptors::{Select, renamings};
use crate::plan::operators::ReduceSink;
use crate::settings::Tuning;

pub fn derive(select: &Select, input: &Stats, tuning: &Tuning) -> Stats {
    if select.is_removed {
        let (mut stats, renamings) = (input.clone(), renamings(&select.items));
        for column in stats.columns.iter_mut() {
            column.key = renamings.find(column.key).map_or(column.key, |(_, new)| *new);
        }
        return stats;
    }
    let items = select.items.iter().chain(&select.pruned);
    let mut stats = with_columns(items.map(|(column, expr)| of_expression(column.key, expr, input, tuning)), input);
    if input.has_columns() && !select.is_star && !select.is_in_sink {
        stats.resize(stats.rows, bytes_of_columns(stats.rows, &stats.columns), tuning.release);
    }
    stats
}

pub fn of_sink(sink: &ReduceSink, input: &Stats, tuning: &Tuning) -> Stats {
    with_columns(sink.columns.iter().map(|column| of_column(column.key, column, input, tuning)), input)
}

fn with_columns(estimates: impl Iterator<Item = Option<ColumnEstimate>>, input: &Stats) -> Stats {
    if !input.has_columns() {
        // Hive keeps the old statistics under their old names, where nothing finds them again.
        let mut stats = input.clone();
        stats.columns.iter_mut().for_each(|column| column.key = 0);
        return stats;
    }
    let mut columns = Vec::with_capacity(estimates.size_hint().0);
    columns.extend(estimates.flatten());
    Stats { columns: columns.into(), ..*input }
}
