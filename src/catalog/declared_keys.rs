//! Declared keys and NOT NULL, which Hive calls constraints.

use std::fmt;

use super::TableName;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyKind {
    Primary,
    Unique,
    Foreign,
    NotNull,
}

impl KeyKind {
    pub const ALL: [Self; 4] = [Self::Primary, Self::Unique, Self::Foreign, Self::NotNull];
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub kind: KeyKind,
    pub columns: Vec<String>,
    /// What a foreign key refers to.
    pub parent: Option<Parent>,
    pub name: Option<String>,
    /// Whether it has RELY, without which Hive's planner ignores it. A description does not show that.
    pub is_relied_on: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Parent {
    pub table: TableName,
    /// One for each column of the foreign key.
    pub columns: Vec<String>,
}

/// What is known of a table's keys. The default knows nothing, which is not the same as having none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    /// The kinds of which `found` has every key.
    known: Vec<KeyKind>,
    found: Vec<Key>,
}

impl Keys {
    /// These are all that the table has of these kinds.
    pub fn of_kinds(kinds: &[KeyKind], mut found: Vec<Key>) -> Self {
        found.sort();
        Self { known: kinds.to_vec(), found }
    }

    /// These are all that the table has.
    pub fn whole(found: Vec<Key>) -> Self {
        Self::of_kinds(&KeyKind::ALL, found)
    }

    pub fn found(&self) -> &[Key] {
        &self.found
    }

    /// None unless every kind is known.
    pub fn all(&self) -> Option<&[Key]> {
        self.unknown(&KeyKind::ALL).is_empty().then_some(&self.found)
    }

    pub fn unknown(&self, kinds: &[KeyKind]) -> Vec<KeyKind> {
        kinds.iter().copied().filter(|kind| !self.known.contains(kind)).collect()
    }

    /// Takes from `other` the kinds that are unknown here.
    pub fn learn(&mut self, other: &Keys) {
        let new = self.unknown(&other.known);
        self.found.extend(other.found.iter().filter(|key| new.contains(&key.kind)).cloned());
        self.found.sort();
        self.known.extend(new);
    }

    pub fn add(&mut self, key: Key) {
        self.found.push(key);
    }

    pub fn retain(&mut self, keep: impl FnMut(&Key) -> bool) {
        self.found.retain(keep);
    }

    pub fn rename_column(&mut self, old: &str, new: &str) {
        let columns = self.found.iter_mut().flat_map(|key| &mut key.columns);
        columns.filter(|it| *it == old).for_each(|it| new.clone_into(it));
    }
}

impl fmt::Display for KeyKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Primary => "primary key",
            Self::Unique => "unique",
            Self::Foreign => "foreign key",
            Self::NotNull => "not null",
        })
    }
}
