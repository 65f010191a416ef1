//! The bytes that Hive assumes for a value: its size as a Java object on a 64-bit JVM (`JavaDataModel`).

use crate::catalog::DataType;
use crate::settings::Tuning;

/// The hidden column that tells the rows of a transactional table apart.
pub const ROW_ID: &str = "row__id";

pub const REFERENCE: i64 = 8;
const OBJECT: i64 = 32;
const ARRAY: i64 = 40;
const STRING: i64 = 84;
const LIST: i64 = 80;
const MAP: i64 = 112;
const MAP_ENTRY: i64 = 44;

/// The mean length of a column about which nothing is known: characters for text, bytes otherwise.
pub fn assumed_length(ty: &DataType, tuning: &Tuning) -> i64 {
    let nested = |ty: &DataType| object_bytes(ty, assumed_length(ty, tuning) as f64) as i64;
    match ty {
        DataType::Void
        | DataType::Boolean
        | DataType::TinyInt
        | DataType::SmallInt
        | DataType::Int
        | DataType::Float => 4,
        DataType::BigInt | DataType::Double | DataType::YearMonthInterval => 8,
        DataType::DayTimeInterval => 12,
        DataType::Timestamp | DataType::TimestampLocal => 40,
        DataType::Date => 56,
        DataType::Decimal(..) => 112,
        DataType::String | DataType::Binary | DataType::Unknown => tuning.variable_length.into(),
        DataType::Varchar(length) | DataType::Char(length) => (*length).into(),
        DataType::Array(item) => nested(item).saturating_mul(tuning.list_entries.into()).saturating_add(LIST),
        // Hive counts one key and one value, however many entries it assumes.
        DataType::Map(entry) => nested(&entry.0)
            .saturating_add(nested(&entry.1))
            .saturating_add(MAP + MAP_ENTRY * i64::from(tuning.map_entries)),
        DataType::Struct(fields) => {
            fields.iter().fold(OBJECT, |sum, (_, ty)| (sum + REFERENCE).saturating_add(nested(ty)))
        }
        DataType::Union(types) => types.iter().fold(OBJECT, |sum, ty| (sum + 4).saturating_add(nested(ty))),
    }
}

/// The bytes of an array of constants (`StatsUtils.getSizeOfPrimitiveTypeArraysFromType`).
pub fn constant_array_bytes(item: &DataType, count: usize, tuning: &Tuning) -> i64 {
    let each = match item {
        _ if item.is_text() && !tuning.release.sizes_constant_texts() => return 0,
        _ if item.is_text() => STRING + i64::from(tuning.variable_length),
        DataType::Boolean | DataType::Binary => 1,
        _ => assumed_length(item, tuning),
    };
    (ARRAY + each * count as i64 + 7) / 8 * 8
}

/// The bytes of one value of a column with this mean length.
pub fn object_bytes(ty: &DataType, mean_length: f64) -> f64 {
    let whole = (mean_length + 0.5).floor();
    match ty {
        DataType::String | DataType::Varchar(_) | DataType::Char(_) | DataType::Unknown => STRING as f64 + whole,
        DataType::Binary => ((ARRAY as f64 + whole) / 8.0).ceil() * 8.0,
        DataType::Timestamp | DataType::TimestampLocal => 40.0,
        DataType::Date => 56.0,
        DataType::Decimal(..) => 112.0,
        _ => mean_length,
    }
}

/// The columns that every table has but `*` leaves out.
pub fn hidden_columns() -> [(&'static str, DataType); 3] {
    let row_id = [("writeid", DataType::BigInt), ("bucketid", DataType::Int), ("rowid", DataType::BigInt)];
    [
        ("block__offset__inside__file", DataType::BigInt),
        ("input__file__name", DataType::String),
        (ROW_ID, DataType::Struct(row_id.map(|(name, ty)| (name.to_owned(), ty)).into())),
    ]
}
