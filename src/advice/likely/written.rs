//! What a write is likely to leave, and the statistics that Hive would then have of it.

use std::sync::Arc;

use super::Flow;
use super::computed::of_expression;
use super::shape::Shape;
use super::table::expansion;
use crate::catalog::{Bound, ColumnStats, ColumnSummary, FileFormat, PartReader, Selection, Table, keys};
use crate::estimate::widths::object_bytes;
use crate::plan::node::Write;
use crate::settings::Tuning;

#[derive(Clone, Debug)]
pub struct Written {
    pub write: Write,
    pub rows: f64,
    pub file_bytes: f64,
    /// None if the values of a dynamic key are unknown.
    pub partitions: Option<f64>,
    shapes: Vec<Shape>,
}

impl Written {
    pub(super) fn of(write: &Write, flow: &Flow) -> Self {
        let mut shapes: Vec<Shape> = write.values.iter().map(|value| of_expression(value, flow)).collect();
        let (stored, rows) = (shapes.len() - write.dynamic_keys, flow.rows.mid);
        let format = write.table.as_ref().map_or(FileFormat::Text, |table| table.format());
        let file_bytes =
            rows * shapes[..stored].iter().map(|it| it.as_value().mid).sum::<f64>() / expansion(format).mid;
        let partitions: Option<f64> = shapes[stored..].iter().map(|it| Some(it.distinct?.mid)).product();
        shapes.splice(stored..stored, write.static_keys.iter().map(|key| of_expression(key, flow)));
        Self {
            write: write.clone(),
            rows,
            file_bytes,
            partitions: partitions.map(|count| count.min(rows).max(1.0)),
            shapes,
        }
    }

    pub fn buckets(&self) -> Option<i64> {
        self.write.table.as_ref()?.storage.buckets.map(i64::from)
    }

    /// The table as later statements find it. Its partition keys count as plain columns, since their values are
    /// unknown. `earlier` is what it held before.
    pub fn as_selection(&self, earlier: Option<&Selection>, tuning: &Tuning) -> Option<Selection> {
        let defined = self.write.table.as_ref()?;
        let mut table = Table {
            columns: defined.all_columns().cloned().collect(),
            partition_keys: Vec::new(),
            ..(**defined).clone()
        };
        let raw_width: f64 = match table.format() {
            FileFormat::Orc => self
                .shapes
                .iter()
                .map(|it| it.present * object_bytes(&it.ty, if it.ty.is_text() { it.bytes.mid - 1.0 } else { 6.0 }))
                .sum(),
            FileFormat::Parquet if tuning.release.counts_parquet_values() => defined.columns.len() as f64,
            _ => self.file_bytes / self.rows.max(1.0),
        };
        let is_added = !self.write.overwrites || defined.is_partitioned();
        let before = earlier.filter(|_| is_added).map(Selection::totals).unwrap_or_default();
        let figures = [
            (keys::ROWS, self.rows, before.rows),
            (keys::RAW_BYTES, self.rows * raw_width, before.raw_bytes),
            (keys::TOTAL_BYTES, self.file_bytes, before.total_bytes),
        ];
        let figures = figures
            .map(|(key, new, old)| (key.to_owned(), (new.ceil() as i64).saturating_add(old.unwrap_or(0)).to_string()));
        table.parameters = figures.into_iter().chain([(keys::ACCURATE.to_owned(), "true".to_owned())]).collect();
        let is_measured = tuning.gather_column_stats && (tuning.release.gathers_for_new_tables() || !self.write.is_new);
        let measured = table.columns.iter().zip(&self.shapes).filter(|_| is_measured);
        let columns = measured.filter_map(|(column, shape)| Some((column.name.clone(), self.column(shape)?))).collect();
        let (part, gap) = (
            PartReader::default().whole(&table),
            format!("{} is made by this script, so its size is our estimate", table.name),
        );
        let summary = ColumnSummary { columns, ..ColumnSummary::default() };
        Some(Selection { gaps: vec![gap], ..Selection::new(Arc::new(table), vec![part], 0, Some(summary)) })
    }

    fn column(&self, shape: &Shape) -> Option<ColumnStats> {
        let (low, high) = shape.range.map(|(low, high)| (Bound::Real(low), Bound::Real(high))).unzip();
        Some(ColumnStats {
            nulls: (self.rows * (1.0 - shape.present)) as i64,
            distinct: Some(shape.distinct.map_or(self.rows, |it| it.mid.min(self.rows)).ceil() as i64),
            mean_length: shape.ty.is_text().then_some((shape.bytes.mid - 1.0) * shape.present),
            low,
            high,
            ..ColumnStats::default()
        })
        .filter(|_| shape.ty.can_have_stats())
    }
}
