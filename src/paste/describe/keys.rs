//! The constraints at the end of a description. Neither form of it shows RELY.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::line::Line;
use crate::base::text::pattern;
use crate::catalog::{Key, KeyKind, Keys, Parent, TableName};

/// None for the constraints that no plan depends on.
const HEADINGS: [(&str, Option<KeyKind>); 6] = [
    ("Primary Key", Some(KeyKind::Primary)),
    ("Foreign Keys", Some(KeyKind::Foreign)),
    ("Unique Constraints", Some(KeyKind::Unique)),
    ("Not Null Constraints", Some(KeyKind::NotNull)),
    ("Default Constraints", None),
    ("Check Constraints", None),
];

/// Whether it is one of the rows that `desc extended` prints after its record.
pub fn follows_record(line: &Line) -> bool {
    heading(line).is_some_and(|(_, rest)| rest.starts_with(" for "))
}

/// The kind that a line opens, and the rest of the line.
fn heading(line: &Line) -> Option<(Option<KeyKind>, &str)> {
    let text = line.text.strip_prefix("# ").or(line.text.strip_prefix("Constraints")).unwrap_or(&line.text);
    let (kind, rest) = HEADINGS.iter().find_map(|(words, kind)| Some((*kind, text.trim().strip_prefix(words)?)))?;
    (line.text.starts_with('#') || rest.starts_with(" for ")).then_some((kind, rest))
}

pub fn read(lines: &[Line]) -> Keys {
    let sections = lines.chunk_by(|_, next| heading(next).is_none());
    let keys = sections.filter_map(|lines| {
        let text: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
        Some(of_kind(heading(&lines[0])?.0?, &text.join("\n")))
    });
    Keys::whole(keys.flatten().collect())
}

fn of_kind(kind: KeyKind, text: &str) -> Vec<Key> {
    static FIELD: LazyLock<Regex> = LazyLock::new(|| pattern(r"(Constraint|Parent Column|Column) Name:\s*([^\s,)}]+)"));
    // The extended form lists the columns of a primary key together, and before 4.0 so does the formatted one.
    static LISTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?::\[|Column Names:)([^\]{\n]+)(?:\], |\n|$)"));
    let listed = LISTED.captures(text).map_or(String::new(), |it| it[1].replace(',', " ").to_lowercase());
    let listed: Vec<String> = listed.split_whitespace().filter(|it| *it != "null").map(str::to_owned).collect();
    let mut keys: Vec<Key> = Vec::new();
    for field in FIELD.captures_iter(text) {
        let value = field[2].to_lowercase();
        match (&field[1], keys.last_mut()) {
            ("Constraint", _) => {
                keys.push(Key { kind, columns: listed.clone(), parent: None, name: Some(value), is_relied_on: None })
            }
            ("Column", Some(key)) => key.columns.push(value),
            (_, Some(key)) if let [database, table, column] = value.split('.').collect::<Vec<_>>()[..] => {
                let new = || Parent { table: TableName::new(database, table), columns: Vec::new() };
                key.parent.get_or_insert_with(new).columns.push(column.to_owned());
            }
            _ => {}
        }
    }
    keys.retain(|key| !key.columns.is_empty());
    keys
}
