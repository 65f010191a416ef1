//! Values that are fetched once, however many threads ask. One that asks meanwhile waits; a failure is not kept.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use crate::base::lock;
use crate::source::Result;

pub struct Once<V>(Mutex<Option<V>>);

impl<V> Default for Once<V> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<V: Clone> Once<V> {
    pub fn get(&self, fetch: impl FnOnce() -> Result<V>) -> Result<V> {
        let mut slot = lock(&self.0);
        match &*slot {
            Some(value) => Ok(value.clone()),
            None => Ok(slot.insert(fetch()?).clone()),
        }
    }

    pub fn peek(&self) -> Option<V> {
        lock(&self.0).clone()
    }
}

/// A slot for each key. The map is not locked while a slot is in use.
pub struct Slots<K, S>(Mutex<HashMap<K, Arc<S>>>);

impl<K, S> Default for Slots<K, S> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash, S: Default> Slots<K, S> {
    pub fn at(&self, key: &K) -> Arc<S> {
        let mut slots = lock(&self.0);
        slots.get(key).cloned().unwrap_or_else(|| slots.entry(key.clone()).or_default().clone())
    }

    pub fn all(&self) -> Vec<(K, Arc<S>)> {
        lock(&self.0).iter().map(|(key, slot)| (key.clone(), slot.clone())).collect()
    }

    pub fn remove(&self, key: &K) {
        lock(&self.0).remove(key);
    }

    pub fn clear(&self) {
        lock(&self.0).clear();
    }
}
