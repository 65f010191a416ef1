//! The size of a shuffle from a pasted plan alone. Hive's own figures are all there is, so the range is wide.

use super::Guess;
use super::shape::Shape;
use super::size::{Evidence, Likely, Range};
use crate::catalog::DataType;
use crate::paste::explain::Sink;

/// Real bytes for each byte that Hive believes. Without column statistics it sees no projection or grouping.
const WITH_COLUMN_STATS: Guess = Guess::new(0.03, 0.2, 1.5);
const WITHOUT_COLUMN_STATS: Guess = Guess::new(0.002, 0.05, 1.5);
/// Real rows for each row that it believes.
const ROWS_WITH_COLUMN_STATS: Guess = Guess::within(1.0, 3.0);
const ROWS_WITHOUT_COLUMN_STATS: Guess = Guess::new(0.02, 1.0, 3.0);

pub fn of_sinks(sinks: &[&Sink]) -> Option<Likely> {
    let (mut bytes, mut records) = (Guess::exactly(0.0), 0.0);
    for sink in sinks {
        let (rows, believed) = sink.size.map(|(rows, bytes)| (rows.max(0) as f64, bytes.max(0) as f64))?;
        let sum = |types: &[DataType], width: fn(&Shape) -> Guess| {
            types.iter().map(|ty| width(&Shape::of_type(ty))).sum::<Guess>()
        };
        let own = match (&sink.types, sink.has_column_stats) {
            (Some((keys, values)), is_informed) => {
                let record = sum(keys, Shape::as_key) + sum(values, Shape::as_value) + Guess::exactly(2.0);
                (if is_informed { ROWS_WITH_COLUMN_STATS } else { ROWS_WITHOUT_COLUMN_STATS } * record)
                    .map(|it| it * rows)
            }
            (None, is_informed) => {
                if is_informed { WITH_COLUMN_STATS } else { WITHOUT_COLUMN_STATS }.map(|it| it * believed)
            }
        };
        (bytes, records) = (bytes + own, records + rows);
    }
    (!sinks.is_empty()).then(|| Likely { records, ..Likely::of_size(Range::of(bytes), Evidence::Explained) })
}
