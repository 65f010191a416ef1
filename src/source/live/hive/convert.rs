//! The one place where Thrift values become catalog values. Credentials are hidden on the way.

use crate::base::number::decimal;
use crate::base::secret::redact;
use crate::catalog::{
    Bound, Column, ColumnStats, Depth, Keys, Part, PartReader, StatsByColumn, Storage, Table, TableName,
    clean_parameters, partition_name,
};
use crate::thrift::api;

pub fn table(wire: api::Table) -> Table {
    let sd = wire.sd;
    Table {
        name: TableName::new(&wire.db_name, &wire.table_name),
        table_type: wire.table_type,
        owner: wire.owner.filter(|owner| !owner.is_empty()),
        created: Some(wire.create_time.into()).filter(|&seconds| seconds > 0),
        columns: columns(sd.cols),
        partition_keys: columns(wire.partition_keys),
        storage: Storage {
            location: location(sd.location),
            input_format: sd.input_format,
            output_format: sd.output_format,
            serde: sd.serde_info.serialization_lib,
            serde_parameters: clean_parameters(sd.serde_info.parameters.to_pairs()),
            buckets: u32::try_from(sd.num_buckets).ok().filter(|&count| count > 0),
            bucket_columns: sd.bucket_cols,
            sort_columns: sd.sort_cols.into_iter().map(|it| (it.col, it.order == 1)).collect(),
        },
        parameters: clean_parameters(wire.parameters.to_pairs()),
        view_text: wire.view_expanded_text.filter(|text| !text.is_empty()),
        keys: Keys::default(),
    }
}

pub fn columns(fields: Vec<api::FieldSchema>) -> Vec<Column> {
    fields.into_iter().map(|field| Column::new(&field.name, field.r#type, field.comment)).collect()
}

fn location(uri: Option<String>) -> Option<String> {
    uri.map(|uri| redact("location", uri))
}

pub fn partitions(table: &Table, wire: Vec<api::SlimPartition>, depth: &Depth) -> Vec<Part> {
    let mut reader = PartReader::default();
    let part = |partition: api::SlimPartition| {
        let name = partition_name::name(&table.partition_keys, &partition.values);
        depth.part(
            &mut reader,
            table,
            name,
            location(partition.sd.location),
            &partition.parameters.iter().collect::<Vec<_>>(),
        )
    };
    wire.into_iter().map(part).collect()
}

pub fn column_stats(wire: Vec<api::ColumnStatisticsObj>) -> StatsByColumn {
    wire.into_iter().filter_map(|it| Some((it.col_name.to_lowercase(), one_column(it.stats_data)?))).collect()
}

fn one_column(data: api::ColumnStatisticsData) -> Option<ColumnStats> {
    macro_rules! ranged {
        ($stats:expr, $bound:expr) => {
            $stats.map(|it| ColumnStats {
                nulls: it.num_nulls,
                distinct: Some(it.num_dvs),
                low: it.low_value.map($bound),
                high: it.high_value.map($bound),
                ..ColumnStats::default()
            })
        };
    }
    let lengths = |nulls, distinct, mean, longest| ColumnStats {
        nulls,
        distinct,
        mean_length: Some(mean),
        longest: Some(longest),
        ..ColumnStats::default()
    };
    let truths = |it: api::BooleanColumnStatsData| ColumnStats {
        nulls: it.num_nulls,
        trues: Some(it.num_trues),
        falses: Some(it.num_falses),
        ..ColumnStats::default()
    };
    ranged!(data.long_stats, Bound::Whole)
        .or(ranged!(data.double_stats, Bound::Real))
        .or(ranged!(data.decimal_stats, |it| Bound::Real(decimal(&it.unscaled.0, it.scale.into()))))
        .or(ranged!(data.date_stats, |it| Bound::Whole(it.days_since_epoch)))
        .or(ranged!(data.timestamp_stats, |it| Bound::Whole(it.seconds_since_epoch)))
        .or(data.string_stats.map(|it| lengths(it.num_nulls, Some(it.num_dvs), it.avg_col_len, it.max_col_len)))
        .or(data.binary_stats.map(|it| lengths(it.num_nulls, None, it.avg_col_len, it.max_col_len)))
        .or(data.boolean_stats.map(truths))
}
