//! The stored form of a declared key.

use serde::{Deserialize, Serialize};

use crate::catalog::{self, KeyKind, TableName};

#[derive(Serialize, Deserialize)]
pub struct Key {
    #[serde(with = "Kind")]
    kind: KeyKind,
    name: Option<String>,
    columns: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<Parent>,
    rely: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "KeyKind", rename_all = "snake_case")]
enum Kind {
    Primary,
    Unique,
    Foreign,
    NotNull,
}

#[derive(Serialize, Deserialize)]
struct Parent {
    database: String,
    name: String,
    columns: Vec<String>,
}

impl Key {
    pub fn store(key: &catalog::Key) -> Self {
        let catalog::Key { kind, name, columns, parent, is_relied_on } = key.clone();
        let parent = parent.map(|it| Parent { database: it.table.database, name: it.table.name, columns: it.columns });
        Self { kind, name, columns, parent, rely: is_relied_on }
    }

    pub fn restore(self) -> catalog::Key {
        let Self { kind, name, columns, parent, rely } = self;
        let parent =
            parent.map(|it| catalog::Parent { table: TableName::new(&it.database, &it.name), columns: it.columns });
        catalog::Key { kind, name, columns, parent, is_relied_on: rely }
    }
}
