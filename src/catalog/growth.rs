//! A table with more or fewer rows of the same kind.

use super::{Figure, Selection};

/// A column with this share of distinct values is a key, and gains a value with each row.
const NEARLY_UNIQUE: f64 = 0.5;

impl Selection {
    pub fn grown(&self, factor: f64) -> Self {
        let times = |count: i64| (count as f64 * factor).ceil() as i64;
        let grow = |figure: &mut Figure| *figure = figure.positive().map_or(*figure, |it| times(it).into());
        let (mut grown, rows) = (self.clone(), self.totals().rows.unwrap_or(i64::MAX));
        for part in &mut grown.parts {
            [&mut part.stats.rows, &mut part.stats.raw_bytes, &mut part.stats.total_bytes].into_iter().for_each(grow);
            part.foreign.iter_mut().flat_map(|it| [&mut it.rows, &mut it.bytes]).for_each(grow);
            part.detail.iter_mut().for_each(|it| it.estimated_rows = it.estimated_rows.map(times));
            if let Some(listing) = part.detail.as_mut().and_then(|it| it.listing.as_mut()) {
                listing.bytes = times(listing.bytes);
            }
        }
        for column in grown.columns.iter_mut().flat_map(|it| it.columns.values_mut()) {
            (column.nulls, column.trues, column.falses) =
                (times(column.nulls), column.trues.map(times), column.falses.map(times));
            let is_key = |distinct: i64| distinct as f64 >= rows as f64 * NEARLY_UNIQUE;
            column.distinct = column.distinct.map(|it| if is_key(it) { times(it) } else { it.min(times(rows)) });
        }
        grown
    }
}
