//! Finds the entries of a list by their column's key. Of several with one key, it finds the first.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

/// A list this short is searched as it is.
const SHORT: usize = 32;

/// Tells the columns of one plan apart.
pub type ColumnKey = u32;

pub trait HasKey {
    fn key(&self) -> ColumnKey;
}

impl HasKey for ColumnKey {
    fn key(&self) -> ColumnKey {
        *self
    }
}

impl<K: HasKey, T> HasKey for (K, T) {
    fn key(&self) -> ColumnKey {
        self.0.key()
    }
}

/// For a long list that has been searched, each key with its position, in order.
#[derive(Clone, Debug, Default)]
struct Index(OnceLock<Box<[(ColumnKey, usize)]>>);

impl Index {
    fn position(&self, entries: &[impl HasKey], key: ColumnKey) -> Option<usize> {
        if entries.len() <= SHORT {
            return entries.iter().position(|entry| entry.key() == key);
        }
        let sorted = self.0.get_or_init(|| {
            let mut sorted: Box<[_]> = entries.iter().map(HasKey::key).zip(0..).collect();
            sorted.sort();
            sorted
        });
        let (found, at) = *sorted.get(sorted.partition_point(|(it, _)| *it < key))?;
        (found == key).then_some(at)
    }
}

/// Searches a list that it borrows.
pub struct ByKey<'a, T> {
    entries: &'a [T],
    index: Index,
}

impl<'a, T: HasKey> ByKey<'a, T> {
    pub fn new(entries: &'a [T]) -> Self {
        Self { entries, index: Index::default() }
    }

    pub fn position(&self, key: ColumnKey) -> Option<usize> {
        self.index.position(self.entries, key)
    }

    pub fn get(&self, key: ColumnKey) -> Option<&'a T> {
        Some(&self.entries[self.position(key)?])
    }
}

/// A list that can be searched, and changed as a vector can.
#[derive(Clone, Debug)]
pub struct Keyed<T> {
    entries: Vec<T>,
    index: Index,
}

impl<T: HasKey> Keyed<T> {
    pub fn find(&self, key: ColumnKey) -> Option<&T> {
        Some(&self.entries[self.index.position(&self.entries, key)?])
    }

    pub fn into_vec(self) -> Vec<T> {
        self.entries
    }
}

impl<T> Keyed<(ColumnKey, T)> {
    pub fn value_mut(&mut self, key: ColumnKey) -> Option<&mut T> {
        let at = self.index.position(&self.entries, key)?;
        Some(&mut self.entries[at].1)
    }
}

impl<T> From<Vec<T>> for Keyed<T> {
    fn from(entries: Vec<T>) -> Self {
        Self { entries, index: Index::default() }
    }
}

impl<T> FromIterator<T> for Keyed<T> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        Vec::from_iter(entries).into()
    }
}

impl<T: PartialEq> PartialEq for Keyed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<T> Deref for Keyed<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.entries
    }
}

impl<T> DerefMut for Keyed<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        self.index = Index::default();
        &mut self.entries
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_gives_the_first_entry_of_a_key_and_follows_changes() {
        let mut list: Keyed<(ColumnKey, u32)> = (0..200).rev().map(|at| (at / 2, at)).collect();
        assert_eq!((list.find(7), list.find(100)), (Some(&(7, 15)), None));
        list.insert(0, (100, 0));
        assert_eq!((list.find(7), list.find(100)), (Some(&(7, 15)), Some(&(100, 0))));
    }
}
