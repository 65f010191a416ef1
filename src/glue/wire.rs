//! Glue's replies, as far as we use them. Nearly every field may be missing or null.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Number;

/// A value may be null.
pub type Parameters = Option<BTreeMap<String, Option<String>>>;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Page<T> {
    #[serde(rename = "Partitions", alias = "TableList", alias = "DatabaseList")]
    pub items: Vec<T>,
    pub next_token: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Database {
    pub name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct OneTable {
    pub table: Table,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Table {
    pub name: String,
    pub owner: Option<String>,
    /// Seconds since 1970.
    pub create_time: Option<f64>,
    pub table_type: Option<String>,
    pub storage_descriptor: Option<Storage>,
    pub partition_keys: Option<Vec<Column>>,
    pub parameters: Parameters,
    pub view_expanded_text: Option<String>,
    /// Given for a link to a table of another catalog.
    pub target_table: Option<serde::de::IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Storage {
    pub columns: Option<Vec<Column>>,
    pub location: Option<String>,
    pub input_format: Option<String>,
    pub output_format: Option<String>,
    pub serde_info: Option<Serde>,
    pub number_of_buckets: Option<i64>,
    pub bucket_columns: Option<Vec<String>>,
    pub sort_columns: Option<Vec<Order>>,
    pub parameters: Parameters,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Column {
    pub name: String,
    pub r#type: Option<String>,
    pub comment: Option<String>,
    pub parameters: Parameters,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Serde {
    pub serialization_library: Option<String>,
    pub parameters: Parameters,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Order {
    pub column: String,
    pub sort_order: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Partition {
    pub values: Vec<String>,
    pub storage_descriptor: Option<PartitionStorage>,
    pub parameters: Parameters,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct PartitionStorage {
    pub location: Option<String>,
    pub parameters: Parameters,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Statistics {
    pub column_statistics_list: Option<Vec<OfColumn>>,
    pub errors: Option<Vec<ColumnError>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct OfColumn {
    pub column_name: String,
    pub statistics_data: Data,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Data {
    pub r#type: String,
    #[serde(
        rename = "LongColumnStatisticsData",
        alias = "DoubleColumnStatisticsData",
        alias = "DecimalColumnStatisticsData",
        alias = "DateColumnStatisticsData",
        alias = "StringColumnStatisticsData",
        alias = "BinaryColumnStatisticsData",
        alias = "BooleanColumnStatisticsData"
    )]
    pub figures: Option<Figures>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Figures {
    pub number_of_nulls: i64,
    pub number_of_distinct_values: Option<i64>,
    pub minimum_value: Option<Extreme>,
    pub maximum_value: Option<Extreme>,
    pub average_length: Option<f64>,
    pub maximum_length: Option<i64>,
    pub number_of_trues: Option<i64>,
    pub number_of_falses: Option<i64>,
}

#[derive(Deserialize)]
#[serde(untagged, rename_all_fields = "PascalCase")]
pub enum Extreme {
    /// A date is in seconds.
    Number(Number),
    /// `NaN` or `Infinity`.
    Named(String),
    /// The value is in Base64.
    Decimal { unscaled_value: String, scale: i32 },
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct ColumnError {
    pub error: Option<ErrorDetail>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct ErrorDetail {
    pub error_code: Option<String>,
    pub error_message: Option<String>,
}
