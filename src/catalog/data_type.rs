//! Hive's column types.

use std::fmt;
use std::sync::Arc;

const DEEPEST_NESTING: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DataType {
    /// The type of a bare `NULL`.
    Void,
    Boolean,
    TinyInt,
    SmallInt,
    Int,
    BigInt,
    Float,
    Double,
    Decimal(u8, u8),
    String,
    Varchar(u32),
    Char(u32),
    Binary,
    Date,
    Timestamp,
    TimestampLocal,
    YearMonthInterval,
    DayTimeInterval,
    Array(Arc<DataType>),
    Map(Arc<(DataType, DataType)>),
    Struct(Arc<[(String, DataType)]>),
    Union(Arc<[DataType]>),
    /// A type that Hive does not have, or the result of a function that we do not know.
    Unknown,
}

impl DataType {
    /// Reads a type as the metastore or a CAST spells it.
    pub fn parse(text: &str) -> DataType {
        let lower = text.to_lowercase();
        let mut rest = lower.as_str();
        parse_type(&mut rest, 0).filter(|_| rest.trim().is_empty()).unwrap_or(DataType::Unknown)
    }

    pub fn array(item: DataType) -> DataType {
        DataType::Array(Arc::new(item))
    }

    pub fn map(key: DataType, value: DataType) -> DataType {
        DataType::Map(Arc::new((key, value)))
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, DataType::TinyInt | DataType::SmallInt | DataType::Int | DataType::BigInt)
    }

    pub fn is_numeric(&self) -> bool {
        self.is_integer() || matches!(self, DataType::Float | DataType::Double | DataType::Decimal(..))
    }

    pub fn is_text(&self) -> bool {
        matches!(self, DataType::String | DataType::Varchar(_) | DataType::Char(_))
    }

    pub fn is_time(&self) -> bool {
        matches!(self, DataType::Date | DataType::Timestamp | DataType::TimestampLocal)
    }

    pub fn is_nested(&self) -> bool {
        matches!(self, DataType::Array(_) | DataType::Map(_) | DataType::Struct(_) | DataType::Union(_))
    }

    /// Whether `ANALYZE .. FOR COLUMNS` can measure a column of this type.
    pub fn can_have_stats(&self) -> bool {
        self.is_numeric()
            || self.is_text()
            || matches!(self, DataType::Boolean | DataType::Binary | DataType::Date | DataType::Timestamp)
    }
}

fn parse_type(rest: &mut &str, depth: usize) -> Option<DataType> {
    if depth > DEEPEST_NESTING {
        return None;
    }
    let inner = |rest: &mut &str| parse_type(rest, depth + 1);
    let number = |rest: &mut &str| until(rest, &[',', ')']).parse::<u32>().ok();
    Some(match until(rest, &['<', '>', '(', ',']) {
        "void" => DataType::Void,
        "boolean" => DataType::Boolean,
        "tinyint" => DataType::TinyInt,
        "smallint" => DataType::SmallInt,
        "int" | "integer" => DataType::Int,
        "bigint" => DataType::BigInt,
        "float" | "real" => DataType::Float,
        "double" | "double precision" => DataType::Double,
        "string" => DataType::String,
        "binary" => DataType::Binary,
        "date" => DataType::Date,
        "timestamp" => DataType::Timestamp,
        "timestamp with local time zone" => DataType::TimestampLocal,
        "interval_year_month" => DataType::YearMonthInterval,
        "interval_day_time" => DataType::DayTimeInterval,
        "decimal" | "dec" | "numeric" if !rest.starts_with('(') => DataType::Decimal(10, 0),
        "decimal" | "dec" | "numeric" => match *list(rest, '(', ')', number)? {
            [precision @ 1..=38] => DataType::Decimal(precision as u8, 0),
            [precision @ 1..=38, scale] if scale <= precision => DataType::Decimal(precision as u8, scale as u8),
            _ => return None,
        },
        "varchar" => DataType::Varchar(*list(rest, '(', ')', number)?.first()?),
        "char" => DataType::Char(*list(rest, '(', ')', number)?.first()?),
        "array" => DataType::array(list(rest, '<', '>', inner)?.pop()?),
        "map" => {
            let [key, value] = list(rest, '<', '>', inner)?.try_into().ok()?;
            DataType::map(key, value)
        }
        "uniontype" => DataType::Union(list(rest, '<', '>', inner)?.into()),
        "struct" => {
            let field = |rest: &mut &str| {
                let name = until(rest, &[':']).trim_matches('`').to_owned();
                *rest = rest.strip_prefix(':')?;
                Some((name, inner(rest)?))
            };
            DataType::Struct(list(rest, '<', '>', field)?.into())
        }
        _ => return None,
    })
}

fn until<'a>(rest: &mut &'a str, stops: &[char]) -> &'a str {
    let (word, after) = rest.split_at(rest.find(stops).unwrap_or(rest.len()));
    *rest = after;
    word.trim()
}

fn list<T>(rest: &mut &str, open: char, close: char, item: impl Fn(&mut &str) -> Option<T>) -> Option<Vec<T>> {
    let mut items = Vec::new();
    let mut separator = open;
    while let Some(after) = rest.trim_start().strip_prefix(separator) {
        *rest = after;
        items.push(item(rest)?);
        separator = ',';
    }
    *rest = rest.trim_start().strip_prefix(close)?;
    Some(items)
}

impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |items: Vec<String>| items.join(",");
        match self {
            DataType::Decimal(precision, scale) => write!(f, "decimal({precision},{scale})"),
            DataType::Varchar(length) => write!(f, "varchar({length})"),
            DataType::Char(length) => write!(f, "char({length})"),
            DataType::TimestampLocal => f.write_str("timestamp with local time zone"),
            DataType::YearMonthInterval => f.write_str("interval_year_month"),
            DataType::DayTimeInterval => f.write_str("interval_day_time"),
            DataType::Array(item) => write!(f, "array<{item}>"),
            DataType::Map(entry) => write!(f, "map<{},{}>", entry.0, entry.1),
            DataType::Struct(fields) => {
                write!(f, "struct<{}>", joined(fields.iter().map(|(name, ty)| format!("{name}:{ty}")).collect()))
            }
            DataType::Union(types) => write!(f, "uniontype<{}>", joined(types.iter().map(Self::to_string).collect())),
            simple => f.write_str(&format!("{simple:?}").to_lowercase()),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    fn types() -> impl Strategy<Value = DataType> {
        let simple = prop_oneof![
            Just(DataType::BigInt),
            Just(DataType::TimestampLocal),
            (1..=38_u8).prop_map(|precision| DataType::Decimal(precision, precision / 2)),
            (1..999_u32).prop_map(DataType::Varchar),
        ];
        simple.prop_recursive(4, 16, 3, |inner| {
            prop_oneof![
                inner.clone().prop_map(DataType::array),
                (inner.clone(), inner.clone()).prop_map(|(key, value)| DataType::map(key, value)),
                prop::collection::vec(("[a-z_]{1,5}", inner), 1..3).prop_map(|fields| DataType::Struct(fields.into())),
            ]
        })
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn types_read_back_in_any_case_and_spacing(ty in types()) {
            prop_assert_eq!(DataType::parse(&ty.to_string().to_uppercase().replace(',', " , ")), ty);
        }
    }

    #[test]
    fn what_is_not_a_type_is_unknown() {
        for text in ["", "array<int", "decimal(50,2)", "map<int>", "int int", &"array<".repeat(100_000)] {
            assert_eq!(DataType::parse(text), DataType::Unknown);
        }
    }
}
