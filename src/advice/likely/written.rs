//! What a write is likely to leave, and what ANALYZE is likely to find.

use super::Flow;
use super::computed::of_expression;
use super::shape::Shape;
use super::table::{self, expansion};
use crate::catalog::{Bound, ColumnStats, Contents, DataType, FileFormat, Selection, Table};
use crate::estimate::widths::object_bytes;
use crate::plan::descriptors::{Scan, Write};
use crate::plan::expr::Columns;

#[derive(Clone, Debug)]
pub struct Written {
    pub write: Write,
    pub rows: f64,
    pub file_bytes: f64,
    /// None if the values of a dynamic key are unknown.
    pub partitions: Option<f64>,
    /// Of the stored columns.
    shapes: Vec<Shape>,
}

impl Written {
    pub(super) fn of(write: &Write, flow: &Flow) -> Self {
        let mut shapes: Vec<Shape> = write.values.iter().map(|value| of_expression(value, flow)).collect();
        let (keys, rows) = (shapes.split_off(shapes.len() - write.dynamic_keys), flow.rows.mid);
        let format = write.table.as_ref().map_or(FileFormat::Text, |table| table.format());
        let file_bytes = rows * shapes.iter().map(|it| it.as_value().mid).sum::<f64>() / expansion(format).mid;
        let partitions: Option<f64> = keys.iter().map(|it| Some(it.distinct?.mid)).product();
        let partitions = partitions.map(|count| count.min(rows).max(1.0));
        Self { write: write.clone(), rows, file_bytes, partitions, shapes }
    }

    pub fn buckets(&self) -> Option<i64> {
        self.write.table.as_ref()?.storage.buckets.map(i64::from)
    }

    /// What later statements find of it in `table`.
    pub fn contents(&self, table: &Table) -> Contents {
        contents(table, self.rows, self.file_bytes, &self.shapes)
    }
}

/// None if nothing is known of its size.
pub fn contents_of(selection: &Selection) -> Option<Contents> {
    let (table, mut keys) = (selection.table.clone(), Columns::default());
    let columns = table.columns.iter().map(|column| keys.add(&column.name, column.ty.clone())).collect();
    let scan = Scan {
        keys: Default::default(),
        read: 0,
        table,
        columns,
        fixed_lengths: Vec::new(),
        has_cached_columns: false,
    };
    let flow = table::scan(&scan, selection, None)?;
    let shapes: Vec<Shape> = flow.columns.into_vec().into_iter().map(|(_, shape)| shape).collect();
    let file_bytes = selection.parts.iter().filter_map(|part| part.file_bytes()).map(|bytes| bytes as f64).sum();
    Some(contents(&scan.table, flow.rows.mid, file_bytes, &shapes))
}

/// The raw size of ORC is that of Java's objects. For other formats it is near that of the files.
fn contents(table: &Table, rows: f64, file_bytes: f64, shapes: &[Shape]) -> Contents {
    let as_object = |it: &Shape| match &it.ty {
        ty if ty.is_nested() => it.bytes.mid * table::NESTED_OBJECTS,
        ty => object_bytes(ty, if ty.is_text() { it.bytes.mid - 1.0 } else { 6.0 }),
    };
    let raw_bytes = match table.format() {
        FileFormat::Orc => rows * shapes.iter().map(|it| it.present * as_object(it)).sum::<f64>(),
        _ => file_bytes,
    };
    let measured = table.columns.iter().zip(shapes).filter(|(column, _)| column.ty.can_have_stats());
    let columns = measured.map(|(column, shape)| (column.name.clone(), column_stats(shape, rows))).collect();
    Contents { rows, raw_bytes, file_bytes, columns }
}

fn column_stats(shape: &Shape, rows: f64) -> ColumnStats {
    let bound = |value: f64| {
        if shape.ty.is_integer() || shape.ty.is_time() { Bound::Whole(value as i64) } else { Bound::Real(value) }
    };
    let (low, high) = shape.range.map(|(low, high)| (bound(low), bound(high))).unzip();
    let share_of_rows = |share: f64| (shape.ty == DataType::Boolean).then_some((rows * shape.present * share) as i64);
    let true_share = shape.true_share.unwrap_or(0.5);
    ColumnStats {
        nulls: (rows * (1.0 - shape.present)) as i64,
        distinct: Some(shape.distinct.map_or(rows, |it| it.mid.min(rows)).ceil() as i64),
        mean_length: shape.ty.is_text().then_some((shape.bytes.mid - 1.0) * shape.present),
        trues: share_of_rows(true_share),
        falses: share_of_rows(1.0 - true_share),
        low,
        high,
        longest: None,
    }
}
