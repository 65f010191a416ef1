//! Hive's built-in table functions.

use strum::EnumString;

use super::Expr;
use crate::catalog::DataType::{self, *};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Udtf {
    Explode,
    Posexplode,
    Inline,
    JsonTuple,
    ParseUrlTuple,
    Stack,
}

impl Udtf {
    /// None where the arguments do not show them.
    pub fn columns(self, args: &[Expr]) -> Option<Vec<(std::string::String, DataType)>> {
        let named =
            |columns: &[(&str, &DataType)]| columns.iter().map(|&(name, ty)| (name.to_owned(), ty.clone())).collect();
        let numbered = |prefix: &str, types: Vec<DataType>| {
            types.into_iter().enumerate().map(|(at, ty)| (format!("{prefix}{at}"), ty)).collect()
        };
        Some(match (self, args.first()?.ty()) {
            (Udtf::Explode, Map(entry)) => named(&[("key", &entry.0), ("value", &entry.1)]),
            (Udtf::Explode, Array(item)) => named(&[("col", item)]),
            (Udtf::Posexplode, Map(entry)) => named(&[("pos", &Int), ("key", &entry.0), ("value", &entry.1)]),
            (Udtf::Posexplode, Array(item)) => named(&[("pos", &Int), ("val", item)]),
            (Udtf::Inline, Array(item)) if let Struct(fields) = &**item => fields.to_vec(),
            (Udtf::JsonTuple | Udtf::ParseUrlTuple, _) => numbered("c", vec![String; args.len() - 1]),
            (Udtf::Stack, _) => {
                let rows = usize::try_from(args[0].constant()?.as_i64()?).ok()?.max(1);
                numbered(
                    "col",
                    args[1..].iter().take((args.len() - 1).div_ceil(rows)).map(|arg| arg.ty().clone()).collect(),
                )
            }
            _ => return None,
        })
    }
}
