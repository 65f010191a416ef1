//! The lines of a snapshot. These types are the stored format, so they are kept apart from the catalog's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::keys::Key;
use super::lake;
use crate::base::secret::redact;
use crate::catalog::{self, Bound, Keys, Listing, Parameters, StatsByColumn, TableName, clean_parameters};
use crate::source::Captured;
use crate::source::files::Measured;

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub hivetune_snapshot: u32,
    pub taken: String,
    pub hive_version: Option<String>,
    pub settings: BTreeMap<String, String>,
}

/// Every line after the header.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Database(String),
    Table(Box<Table>),
    Partition(Partition),
    Unreadable {
        database: String,
        name: String,
        reason: String,
    },
    End {
        tables: usize,
        partitions: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        files: Option<usize>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Table {
    pub database: String,
    pub name: String,
    /// This many partition lines follow.
    pub partitions: usize,
    #[serde(rename = "type")]
    table_type: String,
    owner: Option<String>,
    created: Option<i64>,
    columns: Vec<Column>,
    partition_keys: Vec<Column>,
    location: Option<String>,
    input_format: Option<String>,
    output_format: Option<String>,
    serde: Option<String>,
    serde_parameters: Parameters,
    buckets: Option<u32>,
    bucket_columns: Vec<String>,
    sort_columns: Vec<(String, bool)>,
    parameters: Parameters,
    view_text: Option<String>,
    /// Left out where they are unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    keys: Option<Vec<Key>>,
    pub listed: Option<Listed>,
    pub column_stats: StoredStats,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refused_columns: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<String>,
    /// The lines of its files follow.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub iceberg: Option<lake::Stored>,
}

#[derive(Serialize, Deserialize)]
struct Column {
    name: String,
    #[serde(rename = "type")]
    type_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Partition {
    pub name: String,
    pub location: Option<String>,
    pub parameters: Parameters,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listed: Option<Listed>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub column_stats: StoredStats,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Listed {
    bytes: i64,
    files: i64,
    /// Left out where no name is hidden.
    #[serde(skip_serializing_if = "Option::is_none")]
    visible: Option<Visible>,
}

/// The files that no name beginning with `.` or `_` hides. Both are null if they could not be told apart.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Visible {
    bytes: Option<i64>,
    files: Option<i64>,
}

pub type StoredStats = BTreeMap<String, ColumnStats>;

#[derive(Clone, Serialize, Deserialize)]
pub struct ColumnStats {
    nulls: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    distinct: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    low: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    high: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_length: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    longest: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trues: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    falses: Option<i64>,
}

/// JSON has no infinity or NaN, which a double column's bounds can be, so those are written as text.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
enum Number {
    Whole(i64),
    Real(f64),
    Named(String),
}

impl From<Bound> for Number {
    fn from(bound: Bound) -> Self {
        match bound {
            Bound::Whole(value) => Number::Whole(value),
            Bound::Real(value) if value.is_finite() => Number::Real(value),
            Bound::Real(value) => Number::Named(value.to_string()),
        }
    }
}

impl From<Number> for Bound {
    fn from(number: Number) -> Self {
        match number {
            Number::Whole(value) => Bound::Whole(value),
            Number::Real(value) => Bound::Real(value),
            Number::Named(text) => Bound::Real(text.parse().unwrap_or(f64::NAN)),
        }
    }
}

impl Listed {
    pub fn store(part: &catalog::Part, captured: &Captured) -> Option<Self> {
        let Listing { bytes, files } = part.listing()?;
        let store = |it: &Option<Listing>| Visible { bytes: it.map(|it| it.bytes), files: it.map(|it| it.files) };
        Some(Self { bytes, files, visible: captured.visible.get(&part.name).map(store) })
    }

    pub fn restore(self) -> Measured {
        let all = Some(Listing { bytes: self.bytes, files: self.files });
        let visible = self.visible.map_or(all, |it| Some(Listing { bytes: it.bytes?, files: it.files? }));
        Measured { all, visible }
    }
}

pub fn store_stats(stats: &StatsByColumn) -> StoredStats {
    let store = |it: &catalog::ColumnStats| ColumnStats {
        nulls: it.nulls,
        distinct: it.distinct,
        low: it.low.map(Number::from),
        high: it.high.map(Number::from),
        mean_length: it.mean_length.map(|length| Bound::Real(length).into()),
        longest: it.longest,
        trues: it.trues,
        falses: it.falses,
    };
    stats.iter().map(|(name, it)| (name.clone(), store(it))).collect()
}

/// Only the columns that are `wanted`.
pub fn restore_stats(stored: &StoredStats, wanted: &[String]) -> StatsByColumn {
    let restore = |it: ColumnStats| catalog::ColumnStats {
        nulls: it.nulls,
        distinct: it.distinct,
        low: it.low.map(Bound::from),
        high: it.high.map(Bound::from),
        mean_length: it.mean_length.map(|length| Bound::from(length).as_f64()),
        longest: it.longest,
        trues: it.trues,
        falses: it.falses,
    };
    wanted.iter().filter_map(|name| Some((name.clone(), restore(stored.get(name)?.clone())))).collect()
}

impl Table {
    pub fn store(captured: &Captured, partitions: usize, listed: Option<Listed>) -> Self {
        let selection = &captured.selection;
        let columns = |columns: Vec<catalog::Column>| {
            columns
                .into_iter()
                .map(|it| Column { name: it.name, type_name: it.type_name, comment: it.comment })
                .collect()
        };
        let table = catalog::Table::clone(&selection.table);
        Self {
            database: table.name.database,
            name: table.name.name,
            partitions,
            table_type: table.table_type,
            owner: table.owner,
            created: table.created,
            columns: columns(table.columns),
            partition_keys: columns(table.partition_keys),
            location: table.storage.location,
            input_format: table.storage.input_format,
            output_format: table.storage.output_format,
            serde: table.storage.serde,
            serde_parameters: table.storage.serde_parameters,
            buckets: table.storage.buckets,
            bucket_columns: table.storage.bucket_columns,
            sort_columns: table.storage.sort_columns,
            parameters: table.parameters,
            view_text: table.view_text,
            keys: table.keys.all().map(|keys| keys.iter().map(Key::store).collect()),
            listed,
            column_stats: selection.columns.as_ref().map(|summary| store_stats(&summary.columns)).unwrap_or_default(),
            refused_columns: selection.columns.as_ref().map(|summary| summary.refused.clone()).unwrap_or_default(),
            gaps: selection.gaps.clone(),
            iceberg: captured.record.as_ref().map(lake::Stored::store),
        }
    }

    pub fn restore(self) -> catalog::Table {
        let columns = |columns: Vec<Column>| {
            columns.into_iter().map(|it| catalog::Column::new(&it.name, it.type_name, it.comment)).collect()
        };
        catalog::Table {
            name: TableName::new(&self.database, &self.name),
            table_type: self.table_type,
            owner: self.owner,
            created: self.created,
            columns: columns(self.columns),
            partition_keys: columns(self.partition_keys),
            storage: catalog::Storage {
                location: self.location.map(|uri| redact("location", uri)),
                input_format: self.input_format,
                output_format: self.output_format,
                serde: self.serde,
                serde_parameters: clean_parameters(self.serde_parameters.into_iter().collect()),
                buckets: self.buckets.filter(|&count| count > 0),
                bucket_columns: self.bucket_columns,
                sort_columns: self.sort_columns,
            },
            parameters: clean_parameters(self.parameters.into_iter().collect()),
            view_text: self.view_text,
            keys: self.keys.map_or_else(Keys::default, |all| Keys::whole(all.into_iter().map(Key::restore).collect())),
        }
    }
}
