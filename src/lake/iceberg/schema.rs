//! Iceberg's types, and the columns that Hive makes of them.

use serde::Deserialize;

use crate::catalog::{Column, DataType};
use crate::lake::{Field, Kind};

#[derive(Deserialize)]
pub struct Schema {
    #[serde(rename = "schema-id")]
    pub id: Option<i32>,
    fields: Vec<Member>,
}

#[derive(Deserialize)]
struct Member {
    id: i32,
    name: String,
    #[serde(rename = "type")]
    ty: Type,
    doc: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Type {
    Plain(String),
    Struct { fields: Vec<Member> },
    List { element: Box<Type> },
    Map { key: Box<Type>, value: Box<Type> },
}

impl Schema {
    pub fn columns(&self) -> Vec<Column> {
        self.fields.iter().map(|it| Column::new(&it.name, it.ty.in_hive(), it.doc.clone())).collect()
    }

    pub fn fields(&self) -> Vec<Field> {
        let field = |it: &Member| Some(Field { id: it.id, name: it.name.to_lowercase(), kind: it.ty.kind()? });
        self.fields.iter().filter_map(field).collect()
    }
}

impl Type {
    fn in_hive(&self) -> String {
        match self {
            Type::Plain(name) => match name.as_str() {
                "long" => "bigint".into(),
                "timestamptz" => "timestamp with local time zone".into(),
                "time" | "uuid" => "string".into(),
                _ if name.starts_with("fixed") => "binary".into(),
                _ => name.replace(' ', ""),
            },
            Type::Struct { fields } => {
                let fields: Vec<String> = fields.iter().map(|it| format!("{}:{}", it.name, it.ty.in_hive())).collect();
                format!("struct<{}>", fields.join(","))
            }
            Type::List { element } => format!("array<{}>", element.in_hive()),
            Type::Map { key, value } => format!("map<{},{}>", key.in_hive(), value.in_hive()),
        }
    }

    /// None for a nested type.
    fn kind(&self) -> Option<Kind> {
        let Type::Plain(name) = self else { return None };
        Some(match name.as_str() {
            "boolean" => Kind::Boolean,
            "int" | "long" => Kind::Integer,
            "float" => Kind::Float,
            "double" => Kind::Double,
            "date" => Kind::Date,
            "timestamp" | "timestamptz" => Kind::Timestamp,
            "string" => Kind::Text,
            _ if let DataType::Decimal(_, scale) = DataType::parse(&self.in_hive()) => Kind::Decimal(scale),
            _ => Kind::Other,
        })
    }
}
