//! The report of `describe` for a terminal, in the order and with the names of `DESCRIBE FORMATTED`.

use serde_json::Value;

use super::{Column, Describe, Partition, SUMMARY, Table};
use crate::base::number::{grouped, size};
use crate::catalog::{Parameters, keys};
use crate::report::page::{Line, Page};
use crate::report::shared::{count_or_unknown, or_unknown, render_findings};

const FIGURES: [&str; 4] = [keys::ROWS, keys::RAW_BYTES, keys::TOTAL_BYTES, keys::FILES];

impl Describe {
    pub(crate) fn render(&self, page: &mut Page) {
        self.tables.iter().for_each(|table| table.render(page));
        self.context.render_briefly(None, page);
    }
}

impl Table {
    fn render(&self, page: &mut Page) {
        page.title(&self.totals.name);
        render_columns("Columns", &self.columns, page);
        render_columns("Partition columns", &self.partition_keys, page);
        page.heading("Detailed table information");
        let kind = Some(self.totals.kind.clone()).filter(|kind| kind.contains(' '));
        let view = self.view_text.as_ref().map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        let iceberg = self.totals.iceberg.as_ref();
        let partitioning = iceberg.and_then(|it| it.partitioning.as_ref()).map(|fields| fields.join(", "));
        page.pairs(present([
            ("Owner", self.totals.owner.clone()),
            ("CreateTime", self.created.clone()),
            ("Table Type", Some(self.table_type.clone())),
            ("Kept as", kind),
            ("Format Version", iceberg.and_then(|it| it.format_version).map(grouped)),
            ("Partitioned By", partitioning.filter(|it| !it.is_empty())),
            ("Snapshots", iceberg.and_then(|it| it.snapshots).map(grouped)),
            ("Location", self.storage.location.clone()),
            ("View Text", view),
        ]));
        render_parameters("Table parameters", &self.parameters, page);
        if self.storage.input_format.is_some() && self.totals.kind != "view" {
            self.render_storage(page);
        }
        super::keys::render(self.keys.as_deref().unwrap_or_default(), page);
        if let Some(partitions) = &self.partition_list {
            page.heading("Partitions");
            let headers = ["Partition", ">numRows", ">rawDataSize", ">totalSize", ">numFiles"];
            page.table(&headers, partitions.iter().map(Partition::line).collect());
        }
        self.render_statistics(page);
    }

    fn render_storage(&self, page: &mut Page) {
        let listed = |names: &[String]| Some(names.join(", ")).filter(|text| !text.is_empty());
        page.heading("Storage information");
        page.pairs(present([
            ("SerDe", self.storage.serde.clone()),
            ("InputFormat", self.storage.input_format.clone()),
            ("OutputFormat", self.storage.output_format.clone()),
            ("Num Buckets", self.storage.buckets.map(grouped)),
            ("Bucket Columns", listed(&self.storage.bucket_columns)),
            ("Sort Columns", listed(&self.storage.sort_columns)),
        ]));
        render_parameters("Storage parameters", &self.storage.serde_parameters, page);
    }

    fn render_statistics(&self, page: &mut Page) {
        let totals = &self.totals;
        page.heading(if self.partition_keys.is_empty() {
            "Statistics"
        } else {
            "Statistics, summed over the partitions"
        });
        if totals.kind != "view" {
            let bytes =
                |figure: Option<i64>| Some(or_unknown(figure, |bytes| format!("{} ({})", grouped(bytes), size(bytes))));
            let partitions = or_unknown(totals.partitions, |count| {
                format!("{} of {}", grouped(count as i64), grouped(self.all_partitions as i64))
            });
            let foreign = totals.foreign.as_ref().map(|it| {
                format!("{} rows and {} bytes, by {}", count_or_unknown(it.rows), count_or_unknown(it.bytes), it.writer)
            });
            let deletes = totals.iceberg.as_ref().map(|it| match it.delete_files {
                Some(files @ 1..) => {
                    let [by_position, by_equality] = [it.position_deletes, it.equality_deletes].map(count_or_unknown);
                    format!("{}, with {by_position} deletes by position and {by_equality} by equality", grouped(files))
                }
                files => count_or_unknown(files),
            });
            page.pairs(present([
                ("partitions", Some(partitions).filter(|_| !self.partition_keys.is_empty() || self.all_partitions > 0)),
                (keys::ROWS, Some(count_or_unknown(totals.rows))),
                (keys::RAW_BYTES, bytes(totals.raw_bytes).filter(|_| totals.iceberg.is_none())),
                (keys::TOTAL_BYTES, bytes(totals.total_bytes)),
                (keys::FILES, Some(count_or_unknown(totals.files))),
                ("delete files", deletes),
                ("Not for Hive", foreign),
                ("Hive uses", self.hive_uses.map(str::to_owned)),
            ]));
            if totals.partial {
                page.text(2, "Some partitions lack figures, so these sums are lower bounds.");
            }
            page.blank();
        }
        let messages: usize = self.findings.iter().map(|finding| 1 + finding.also.len()).sum();
        self.verdict.iter().take(self.verdict.len().saturating_sub(messages)).for_each(|line| page.text(2, line));
        page.blank();
        render_findings(&self.findings, |_| String::new(), page);
    }
}

fn present<const N: usize>(pairs: [(&str, Option<String>); N]) -> impl Iterator<Item = (&str, String)> {
    pairs.into_iter().filter_map(|(name, value)| Some((name, value?)))
}

fn render_parameters(heading: &str, parameters: &Parameters, page: &mut Page) {
    if !parameters.is_empty() {
        page.heading(heading);
        page.pairs(parameters.iter().map(|(key, value)| (key, with_breaks(key, value))));
    }
}

/// Lets the accuracy mark wrap between its entries.
fn with_breaks(key: &str, value: &str) -> String {
    if key == keys::ACCURATE { value.replace("\",\"", "\", \"") } else { value.to_owned() }
}

fn render_columns(heading: &str, columns: &[Column], page: &mut Page) {
    if columns.is_empty() {
        return;
    }
    let headers = ["col_name", "~data_type", ">num_nulls", ">distinct_count", "~values"];
    let shown = if columns.iter().any(|column| column.nulls.is_some()) { headers.len() } else { 2 };
    let line = |column: &Column| {
        let [nulls, distinct] = [column.nulls, column.distinct].map(|figure| figure.map_or("-".to_owned(), grouped));
        let cells = [column.name.clone(), column.type_name.clone(), nulls, distinct, column.values()];
        Line { cells: cells[..shown].into(), notes: column.comment.iter().cloned().collect() }
    };
    page.heading(heading);
    page.table(&headers[..shown], columns.iter().map(line).collect());
}

impl Column {
    fn values(&self) -> String {
        let show = |value: &Value| {
            value.as_i64().map(grouped).or(value.as_str().map(str::to_owned)).unwrap_or(value.to_string())
        };
        let range =
            self.min.as_ref().zip(self.max.as_ref()).map(|(min, max)| format!("{} to {}", show(min), show(max)));
        let length =
            self.mean_length.zip(self.max_length).map(|(mean, max)| format!("length {mean:.1}, max {}", grouped(max)));
        let truths = self
            .trues
            .zip(self.falses)
            .map(|(trues, falses)| format!("{} true, {} false", grouped(trues), grouped(falses)));
        range.or(length).or(truths).unwrap_or_default()
    }
}

impl Partition {
    fn line(&self) -> Line {
        let figures = [self.rows, self.raw_bytes, self.total_bytes, self.files].map(count_or_unknown);
        let others = self.parameters.iter().filter(|(key, _)| !FIGURES.contains(&key.as_str()));
        let others: Vec<String> = others.map(|(key, value)| format!("{key}={}", with_breaks(key, value))).collect();
        let notes = [
            if self.hive_uses == SUMMARY { String::new() } else { format!("Hive uses {}.", self.hive_uses) },
            others.join("  "),
        ]
        .into_iter()
        .filter(|note| !note.is_empty());
        Line { cells: [self.name.clone()].into_iter().chain(figures).collect(), notes: notes.collect() }
    }
}
