//! Results that are slow to make. When their costs add up to more than a budget, all are dropped,
//! and made again as they are needed.

use std::hash::Hash;
use std::sync::Mutex;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::lock;

pub(crate) struct Cache<K, V> {
    budget: usize,
    spent: usize,
    /// In `values`. A map of the values themselves would need a second search to lend one.
    places: FxHashMap<K, usize>,
    values: Vec<V>,
}

impl<K: Hash + Eq + Clone, V> Cache<K, V> {
    pub const fn new(budget: usize) -> Self {
        let places = FxHashMap::with_hasher(FxBuildHasher);
        Cache { budget, spent: 0, places, values: Vec::new() }
    }

    pub fn get(&mut self, key: &K, make: impl FnOnce() -> V, cost: impl FnOnce(&V) -> usize) -> &V {
        if let Some(&place) = self.places.get(key) {
            return &self.values[place];
        }
        if self.spent > self.budget {
            *self = Cache::new(self.budget);
        }
        let (place, value) = (self.values.len(), make());
        self.spent += cost(&value);
        self.places.insert(key.clone(), place);
        self.values.push(value);
        &self.values[place]
    }
}

/// For every window and thread.
pub(crate) struct SharedCache<K, V>(Mutex<Cache<K, V>>);

impl<K: Hash + Eq + Clone, V: Clone> SharedCache<K, V> {
    pub const fn new(budget: usize) -> Self {
        SharedCache(Mutex::new(Cache::new(budget)))
    }

    /// `make` must not use this same cache.
    pub fn get(&self, key: K, make: impl FnOnce() -> V, cost: impl FnOnce(&V) -> usize) -> V {
        lock(&self.0).get(&key, make, cost).clone()
    }
}
