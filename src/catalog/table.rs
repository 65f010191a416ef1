//! A table's definition.

use std::collections::BTreeMap;
use std::fmt;

use super::table_name::TableName;
use super::{DataType, Keys};
use crate::base::secret;

const OF_CTE: &str = "MATERIALIZED_CTE";

pub type Parameters = BTreeMap<String, String>;

/// Parameters in order, with all hidden that is not known to be harmless.
pub fn clean_parameters(pairs: Vec<(String, String)>) -> Parameters {
    let clean = |(key, value): (String, String)| {
        let value = secret::redact(&key, value);
        (key, value)
    };
    pairs.into_iter().map(clean).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    /// The type as it was declared.
    pub type_name: String,
    pub ty: DataType,
    pub comment: Option<String>,
}

impl Column {
    pub fn new(name: &str, type_name: String, comment: Option<String>) -> Self {
        let comment = comment.filter(|text| !text.is_empty()).map(|text| secret::redact("comment", text));
        Self { name: name.to_lowercase(), ty: DataType::parse(&type_name), type_name, comment }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Storage {
    pub location: Option<String>,
    pub input_format: Option<String>,
    pub output_format: Option<String>,
    pub serde: Option<String>,
    pub serde_parameters: Parameters,
    pub buckets: Option<u32>,
    pub bucket_columns: Vec<String>,
    /// Each with whether it is ascending.
    pub sort_columns: Vec<(String, bool)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub name: TableName,
    /// `MANAGED_TABLE`, `EXTERNAL_TABLE`, `VIRTUAL_VIEW` or `MATERIALIZED_VIEW`.
    pub table_type: String,
    pub owner: Option<String>,
    /// Seconds since 1970.
    pub created: Option<i64>,
    pub columns: Vec<Column>,
    pub partition_keys: Vec<Column>,
    pub storage: Storage,
    pub parameters: Parameters,
    pub view_text: Option<String>,
    /// A metastore gives these only when it is asked for them.
    pub keys: Keys,
}

/// Who keeps a table's data, and so what its metadata in the metastore can tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableKind {
    /// Files in a directory, described by the metastore's statistics.
    Files,
    View,
    /// A format that keeps its own record of files and statistics.
    Lake(LakeFormat),
    /// HBase, JDBC, Kafka and the like; holds the handler's class name.
    Handler(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum LakeFormat {
    Iceberg,
    Hudi,
    Delta,
    Paimon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    Text,
    Orc,
    Parquet,
    Avro,
    Other,
}

impl Table {
    /// The temporary table that holds a materialized CTE. No source knows it.
    pub fn of_cte(name: TableName, columns: Vec<Column>) -> Self {
        let (table_type, keys) = (OF_CTE.to_owned(), Keys::whole(Vec::new()));
        Self {
            name,
            table_type,
            owner: Default::default(),
            created: Default::default(),
            columns,
            partition_keys: Default::default(),
            storage: Default::default(),
            parameters: Default::default(),
            view_text: Default::default(),
            keys,
        }
    }

    pub fn is_of_cte(&self) -> bool {
        self.table_type == OF_CTE
    }

    pub fn is_partitioned(&self) -> bool {
        !self.partition_keys.is_empty()
    }

    /// A view may have partition keys too, but its partitions hold nothing.
    pub fn keeps_partitions(&self) -> bool {
        self.is_partitioned() && self.kind() != TableKind::View
    }

    /// This new table with the columns and the layout of `model`, as CREATE TABLE LIKE makes it.
    pub fn made_like(self, model: &Table, has_own_format: bool) -> Self {
        let input_format =
            if has_own_format { self.storage.input_format.clone() } else { model.storage.input_format.clone() };
        let storage = Storage { location: None, input_format, ..model.storage.clone() };
        Self { columns: model.columns.clone(), partition_keys: model.partition_keys.clone(), storage, ..self }
    }

    pub fn is_external(&self) -> bool {
        self.table_type == "EXTERNAL_TABLE"
    }

    pub fn is_transactional(&self) -> bool {
        self.parameters.get("transactional").is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// Whether its rows can be updated and deleted.
    pub fn is_fully_transactional(&self) -> bool {
        let kind = self.parameters.get("transactional_properties");
        self.is_transactional() && kind.is_none_or(|it| !it.eq_ignore_ascii_case("insert_only"))
    }

    pub fn kind(&self) -> TableKind {
        if self.table_type == "VIRTUAL_VIEW" {
            return TableKind::View;
        }
        let handler = self.parameters.get("storage_handler");
        let signs = [
            self.parameters.get("table_type"),
            self.parameters.get("spark.sql.sources.provider"),
            self.storage.input_format.as_ref(),
            handler,
        ];
        let named = signs.into_iter().flatten().flat_map(|sign| sign.split('.')).filter_map(|word| word.parse().ok());
        match (named.min().or(self.lists_delta_files().then_some(LakeFormat::Delta)), handler) {
            (Some(lake), _) => TableKind::Lake(lake),
            (None, Some(class)) => TableKind::Handler(class.rsplit('.').next().unwrap_or(class).to_owned()),
            (None, None) => TableKind::Files,
        }
    }

    pub fn is_iceberg(&self) -> bool {
        self.kind() == TableKind::Lake(LakeFormat::Iceberg)
    }

    /// Whether its location holds no data, but the lists of paths that Delta writes for Hive.
    pub fn lists_delta_files(&self) -> bool {
        self.storage.location.as_ref().is_some_and(|it| it.trim_end_matches('/').ends_with("/_symlink_format_manifest"))
    }

    pub fn format(&self) -> FileFormat {
        if self.is_iceberg() {
            return match self.parameters.get("write.format.default").map(|it| it.to_lowercase()).as_deref() {
                Some("orc") => FileFormat::Orc,
                Some("avro") => FileFormat::Avro,
                _ => FileFormat::Parquet,
            };
        }
        match self.storage.input_format.as_deref().unwrap_or_default() {
            class if class.contains("Orc") => FileFormat::Orc,
            class if class.contains("Parquet") => FileFormat::Parquet,
            class if class.contains("Avro") => FileFormat::Avro,
            class if class.contains("TextInput") => FileFormat::Text,
            _ => FileFormat::Other,
        }
    }

    /// How many files there are, where a Glue crawler has found them to be gzipped.
    pub fn gzipped_files(&self) -> Option<i64> {
        self.parameters
            .get("compressionType")
            .filter(|it| *it == "gzip")
            .and(self.parameters.get("objectCount")?.parse().ok())
    }

    /// The columns that a query sees: the stored ones, then the partition keys.
    pub fn all_columns(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().chain(&self.partition_keys)
    }

    /// The columns that can have statistics.
    pub fn measurable_columns(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| column.ty.can_have_stats())
    }
}

impl fmt::Display for TableKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TableKind::Files => f.write_str("table"),
            TableKind::View => f.write_str("view"),
            TableKind::Lake(name) => write!(f, "{name} table"),
            TableKind::Handler(class) => write!(f, "{class} table"),
        }
    }
}

impl fmt::Display for FileFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            FileFormat::Text => "text",
            FileFormat::Orc => "ORC",
            FileFormat::Parquet => "Parquet",
            FileFormat::Avro => "Avro",
            FileFormat::Other => "other",
        })
    }
}
