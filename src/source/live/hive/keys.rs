//! Fetches declared keys. The metastore gives one row for each column of a key.

use crate::catalog::{Key, KeyKind, Keys, Parent, TableName};
use crate::metastore::{Client, Error, Fault};
use crate::thrift::api::SQLAllTableConstraints;

/// Keys that the metastore refuses to give stay unknown.
pub fn fetch(client: &mut Client, table: &TableName, wanted: &[KeyKind]) -> Result<Keys, Error> {
    match client.keys(&table.database, &table.name, wanted) {
        Ok((wire, kinds)) => Ok(Keys::of_kinds(kinds, joined(rows(wire)))),
        Err(Error { fault: Fault::Refused { .. }, .. }) => Ok(Keys::default()),
        Err(error) => Err(error),
    }
}

/// Each column as a key of its own, with its position in the real one.
fn rows(wire: SQLAllTableConstraints) -> Vec<(i32, Key)> {
    let key = |kind, column: String, name, is_relied_on| Key {
        kind,
        columns: vec![column.to_lowercase()],
        parent: None,
        name: Some(name),
        is_relied_on: Some(is_relied_on),
    };
    let mut rows = Vec::new();
    for it in wire.primary_keys {
        rows.push((it.key_seq, key(KeyKind::Primary, it.column_name, it.pk_name, it.rely_cstr)));
    }
    for it in wire.unique_constraints {
        rows.push((it.key_seq, key(KeyKind::Unique, it.column_name, it.uk_name, it.rely_cstr)));
    }
    for it in wire.not_null_constraints {
        rows.push((0, key(KeyKind::NotNull, it.column_name, it.nn_name, it.rely_cstr)));
    }
    for it in wire.foreign_keys {
        let table = TableName::new(&it.pktable_db, &it.pktable_name);
        let parent = Some(Parent { table, columns: vec![it.pkcolumn_name.to_lowercase()] });
        rows.push((it.key_seq, Key { parent, ..key(KeyKind::Foreign, it.fkcolumn_name, it.fk_name, it.rely_cstr) }));
    }
    rows
}

fn joined(mut rows: Vec<(i32, Key)>) -> Vec<Key> {
    rows.sort_by_cached_key(|(position, key)| (key.kind, key.name.clone(), *position));
    let mut keys: Vec<Key> = Vec::new();
    for (_, row) in rows {
        match keys.last_mut().filter(|key| (key.kind, &key.name) == (row.kind, &row.name)) {
            Some(key) => {
                key.columns.extend(row.columns);
                key.parent.iter_mut().zip(row.parent).for_each(|(all, one)| all.columns.extend(one.columns));
            }
            None => keys.push(row),
        }
    }
    keys
}
