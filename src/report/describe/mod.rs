//! The report of `describe`.

mod keys;
mod terminal;

use chrono::DateTime;
pub use keys::Key;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Context, FindingView, TableTotals};
use crate::base::number::counted;
use crate::catalog::{self, Bound, ColumnStats, Coverage, DataType, Keys, Parameters, RowState, Selection, TableKind};
use crate::estimate::figures_used;
use crate::rules::Finding;
use crate::settings::Tuning;

const SUMMARY: &str = "the summary of the whole snapshot";

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Describe {
    #[serde(flatten)]
    pub context: Context,
    pub tables: Vec<Table>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Table {
    #[serde(flatten)]
    pub totals: TableTotals,
    /// How many partitions the table has, selected or not.
    pub all_partitions: usize,
    #[serde(rename = "type")]
    pub table_type: String,
    pub created: Option<String>,
    pub columns: Vec<Column>,
    pub partition_keys: Vec<Column>,
    pub storage: Storage,
    pub parameters: Parameters,
    pub view_text: Option<String>,
    /// Declared keys and NOT NULL. Null if the source does not show them.
    pub keys: Option<Vec<Key>>,
    /// On the statistics, in plain words.
    pub verdict: Vec<String>,
    /// The figures that Hive sizes a scan from, for a table without partitions.
    pub hive_uses: Option<&'static str>,
    /// Only if asked for.
    pub partition_list: Option<Vec<Partition>>,
    #[serde(skip)]
    findings: Vec<FindingView>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Column {
    pub name: String,
    #[serde(rename = "type")]
    pub type_name: String,
    pub comment: Option<String>,
    pub nulls: Option<i64>,
    pub distinct: Option<i64>,
    /// A number, or a date or time as text.
    pub min: Option<Value>,
    pub max: Option<Value>,
    pub mean_length: Option<f64>,
    pub max_length: Option<i64>,
    pub trues: Option<i64>,
    pub falses: Option<i64>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Storage {
    pub location: Option<String>,
    pub input_format: Option<String>,
    pub output_format: Option<String>,
    pub serde: Option<String>,
    pub serde_parameters: Parameters,
    pub buckets: Option<u32>,
    pub bucket_columns: Vec<String>,
    pub sort_columns: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Partition {
    pub name: String,
    pub location: Option<String>,
    pub rows: Option<i64>,
    pub raw_bytes: Option<i64>,
    pub total_bytes: Option<i64>,
    pub files: Option<i64>,
    pub marked_accurate: bool,
    pub hive_uses: &'static str,
    pub parameters: Parameters,
}

impl Table {
    pub(crate) fn new(
        selection: &Selection,
        keys: &Keys,
        findings: &[Finding],
        tuning: &Tuning,
        lists_partitions: bool,
    ) -> Self {
        let table = catalog::Table::clone(&selection.table);
        let column = |it: &catalog::Column| {
            let of_files = selection.lake.as_ref().and_then(|lake| lake.columns.get(&it.name));
            Column::new(it, selection.columns.as_ref().and_then(|summary| summary.columns.get(&it.name)).or(of_files))
        };
        let hidden_partitions = selection.lake.as_ref().and_then(|lake| lake.partitions()).unwrap_or(0);
        let has_partitions = table.is_partitioned() && !selection.is_summed() || hidden_partitions > 0;
        let partitions = || match &selection.lake {
            Some(lake) => lake.parts.iter().map(|part| Partition::new((part, SUMMARY))).collect(),
            None => selection.parts.iter().zip(figures_used(selection, tuning)).map(Partition::new).collect(),
        };
        let order = |(name, ascending): (String, bool)| format!("{name} {}", if ascending { "ASC" } else { "DESC" });
        Self {
            totals: TableTotals::new(selection),
            all_partitions: selection.partition_count.max(hidden_partitions),
            created: table
                .created
                .and_then(|seconds| DateTime::from_timestamp(seconds, 0))
                .map(|time| time.to_string()),
            columns: table.columns.iter().map(column).collect(),
            partition_keys: table.partition_keys.iter().map(column).collect(),
            verdict: verdict(selection, findings),
            hive_uses: figures_used(selection, tuning)
                .next()
                .filter(|_| !has_partitions && table.kind() == TableKind::Files)
                .or(selection.lake.as_ref().map(|_| SUMMARY)),
            partition_list: (lists_partitions && has_partitions).then(partitions),
            findings: findings.iter().cloned().map(FindingView::new).collect(),
            table_type: table.table_type,
            storage: Storage {
                location: table.storage.location,
                input_format: table.storage.input_format,
                output_format: table.storage.output_format,
                serde: table.storage.serde,
                serde_parameters: table.storage.serde_parameters,
                buckets: table.storage.buckets,
                bucket_columns: table.storage.bucket_columns,
                sort_columns: table.storage.sort_columns.into_iter().map(order).collect(),
            },
            keys: keys.all().map(|keys| keys.iter().map(Key::new).collect()),
            parameters: table.parameters,
            view_text: table.view_text.as_deref().map(crate::hql::shown_query),
        }
    }
}

/// The findings' messages come last.
fn verdict(selection: &Selection, findings: &[Finding]) -> Vec<String> {
    let table = &selection.table;
    let basic = match table.kind() {
        TableKind::View => return vec!["A view has no statistics of its own; Hive uses those of its tables.".into()],
        TableKind::Files
            if !findings.is_empty() || matches!(selection.coverage, Coverage::Hidden | Coverage::TableLevel) =>
        {
            None
        }
        TableKind::Files if selection.parts.is_empty() => Some("There are no partitions to have statistics."),
        TableKind::Files if selection.parts_in(RowState::Counted).next().is_none() => {
            Some("By its figures, the table is empty.")
        }
        TableKind::Files => Some("The rows are counted, and marked accurate. Files copied in since would not show."),
        _ if let Some(lake) = &selection.lake => match lake.deletes {
            _ if lake.unread.is_some() => None,
            Some(deletes) if deletes.by_equality > 0 => {
                Some("The figures come from the current snapshot. Rows that are deleted by equality are still counted.")
            }
            _ => Some("The figures come from the current snapshot, so they are up to date."),
        },
        _ if !findings.is_empty() => None,
        kind => {
            return vec![format!(
                "This {kind} keeps its own statistics, so the metastore's figures support no verdict."
            )];
        }
    };
    let summary = selection.columns.clone().unwrap_or_default();
    let columns = match (summary.columns.len(), summary.refused.as_slice()) {
        (_, refused @ [_, ..]) => format!(
            "The metastore fails to combine the statistics of {}, so Hive plans a query that reads those with no column statistics.",
            refused.join(", ")
        ),
        (0, _) if selection.lake.is_some() => {
            "The catalog has no statistics of a column. Hive may keep some in files of the table's own.".to_owned()
        }
        (0, _) if !selection.gaps.is_empty() => "No statistics of a column are shown.".to_owned(),
        (0, _) => "No column has statistics.".to_owned(),
        (count, _) => {
            let where_partial = if summary.is_partial { ", though not in every partition" } else { "" };
            format!("There are statistics for {count} of {}{where_partial}.", counted(table.columns.len(), "column"))
        }
    };
    basic
        .map(str::to_owned)
        .into_iter()
        .chain([columns])
        .chain(selection.gaps.iter().map(|gap| format!("Not all is known: {gap}.")))
        .chain(findings.iter().flat_map(|it| [it].into_iter().chain(&it.also)).map(|it| it.message.clone()))
        .collect()
}

impl Column {
    fn new(column: &catalog::Column, stats: Option<&ColumnStats>) -> Self {
        let bound = |bound: Bound| {
            let time = |seconds: Option<i64>| DateTime::from_timestamp(seconds?, 0).map(|time| time.naive_utc());
            match (&column.ty, bound) {
                (DataType::Date, _) => {
                    json!(time(bound.as_i64().checked_mul(86_400)).map(|time| time.date().to_string()))
                }
                (DataType::Timestamp | DataType::TimestampLocal, _) => {
                    json!(time(Some(bound.as_i64())).map(|time| time.to_string()))
                }
                (_, Bound::Whole(value)) => json!(value),
                (_, Bound::Real(value)) => {
                    if value.is_finite() {
                        json!(value)
                    } else {
                        json!(value.to_string())
                    }
                }
            }
        };
        let figures = stats.cloned().unwrap_or_default();
        Self {
            name: column.name.clone(),
            type_name: column.type_name.clone(),
            comment: column.comment.clone(),
            nulls: stats.map(|it| it.nulls).filter(|&nulls| nulls >= 0),
            distinct: figures.distinct.filter(|&count| count >= 0),
            min: figures.low.map(bound),
            max: figures.high.map(bound),
            mean_length: figures.mean_length,
            max_length: figures.longest,
            trues: figures.trues,
            falses: figures.falses,
        }
    }
}

impl Partition {
    fn new((part, hive_uses): (&catalog::Part, &'static str)) -> Self {
        let detail = part.detail.as_deref().cloned().unwrap_or_default();
        Self {
            name: part.name.to_string(),
            location: detail.location,
            rows: part.stats.rows.known(),
            raw_bytes: part.stats.raw_bytes.known(),
            total_bytes: part.stats.total_bytes.known(),
            files: part.stats.files.known(),
            marked_accurate: part.accuracy.basic,
            hive_uses,
            parameters: detail.parameters,
        }
    }
}
