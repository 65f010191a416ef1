//! Small tables for tests.

use std::sync::Arc;

use super::{Column, Part, PartReader, Selection, Storage, Table, TableName, keys};

/// A part with these rows, raw bytes, bytes on disk and files, all marked accurate.
pub fn part(name: &str, figures: [i64; 4]) -> Part {
    let names = [keys::ROWS, keys::RAW_BYTES, keys::TOTAL_BYTES, keys::FILES];
    let mut parameters: Vec<_> = names.into_iter().zip(figures.map(|it| it.to_string())).collect();
    parameters.push((keys::ACCURATE, "true".to_owned()));
    PartReader::default().figures(name, &parameters)
}

/// A part of one file, with sound figures.
pub fn counted_part(name: &str, bytes: i64) -> Part {
    part(name, [bytes / 100, bytes, bytes, bytes.min(1)])
}

/// The managed ORC table `db.t (id int, word string)`, with a string key for each that the parts' names have.
pub fn selection(parts: Vec<Part>) -> Selection {
    let column = |name: &str, type_name: &str| Column::new(name, type_name.to_owned(), None);
    let pairs = parts[0].name.split('/').filter_map(|pair| pair.split_once('='));
    let table = Table {
        name: TableName::new("db", "t"),
        table_type: "MANAGED_TABLE".to_owned(),
        owner: None,
        created: None,
        columns: vec![column("id", "int"), column("word", "string")],
        partition_keys: pairs.map(|(key, _)| column(key, "string")).collect(),
        storage: Storage { input_format: Some("OrcInputFormat".to_owned()), ..Storage::default() },
        parameters: Default::default(),
        view_text: None,
        keys: Default::default(),
    };
    let count = if table.is_partitioned() { parts.len() } else { 0 };
    Selection::new(Arc::new(table), parts, count, None)
}
