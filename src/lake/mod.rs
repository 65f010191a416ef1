//! Table formats that keep their own record of files: what that record holds, and which files a filter leaves.

mod datum;
pub mod iceberg;
mod pruning;
mod tally;
#[cfg(test)]
mod tests;
mod transform;

use std::collections::BTreeMap;

pub use datum::{Datum, Kind};
pub use pruning::Pruning;
pub use tally::Tally;
pub use transform::Transform;

use crate::catalog::Summary;

/// All of a table's record but its files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Head {
    pub format_version: u32,
    pub snapshots: i64,
    pub summary: Summary,
    /// The columns of today's schema that files can have bounds for.
    pub fields: Vec<Field>,
    /// Each way in which the table has been partitioned, by its id.
    pub specs: BTreeMap<i32, Vec<PartitionField>>,
    pub current_spec: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// It stays the same when the column is renamed.
    pub id: i32,
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PartitionField {
    pub name: String,
    /// The id of a column, which may be nested or gone.
    pub source: i32,
    pub transform: Transform,
}

/// A file of the current snapshot.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub content: Content,
    pub spec: i32,
    /// A value for each field of that spec.
    pub partition: Vec<Option<Datum>>,
    /// A delete file does not touch data with a higher number.
    pub sequence: i64,
    pub rows: i64,
    pub bytes: i64,
    /// A digest of a data file's path, where the table has delete files. For a delete file, that of the one data file
    /// which it is about, if there is just one.
    pub path: Option<u64>,
    /// For each of `Pruning::fields`.
    pub bounds: Vec<Bounds>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Data,
    PositionDeletes,
    EqualityDeletes,
}

/// What is known of the values of one column in a file. The default knows nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bounds {
    pub nulls: Option<i64>,
    pub is_all_null: bool,
    pub is_all_nan: bool,
    /// Long text is cut short, so a bound need not be one of the values.
    pub low: Option<Datum>,
    pub high: Option<Datum>,
    /// Whether there are bounds which the source does not show.
    pub is_withheld: bool,
}

impl Head {
    pub fn field(&self, id: i32) -> Option<&Field> {
        self.fields.iter().find(|field| field.id == id)
    }

    /// What a partition's values of this field are.
    pub fn kind_of(&self, field: &PartitionField) -> Kind {
        field.transform.result(self.field(field.source).map_or(Kind::Other, |source| source.kind))
    }
}
