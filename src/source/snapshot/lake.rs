//! An Iceberg table in a snapshot: its head in the table's line, and then a line for each file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::secret::is_harmless_string;
use crate::catalog::{Deletes, Summary};
use crate::lake::{self, Content, Datum, Kind, Transform};
use crate::source::Record;

pub const FILE_START: &[u8] = br#"{"file":"#;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Head(Head),
    /// Why its files were not read.
    Unread(String),
}

#[derive(Serialize, Deserialize)]
pub struct Head {
    format_version: u32,
    snapshots: i64,
    rows: Option<i64>,
    bytes: Option<i64>,
    files: Option<i64>,
    /// Their files, and their rows by position and by equality.
    deletes: Option<[i64; 3]>,
    fields: Vec<Field>,
    specs: BTreeMap<i32, Vec<PartitionField>>,
    current_spec: i32,
}

#[derive(Serialize, Deserialize)]
struct Field {
    id: i32,
    name: String,
    #[serde(with = "StoredKind")]
    kind: Kind,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Kind", rename_all = "snake_case")]
enum StoredKind {
    Boolean,
    Integer,
    Float,
    Double,
    Decimal(u8),
    Date,
    Timestamp,
    Text,
    Other,
}

#[derive(Serialize, Deserialize)]
struct PartitionField {
    name: String,
    source: i32,
    transform: String,
}

#[derive(Serialize, Deserialize)]
pub struct Line<B> {
    pub file: File<B>,
}

#[derive(Serialize, Deserialize)]
pub struct File<B> {
    #[serde(with = "StoredContent")]
    pub content: Content,
    pub spec: i32,
    pub partition: Vec<Option<Value>>,
    pub sequence: i64,
    pub rows: i64,
    pub bytes: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<u64>,
    /// For each of the head's fields.
    pub bounds: Vec<B>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Content", rename_all = "snake_case")]
enum StoredContent {
    Data,
    PositionDeletes,
    EqualityDeletes,
}

/// The count of nulls, the low and the high bound, and what else there is to say.
#[derive(Serialize, Deserialize)]
pub struct Bounds(Option<i64>, Option<Value>, Option<Value>, Option<Mark>);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mark {
    AllNull,
    AllNan,
    Withheld,
}

/// The last two are for numbers that JSON cannot hold.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Whole(i64),
    Real(f64),
    Text(Box<str>),
    Wide { whole: String },
    Named { real: String },
}

impl Value {
    pub fn store(datum: Datum) -> Self {
        match datum {
            Datum::Whole(value) => {
                value.try_into().map_or_else(|_| Value::Wide { whole: value.to_string() }, Value::Whole)
            }
            Datum::Real(value) if value.is_finite() => Value::Real(value),
            Datum::Real(value) => Value::Named { real: value.to_string() },
            Datum::Text(text) => Value::Text(text),
        }
    }

    pub fn restore(self) -> Option<Datum> {
        Some(match self {
            Value::Whole(value) => Datum::Whole(value.into()),
            Value::Real(value) => Datum::Real(value),
            Value::Text(text) => Datum::Text(text),
            Value::Wide { whole } => Datum::Whole(whole.parse().ok()?),
            Value::Named { real } => Datum::Real(real.parse().ok()?),
        })
    }
}

impl Bounds {
    /// The bounds of text are pieces of the table's data, so they are kept only if they are too plain to be a secret,
    /// or stand in the name of the file's `partition` anyway.
    pub fn store(bounds: lake::Bounds, partition: &[Option<Datum>]) -> Self {
        let is_free = |bound: &Option<Datum>| matches!(bound, Some(Datum::Text(text)) if !is_harmless_string(text) && !partition.contains(bound));
        if bounds.is_withheld || is_free(&bounds.low) || is_free(&bounds.high) {
            return Self(bounds.nulls, None, None, Some(Mark::Withheld));
        }
        let mark = bounds.is_all_null.then_some(Mark::AllNull).or(bounds.is_all_nan.then_some(Mark::AllNan));
        Self(bounds.nulls, bounds.low.map(Value::store), bounds.high.map(Value::store), mark)
    }

    pub fn restore(self) -> lake::Bounds {
        let Self(nulls, low, high, mark) = self;
        let [low, high] = [low, high].map(|it| it?.restore());
        let [is_all_null, is_all_nan, is_withheld] =
            [Mark::AllNull, Mark::AllNan, Mark::Withheld].map(|it| mark == Some(it));
        lake::Bounds { nulls, is_all_null, is_all_nan, low, high, is_withheld }
    }
}

impl Stored {
    pub fn store(record: &Record) -> Self {
        let head = match record {
            Record::Open(ledger) => ledger.head().clone(),
            Record::Closed(why) => return Self::Unread(why.clone()),
        };
        let Summary { rows, bytes, files, deletes } = head.summary;
        let field = |it: lake::PartitionField| PartitionField {
            name: it.name,
            source: it.source,
            transform: it.transform.to_string(),
        };
        Self::Head(Head {
            format_version: head.format_version,
            snapshots: head.snapshots,
            rows,
            bytes,
            files,
            deletes: deletes.map(|it| [it.files, it.by_position, it.by_equality]),
            fields: head.fields.into_iter().map(|it| Field { id: it.id, name: it.name, kind: it.kind }).collect(),
            specs: head.specs.into_iter().map(|(id, spec)| (id, spec.into_iter().map(field).collect())).collect(),
            current_spec: head.current_spec,
        })
    }
}

impl Head {
    pub fn restore(self) -> lake::Head {
        let deletes = self.deletes.map(|[files, by_position, by_equality]| Deletes { files, by_position, by_equality });
        let field = |it: PartitionField| lake::PartitionField {
            transform: Transform::parse(&it.transform),
            name: it.name,
            source: it.source,
        };
        lake::Head {
            format_version: self.format_version,
            snapshots: self.snapshots,
            summary: Summary { rows: self.rows, bytes: self.bytes, files: self.files, deletes },
            fields: self.fields.into_iter().map(|it| lake::Field { id: it.id, name: it.name, kind: it.kind }).collect(),
            specs: self.specs.into_iter().map(|(id, spec)| (id, spec.into_iter().map(field).collect())).collect(),
            current_spec: self.current_spec,
        }
    }
}
