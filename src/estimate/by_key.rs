//! Finds the entries of a list by their column's key.

use super::ColumnKey;

/// A list this short is searched as it is.
const SHORT: usize = 24;

pub struct ByKey<'a, T> {
    entries: &'a [T],
    key_of: fn(&T) -> ColumnKey,
    /// For a long list, each key with its position, in order.
    sorted: Vec<(ColumnKey, usize)>,
}

impl<'a, T> ByKey<'a, T> {
    pub fn new(entries: &'a [T], key_of: fn(&T) -> ColumnKey) -> Self {
        let mut sorted: Vec<_> =
            if entries.len() > SHORT { entries.iter().map(key_of).zip(0..).collect() } else { Vec::new() };
        sorted.sort_unstable();
        Self { entries, key_of, sorted }
    }

    /// The first, if there are several.
    pub fn get(&self, key: ColumnKey) -> Option<&'a T> {
        if self.sorted.is_empty() {
            return self.entries.iter().find(|entry| (self.key_of)(entry) == key);
        }
        let (found, at) = *self.sorted.get(self.sorted.partition_point(|(it, _)| *it < key))?;
        (found == key).then(|| &self.entries[at])
    }
}
