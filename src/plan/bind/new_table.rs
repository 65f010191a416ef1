//! The table that a CREATE TABLE defines.

use crate::base::Release;
use crate::catalog::{Column, Key, Keys, Parameters, Parent, Storage, Table, TableName};
use crate::hql::ast::{DeclaredKey, NewTable, Trust};

/// `database` is the current one.
pub fn define_table(new: &NewTable, database: &str, release: Release) -> Table {
    let columns =
        |declared: &[(String, String)]| declared.iter().map(|(name, ty)| Column::new(name, ty.clone(), None)).collect();
    let (bucket_columns, buckets) = new.buckets.clone().unzip();
    let input_format = match new.format.as_deref().unwrap_or("textfile") {
        "orc" => "OrcInputFormat",
        "parquet" => "MapredParquetInputFormat",
        "avro" => "AvroContainerInputFormat",
        "textfile" => "TextInputFormat",
        _ => "",
    };
    Table {
        name: TableName::new(new.name.database.as_deref().unwrap_or(database), &new.name.name),
        table_type: if new.is_external { "EXTERNAL_TABLE" } else { "MANAGED_TABLE" }.to_owned(),
        owner: None,
        created: None,
        columns: columns(&new.columns),
        partition_keys: columns(&new.partition_keys),
        storage: Storage {
            input_format: Some(input_format.to_owned()),
            buckets: buckets.filter(|&count| count > 0),
            bucket_columns: bucket_columns.unwrap_or_default(),
            ..Storage::default()
        },
        parameters: Parameters::from_iter(
            new.is_transactional.then(|| ("transactional".to_owned(), "true".to_owned())),
        ),
        view_text: None,
        keys: Keys::whole(new.keys.iter().map(|key| define_key(key, database, release)).collect()),
    }
}

pub fn define_key(declared: &DeclaredKey, database: &str, release: Release) -> Key {
    let DeclaredKey { kind, name, columns, parent, trust } = declared.clone();
    let parent = parent.map(|(table, columns)| Parent {
        table: TableName::new(table.database.as_deref().unwrap_or(database), &table.name),
        columns,
    });
    let is_relied_on = trust == Trust::Rely || trust == Trust::Enforced && release.relies_on_enforced_keys();
    Key { kind, name, columns, parent, is_relied_on: Some(is_relied_on) }
}
