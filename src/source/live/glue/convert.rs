//! Turns Glue's replies into the catalog's values, as Hive's client for Glue turns them into the metastore's.

use crate::base::number::decimal;
use crate::base::secret::redact;
use crate::catalog::{Bound, Column, ColumnStats, Keys, Storage, Table, TableName, clean_parameters, partition_name};
use crate::glue::wire;

/// A crawler may leave these in the storage descriptor alone.
const CRAWLERS_FIGURES: [&str; 5] = ["recordCount", "sizeKey", "objectCount", "averageRecordSize", "compressionType"];

/// A partition before it is known how much of it is wanted.
pub struct Partition {
    pub name: String,
    pub location: Option<String>,
    pub parameters: Vec<(String, String)>,
}

pub fn table(name: TableName, wire: wire::Table) -> Table {
    let storage = wire.storage_descriptor.unwrap_or_default();
    let serde = storage.serde_info.unwrap_or_default();
    let given = |text: Option<String>| text.filter(|it| !it.is_empty());
    let order = |it: wire::Order| (it.column, it.sort_order == 1);
    Table {
        name,
        table_type: given(wire.table_type).unwrap_or("EXTERNAL_TABLE".into()),
        owner: given(wire.owner),
        created: wire.create_time.map(|seconds| seconds as i64).filter(|&seconds| seconds > 0),
        columns: columns(storage.columns),
        partition_keys: columns(wire.partition_keys),
        storage: Storage {
            location: given(storage.location).map(|uri| redact("location", uri)),
            input_format: given(storage.input_format),
            output_format: given(storage.output_format),
            serde: given(serde.serialization_library),
            serde_parameters: clean_parameters(pairs(serde.parameters).collect()),
            buckets: storage.number_of_buckets.and_then(|it| it.try_into().ok()).filter(|&count| count > 0),
            bucket_columns: storage.bucket_columns.unwrap_or_default(),
            sort_columns: storage.sort_columns.into_iter().flatten().map(order).collect(),
        },
        parameters: clean_parameters(with_crawlers_figures(wire.parameters, storage.parameters)),
        view_text: given(wire.view_expanded_text),
        // Glue has no place for any.
        keys: Keys::whole(Vec::new()),
    }
}

/// Iceberg's writers also list the columns that the table used to have.
fn columns(wire: Option<Vec<wire::Column>>) -> Vec<Column> {
    let column = |it: wire::Column| {
        let is_gone = pairs(it.parameters).any(|(key, value)| key == "iceberg.field.current" && value == "false");
        (!is_gone).then(|| Column::new(&it.name, it.r#type.unwrap_or_default(), it.comment))
    };
    wire.into_iter().flatten().filter_map(column).collect()
}

pub fn partition(table: &Table, wire: wire::Partition) -> Partition {
    let storage = wire.storage_descriptor.unwrap_or_default();
    Partition {
        name: partition_name::name(&table.partition_keys, &wire.values),
        location: storage.location.map(|uri| redact("location", uri)),
        parameters: with_crawlers_figures(wire.parameters, storage.parameters),
    }
}

fn pairs(parameters: wire::Parameters) -> impl Iterator<Item = (String, String)> {
    parameters.into_iter().flatten().filter_map(|(key, value)| Some((key, value?)))
}

fn with_crawlers_figures(own: wire::Parameters, of_storage: wire::Parameters) -> Vec<(String, String)> {
    let mut all: Vec<_> = pairs(own).collect();
    for (key, value) in pairs(of_storage).filter(|(key, _)| CRAWLERS_FIGURES.contains(&key.as_str())) {
        if all.iter().all(|(known, _)| *known != key) {
            all.push((key, value));
        }
    }
    all
}

pub fn column_stats(wire: wire::OfColumn) -> Option<(String, ColumnStats)> {
    let wire::Data { r#type, figures } = wire.statistics_data;
    let bound = |extreme: Option<wire::Extreme>| {
        Some(match (r#type.as_str(), extreme?) {
            ("LONG", wire::Extreme::Number(value)) => Bound::Whole(value.as_i64()?),
            ("DATE", wire::Extreme::Number(seconds)) => Bound::Whole((seconds.as_f64()? / 86_400.0).floor() as i64),
            (_, wire::Extreme::Number(value)) => Bound::Real(value.as_f64()?),
            (_, wire::Extreme::Named(name)) => Bound::Real(name.parse().ok()?),
            (_, wire::Extreme::Decimal { unscaled_value, scale }) => {
                Bound::Real(decimal(&reqsign_core::hash::base64_decode(&unscaled_value).ok()?, scale))
            }
        })
    };
    let figures = figures?;
    let stats = ColumnStats {
        nulls: figures.number_of_nulls,
        distinct: figures.number_of_distinct_values,
        low: bound(figures.minimum_value),
        high: bound(figures.maximum_value),
        mean_length: figures.average_length,
        longest: figures.maximum_length,
        trues: figures.number_of_trues,
        falses: figures.number_of_falses,
    };
    Some((wire.column_name.to_lowercase(), stats))
}
