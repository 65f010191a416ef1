//! A table's declared keys, as `describe` shows them.

use serde::Serialize;

use crate::catalog;
use crate::report::page::Page;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Key {
    /// `primary key`, `unique`, `foreign key` or `not null`.
    pub kind: String,
    pub name: Option<String>,
    pub columns: Vec<String>,
    /// The table that a foreign key refers to.
    pub parent: Option<String>,
    pub parent_columns: Vec<String>,
    /// Whether Hive's planner may use it. Null if the source does not show that.
    pub rely: Option<bool>,
}

impl Key {
    pub(super) fn new(key: &catalog::Key) -> Self {
        Self {
            kind: key.kind.to_string(),
            name: key.name.clone(),
            columns: key.columns.clone(),
            parent: key.parent.as_ref().map(|it| it.table.to_string()),
            parent_columns: key.parent.iter().flat_map(|it| it.columns.clone()).collect(),
            rely: key.is_relied_on,
        }
    }

    fn text(&self) -> String {
        let parent = self.parent.as_ref().map(|it| format!(" references {it} ({})", self.parent_columns.join(", ")));
        let rely = match self.rely {
            Some(true) => "RELY",
            Some(false) => "NORELY, so Hive plans without it",
            None => "RELY is not shown",
        };
        format!("({}){}; {rely}", self.columns.join(", "), parent.unwrap_or_default())
    }
}

pub(super) fn render(keys: &[Key], page: &mut Page) {
    if !keys.is_empty() {
        page.heading("Constraints");
        page.pairs(keys.iter().map(|key| (key.kind.as_str(), key.text())).collect::<Vec<_>>());
    }
}
