//! The columns that an expression can name.

use super::failure::{Binding, invalid};
use crate::base::Span;
use crate::base::hashed::Map;
use crate::base::text::{did_you_mean, first_few, near_names};
use crate::plan::expr::{AggregateCall, Column};

#[derive(Clone)]
pub struct Entry {
    /// The table's alias.
    pub qualifier: String,
    pub name: String,
    pub column: Column,
    /// Left out of `*`.
    pub is_hidden: bool,
}

impl Entry {
    fn is_of(&self, qualifier: Option<&str>) -> bool {
        qualifier.is_none_or(|it| it == self.qualifier)
    }
}

#[derive(Clone, Default)]
pub struct Scope {
    entries: Vec<Entry>,
    /// The positions of the entries with each name.
    by_name: Map<String, Vec<usize>>,
    /// Those of the query so far, which a subquery in its HAVING may repeat.
    pub aggregates: Vec<(Column, AggregateCall)>,
}

impl Scope {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn add(&mut self, qualifier: &str, columns: impl IntoIterator<Item = (String, Column)>, is_hidden: bool) {
        for (name, column) in columns {
            self.push(Entry { qualifier: qualifier.to_owned(), name, column, is_hidden });
        }
    }

    pub fn append(&mut self, other: Scope) {
        other.entries.into_iter().for_each(|entry| self.push(entry));
    }

    fn push(&mut self, entry: Entry) {
        self.by_name.entry(entry.name.clone()).or_default().push(self.entries.len());
        self.entries.push(entry);
    }

    pub fn truncate(&mut self, count: usize) {
        for entry in self.entries.drain(count..) {
            self.by_name.entry(entry.name).or_default().pop();
        }
    }

    pub fn hide(&mut self, name: &str) {
        self.by_name.get(name).into_iter().flatten().for_each(|&at| self.entries[at].is_hidden = true);
    }

    /// An ON clause mostly names the last tables.
    pub fn has_table(&self, qualifier: &str) -> bool {
        self.entries.iter().rev().any(|entry| entry.qualifier == qualifier)
    }

    /// What `*` or `table.*` stands for.
    pub fn star(&self, qualifier: Option<&str>, span: Span) -> Binding<impl Iterator<Item = &Entry>> {
        match self.entries.iter().find(|entry| entry.is_of(qualifier)) {
            Some(_) => Ok(self.visible(qualifier)),
            None => Err(invalid(span, "this `*` matches no columns; check the table's alias")),
        }
    }

    pub fn visible(&self, qualifier: Option<&str>) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.is_of(qualifier) && !entry.is_hidden)
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = &Entry> {
        self.by_name.get(name).into_iter().flatten().map(|&at| &self.entries[at])
    }

    pub fn find(&self, qualifier: Option<&str>, name: &str, span: Span) -> Binding<Option<&Column>> {
        let mut found: Vec<&Entry> = self.named(name).filter(|entry| entry.is_of(qualifier)).collect();
        if found.iter().any(|entry| !entry.is_hidden) {
            found.retain(|entry| !entry.is_hidden);
        }
        match found.as_slice() {
            [first, second, ..] if first.qualifier != second.qualifier => Err(invalid(
                span,
                format!("`{name}` could be `{}.{name}` or `{}.{name}`; say which", first.qualifier, second.qualifier),
            )),
            found => Ok(found.first().map(|entry| &entry.column)),
        }
    }

    pub fn require(&self, qualifier: Option<&str>, name: &str, span: Span) -> Binding<&Column> {
        self.find(qualifier, name, span)?.ok_or_else(|| {
            let names: Vec<&str> = self.visible(qualifier).map(|entry| entry.name.as_str()).collect();
            let hint = match near_names(name, names.iter().copied()) {
                _ if names.is_empty() => String::new(),
                near if near.is_empty() => format!("; the columns are {}", first_few(&names, 12)),
                near => did_you_mean(&near),
            };
            invalid(span, format!("there is no column `{name}`{hint}"))
        })
    }
}
