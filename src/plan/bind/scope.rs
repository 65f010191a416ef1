//! The columns that an expression can name.

use super::{Binding, invalid};
use crate::base::Span;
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

#[derive(Clone, Default)]
pub struct Scope {
    pub entries: Vec<Entry>,
    /// Those of the query so far, which a subquery in its HAVING may repeat.
    pub aggregates: Vec<(Column, AggregateCall)>,
}

impl Scope {
    pub fn add(&mut self, qualifier: &str, columns: impl IntoIterator<Item = (String, Column)>, is_hidden: bool) {
        let entry = |(name, column)| Entry { qualifier: qualifier.to_owned(), name, column, is_hidden };
        self.entries.extend(columns.into_iter().map(entry));
    }

    pub fn has_table(&self, qualifier: &str) -> bool {
        self.entries.iter().any(|entry| entry.qualifier == qualifier)
    }

    fn of_table(&self, qualifier: Option<&str>) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| qualifier.is_none_or(|it| it == entry.qualifier))
    }

    /// What `*` or `table.*` stands for.
    pub fn star(&self, qualifier: Option<&str>, span: Span) -> Binding<impl Iterator<Item = &Entry>> {
        match self.of_table(qualifier).next() {
            Some(_) => Ok(self.visible(qualifier)),
            None => Err(invalid(span, "this `*` matches no columns; check the table's alias")),
        }
    }

    pub fn visible(&self, qualifier: Option<&str>) -> impl Iterator<Item = &Entry> {
        self.of_table(qualifier).filter(|entry| !entry.is_hidden)
    }

    pub fn find(&self, qualifier: Option<&str>, name: &str, span: Span) -> Binding<Option<&Column>> {
        let mut found: Vec<&Entry> = self.of_table(qualifier).filter(|entry| entry.name == name).collect();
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
