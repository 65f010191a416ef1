//! The names of a table's partitions, kept so that a filter need not test each of them.
//!
//! A table with a partition for each hour of 4,000 days has 96,000 names, but only 4,000 values of `dt` and 24 of
//! `hr`. What a filter asks of one key is tried once for each value, and the whole filter only on the names left.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::{Arc, OnceLock};

use super::partition_name::{NULL_VALUE, value_at};

/// What a filter asks of one key alone. It may let through names that the whole filter drops, and drops no others.
pub struct KeyTest<'a> {
    /// Among the table's keys.
    pub position: usize,
    /// No value outside these passes, in the order of text.
    pub least: Option<Arc<str>>,
    pub greatest: Option<Arc<str>>,
    /// Takes the name of a partition, and looks only at this key.
    pub may_keep: Box<dyn Fn(&str) -> bool + 'a>,
}

/// The positions of the names that have each value of one key.
#[derive(Default)]
struct ByValue {
    plain: BTreeMap<Box<str>, Vec<usize>>,
    /// NULL has rules of its own, so these are left to the whole filter.
    null: Vec<usize>,
}

pub struct PartitionIndex {
    /// In order.
    pub names: Arc<[Box<str>]>,
    by_key: Vec<OnceLock<ByValue>>,
}

impl PartitionIndex {
    pub fn new(sorted_names: Vec<Box<str>>, keys: usize) -> Self {
        Self { names: sorted_names.into(), by_key: (0..keys).map(|_| OnceLock::new()).collect() }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.names.binary_search_by(|it| (**it).cmp(name)).ok()
    }

    /// The positions of the names that `keep` accepts, in order. The `tests` only make it quicker.
    pub fn find(&self, keep: &dyn Fn(&str) -> bool, tests: &[KeyTest]) -> Vec<usize> {
        let mut passed = vec![0_u16; self.names.len()];
        tests.iter().flat_map(|test| self.passing(test)).for_each(|&at| passed[at] += 1);
        let candidates = passed.iter().enumerate().filter(|&(_, &count)| usize::from(count) == tests.len());
        candidates.map(|(at, _)| at).filter(|&at| keep(&self.names[at])).collect()
    }

    fn passing(&self, test: &KeyTest) -> impl Iterator<Item = &usize> {
        let ByValue { plain, null } = self.by_key[test.position].get_or_init(|| self.by_value(test.position));
        let from = test.least.as_deref().map_or(Bound::Unbounded, Bound::Included);
        let in_range = plain
            .range::<str, _>((from, Bound::Unbounded))
            .take_while(|(value, _)| test.greatest.as_deref().is_none_or(|greatest| ***value <= *greatest));
        in_range.map(|(_, alike)| alike).filter(|alike| (test.may_keep)(&self.names[alike[0]])).flatten().chain(null)
    }

    fn by_value(&self, position: usize) -> ByValue {
        let mut index = ByValue::default();
        let mut values = self.names.iter().map(|name| value_at(name, position)).enumerate().peekable();
        while let Some((at, value)) = values.next() {
            let alike = match value.as_deref() {
                None | Some(NULL_VALUE) => &mut index.null,
                Some(value) => index.plain.entry(value.into()).or_default(),
            };
            alike.push(at);
            while let Some((at, _)) = values.next_if(|(_, next)| *next == value) {
                alike.push(at);
            }
        }
        index
    }
}
