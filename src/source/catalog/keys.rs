//! Declared keys, which cost calls of their own and so are fetched only when they are wanted.

use super::Fetched;
use crate::base::lock;
use crate::base::text::first_few;
use crate::catalog::{KeyKind, Keys, Table};
use crate::source::{Catalog, Result};

impl Catalog {
    /// The table's keys, with these kinds among them if the source can tell.
    pub fn keys(&self, table: &Table, kinds: &[KeyKind]) -> Result<Keys> {
        let mut keys = table.keys.clone();
        let lacking = keys.unknown(kinds);
        if lacking.is_empty() {
            return Ok(keys);
        }
        let slot = self.kept.keys.at(&table.name);
        let fetched = &mut *lock(&slot);
        let mut wanted = fetched.keys.unknown(&lacking);
        wanted.retain(|kind| !fetched.asked.contains(kind));
        if !wanted.is_empty() {
            fetched.keys.learn(&self.source().keys(&table.name, &wanted)?);
            fetched.asked.extend(wanted);
        }
        keys.learn(&fetched.keys);
        Ok(keys)
    }

    /// Names the tables whose keys were wanted, and could not be had.
    pub fn note_on_keys(&self) -> Option<String> {
        let is_unknown = |fetched: &Fetched| !fetched.keys.unknown(&fetched.asked).is_empty();
        let unknown = self.kept.keys.all().into_iter().filter(|(_, slot)| is_unknown(&lock(slot)));
        let mut names: Vec<String> = unknown.map(|(name, _)| name.to_string()).collect();
        names.sort();
        (!names.is_empty()).then(|| {
            format!(
                "{} does not give the declared keys of {}; if there are any with RELY, Hive's plans may differ",
                self.about.label,
                first_few(&names, 3)
            )
        })
    }
}
