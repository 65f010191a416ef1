//! The rows and column widths of a table, from the best evidence that it has.

use super::shape::Shape;
use super::size::Evidence;
use super::{Flow, Guess, changing};
use crate::advice::mappers::Mappers;
use crate::catalog::{Column, ColumnStats, DataType, FileFormat, Part, RowState, Selection, Table, key_values};
use crate::estimate::widths::{ROW_ID, object_bytes};
use crate::plan::descriptors::Scan;

/// How many bytes of ORC's raw size each packed byte of a row with nested columns takes.
pub(super) const NESTED_OBJECTS: f64 = 5.0;

/// None if nothing at all is known of its size.
pub fn scan(scan: &Scan, selection: &Selection, mappers: Option<Mappers>) -> Option<Flow> {
    let table = Some(&selection.table).filter(|table| !table.columns.is_empty() && !selection.is_unforeseen())?;
    let stats = |name: &str| selection.columns.as_ref()?.columns.get(name);
    let counted = Counted::of(selection);
    let text_scale = counted.text_scale(table);
    let by_type = |ty: &DataType| {
        let shape = Shape::of_type(ty);
        let bytes =
            text_scale.filter(|_| is_variable(ty)).map_or(shape.bytes, |scale| scale.map(|it| it * shape.bytes.mid));
        Shape { bytes, ..shape }
    };
    let row_bytes: Guess = table.columns.iter().map(|column| by_type(&column.ty).bytes).sum();
    let (mut rows, mut evidence) = (Guess::exactly(0.0), Evidence::ColumnStats);
    for part in selection.parts_read() {
        let (more, from) = part_rows(part, table, &counted, row_bytes.mid)?;
        (rows, evidence) = (rows + more, evidence.max(from));
    }
    if let Some(deletes) = selection.lake.as_ref().and_then(|it| it.deletes) {
        rows.low = (rows.low - deletes.by_equality as f64).max(0.0);
    }

    let mut columns = Vec::new();
    for column in &scan.columns {
        let key = table.partition_keys.iter().position(|key| *key.name == *column.name);
        let shape = match (key, stats(&column.name)) {
            (Some(at), _) => partition_key(at, &column.ty, &selection.parts),
            (None, stored) if let Some(lake) = &selection.lake => {
                evidence = evidence.max(if stored.is_some() { Evidence::ColumnStats } else { Evidence::RowCounts });
                let all_rows = (lake.summary.rows.unwrap_or(0) as f64).max(rows.mid).max(1.0);
                let of_table =
                    stored.map_or_else(|| by_type(&column.ty), |it| Shape::measured(&column.ty, it, all_rows));
                within_files(of_table, lake.columns.get(&*column.name), rows.mid.max(1.0))
            }
            (None, Some(stats)) => {
                // Over several partitions, the metastore reports the distinct count of the most varied one.
                let shape = Shape::measured(&column.ty, stats, rows.mid.max(1.0));
                let spread = selection.parts.len() as f64;
                let widen = |it: Guess| {
                    if it.mid * spread * 2.0 > rows.mid {
                        Guess::new(it.low, it.mid * spread, it.high * spread)
                    } else {
                        Guess { high: it.high * spread.sqrt(), ..it }
                    }
                };
                Shape { distinct: shape.distinct.map(widen), ..shape }
            }
            (None, None) if column.is_virtual && *column.name == *ROW_ID => changing::row_id(&column.ty, rows),
            (None, None) => {
                evidence = evidence.max(Evidence::RowCounts);
                by_type(&column.ty)
            }
        };
        columns.push((column.key, shape));
    }
    let tasks =
        mappers.map_or(Guess::new(1.0, 10.0, 1000.0), |it| Guess::new(it.low as f64, it.mid as f64, it.high as f64));
    Some(Flow::new(rows, columns, tasks, evidence))
}

/// Narrows a column to the bounds of the files that a filter leaves, so that the filter does not take its share twice.
fn within_files(of_table: Shape, bounds: Option<&ColumnStats>, rows: f64) -> Shape {
    let Some(bounds) = bounds else { return of_table };
    let own = Shape::measured(&of_table.ty, bounds, rows);
    let is_stepped = own.ty.is_integer() || own.ty == DataType::Date;
    let most = own.range.filter(|_| is_stepped).map_or(rows, |(low, high)| rows.min(high - low + 1.0));
    match bounds.distinct {
        Some(count) => Shape { distinct: Some(Guess::exactly(count.max(1) as f64)), bytes: of_table.bytes, ..own },
        None => Shape {
            distinct: of_table.distinct.map(|it| it.map(|count| count.min(most))),
            present: own.present,
            range: own.range.or(of_table.range),
            ..of_table
        },
    }
}

fn is_variable(ty: &DataType) -> bool {
    ty.is_text() || ty.is_nested() || *ty == DataType::Binary
}

/// The sums over the parts whose rows are counted.
#[derive(Default)]
struct Counted {
    rows: f64,
    file_bytes: f64,
    /// Of the parts that have a raw size too.
    raw_bytes: f64,
    raw_rows: f64,
}

impl Counted {
    fn of(selection: &Selection) -> Self {
        let mut sums = Self::default();
        for part in selection.parts_read() {
            let Some(rows) = counted_rows(part).map(|rows| rows as f64) else { continue };
            if let Some(bytes) = part.file_bytes().filter(|&bytes| bytes > 0) {
                let rows = part.estimated_rows().map_or(rows, |it| it as f64);
                (sums.rows, sums.file_bytes) = (sums.rows + rows, sums.file_bytes + bytes as f64);
            }
            let is_plausible =
                |&raw: &i64| raw as f64 != rows * selection.table.columns.len() as f64 && raw < i64::MAX / 2;
            if let Some(raw) = part.stats.raw_bytes.positive().filter(is_plausible) {
                (sums.raw_rows, sums.raw_bytes) = (sums.raw_rows + rows, sums.raw_bytes + raw as f64);
            }
        }
        sums
    }

    /// How much wider than our guess by type the text and nested columns are. A raw size is in another unit for
    /// each format: Java objects for ORC, characters for text, and encoded pages for Parquet.
    fn text_scale(&self, table: &Table) -> Option<Guess> {
        let sum = |keep: bool, width: &dyn Fn(&Column) -> f64| -> f64 {
            table.columns.iter().filter(|column| is_variable(&column.ty) == keep).map(width).sum()
        };
        let packed = |column: &Column| Shape::of_type(&column.ty).bytes.mid;
        let (variable, fixed) = (sum(true, &packed), sum(false, &packed));
        let raw = (self.raw_rows > 0.0).then(|| self.raw_bytes / self.raw_rows);
        let has_nested = table.columns.iter().any(|column| column.ty.is_nested());
        let (left, spread) = match (table.format(), raw) {
            _ if variable == 0.0 => return None,
            (FileFormat::Orc, Some(raw)) if has_nested => (raw / NESTED_OBJECTS - fixed, 2.5),
            (FileFormat::Orc, Some(raw)) => {
                let empty = |column: &Column| object_bytes(&column.ty, if is_variable(&column.ty) { 0.0 } else { 6.0 });
                (raw - sum(true, &empty) - sum(false, &empty), 1.5)
            }
            (FileFormat::Text, Some(raw)) => (raw - 2.0 * fixed, 1.4),
            (FileFormat::Parquet, Some(raw)) if raw - fixed > variable => (raw - fixed, 1.6),
            _ if self.rows > 0.0 => {
                // Only the files are left to go by, so stay halfway between them and the guess by type.
                let by_files =
                    (self.file_bytes / self.rows * expansion(table.format()).mid - fixed).max(variable / 8.0);
                ((by_files * variable).sqrt(), 2.5)
            }
            _ => return None,
        };
        (left > 0.0).then(|| Guess::within((left / variable).max(0.1), spread))
    }
}

fn counted_rows(part: &Part) -> Option<i64> {
    part.stats.rows.positive().or_else(|| part.foreign.as_ref()?.rows.positive()).or(part.estimated_rows())
}

/// Shuffle bytes for each byte of a file. Text may be compressed, which we cannot see.
pub(super) fn expansion(format: FileFormat) -> Guess {
    match format {
        FileFormat::Text => Guess::new(0.5, 0.9, 3.0),
        FileFormat::Orc => Guess::new(1.3, 3.5, 12.0),
        FileFormat::Parquet => Guess::new(0.9, 2.0, 8.0),
        FileFormat::Avro | FileFormat::Other => Guess::new(0.7, 1.5, 6.0),
    }
}

fn part_rows(part: &Part, table: &Table, counted: &Counted, row_bytes: f64) -> Option<(Guess, Evidence)> {
    let file_bytes = part.file_bytes().filter(|&bytes| bytes > 0).or_else(|| part.foreign.as_ref()?.bytes.positive());
    if let Some(rows) = part.estimated_rows() {
        return Some((Guess::exactly(rows as f64), Evidence::ColumnStats));
    }
    Some(match (part.stats.rows.positive(), counted_rows(part), file_bytes) {
        // Rows that were added since are not counted.
        (Some(rows), ..) => {
            let growth = if part.accuracy.basic { 1.0 } else { 1.5 };
            (Guess { high: rows as f64 * growth, ..Guess::exactly(rows as f64) }, Evidence::ColumnStats)
        }
        (_, Some(rows), _) => (Guess::within(rows as f64, 1.2), Evidence::ForeignRowCounts),
        _ if part.row_state() == RowState::Empty && file_bytes.is_none() => {
            (Guess::exactly(0.0), Evidence::ColumnStats)
        }
        (.., Some(bytes)) if counted.file_bytes > 0.0 => {
            (Guess::within(bytes as f64 * counted.rows / counted.file_bytes, 1.3), Evidence::Siblings)
        }
        (.., Some(bytes)) => {
            (expansion(table.format()).map(|times| times * bytes as f64 / row_bytes.max(1.0)), Evidence::FileSize)
        }
        _ if part.file_bytes() == Some(0) => (Guess::exactly(0.0), Evidence::FileSize),
        _ => return None,
    })
}

fn partition_key(position: usize, ty: &DataType, parts: &[Part]) -> Shape {
    let values = key_values(parts, position);
    let count = values.len().max(1) as f64;
    let mut shape = Shape { distinct: Some(Guess::exactly(count)), ..Shape::of_type(ty) };
    if ty.is_text() {
        shape.bytes = Guess::exactly(1.0 + values.iter().map(|value| value.len() as f64).sum::<f64>() / count);
    }
    shape
}
