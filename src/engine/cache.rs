//! Results that are slow to make, kept for every window up to a limit.

use std::hash::Hash;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::values::lock;

pub(crate) struct Cache<K, V> {
    /// When the costs add up to more than this, everything is dropped and made again.
    budget: usize,
    /// With the sum of their costs.
    kept: Mutex<Option<(FxHashMap<K, V>, usize)>>,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    pub const fn new(budget: usize) -> Self {
        Cache { budget, kept: Mutex::new(None) }
    }

    /// No lock is held while `make` runs.
    pub fn get(&self, key: K, make: impl FnOnce() -> V, cost: impl FnOnce(&V) -> usize) -> V {
        if let Some(known) = lock(&self.kept).as_ref().and_then(|(values, _)| values.get(&key)) {
            return known.clone();
        }
        let value = make();
        let mut kept = lock(&self.kept);
        kept.take_if(|(_, spent)| *spent > self.budget);
        let (values, spent) = kept.get_or_insert_default();
        *spent += cost(&value);
        values.insert(key, value.clone());
        value
    }
}
