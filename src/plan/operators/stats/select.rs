//! SELECT, and the reduce sink, which also passes on chosen columns. Without column statistics neither changes the size.

use super::expression::of_expression;
use crate::estimate::{Stats, bytes_of_columns};
use crate::plan::descriptors::{Select, unchanged};
use crate::plan::expr::{Column, Expr};
use crate::plan::operators::ReduceSink;
use crate::settings::Tuning;

pub fn derive(select: &Select, input: &Stats, tuning: &Tuning) -> Stats {
    if select.is_removed {
        let mut stats = input.clone();
        for column in &mut stats.columns {
            let item = select.items.iter().find(|(_, expr)| expr.column().is_some_and(|it| it.key == column.key));
            column.key = item.map_or(column.key, |(renamed, _)| renamed.key);
        }
        return stats;
    }
    let mut stats = with_items(select.items.iter().chain(&select.pruned), input, tuning);
    if input.has_columns() && !select.is_star && !select.is_in_sink {
        stats.resize(stats.rows, bytes_of_columns(stats.rows, &stats.columns), tuning.release);
    }
    stats
}

pub fn of_sink(sink: &ReduceSink, input: &Stats, tuning: &Tuning) -> Stats {
    with_items(unchanged(&sink.columns).iter(), input, tuning)
}

fn with_items<'a>(items: impl Iterator<Item = &'a (Column, Expr)>, input: &Stats, tuning: &Tuning) -> Stats {
    if !input.has_columns() {
        // Hive keeps the old statistics under their old names, where nothing finds them again.
        let mut stats = input.clone();
        stats.columns.iter_mut().for_each(|column| column.key = 0);
        return stats;
    }
    let columns = items.filter_map(|(column, expr)| of_expression(column.key, expr, input, tuning)).collect();
    Stats { columns, ..*input }
}
