//! Each state that a shape has been in, on the screen, since the last input.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::finder::Seen;
use crate::engine::window_state::{SharedWindow, WindowId};
use crate::values::lock;

/// Later states are not kept, so that an endless animation cannot fill the memory.
const MOST_STATES: usize = 200_000;

#[derive(Default)]
pub(crate) struct Film(Mutex<FxHashMap<WindowId, Arc<Reel>>>);

#[derive(Clone, Default)]
pub(crate) struct Reel {
    /// The shapes at the last input.
    pub start: Vec<Seen>,
    /// Each that has come or changed since, in order.
    pub changes: Vec<Seen>,
    latest: Vec<Seen>,
}

impl Film {
    pub fn restart(&self, windows: &[Arc<SharedWindow>]) {
        let reel = |window: &Arc<SharedWindow>| {
            let start = Seen::all_in(&window.lock().scene);
            (window.id, Arc::new(Reel { latest: start.clone(), start, changes: Vec::new() }))
        };
        *lock(&self.0) = windows.iter().map(reel).collect();
    }

    pub fn look(&self, windows: &[Arc<SharedWindow>]) {
        let mut reels = lock(&self.0);
        for window in windows {
            let (reel, state) = (Arc::make_mut(reels.entry(window.id).or_default()), window.lock());
            // With autoflush off, a change is not on the screen until the next frame.
            if reel.changes.len() < MOST_STATES && (state.autoflush || !state.scene.has_changes()) {
                let now = Seen::all_in(&state.scene);
                let before =
                    |seen: &Seen| reel.latest.binary_search_by_key(&seen.place(), Seen::place);
                let is_changed =
                    |seen: &&Seen| before(seen).map_or(true, |at| reel.latest[at] != **seen);
                reel.changes.extend(now.iter().filter(is_changed).cloned().collect::<Vec<_>>());
                reel.latest = now;
            }
        }
    }

    pub fn reel(&self, window: WindowId) -> Arc<Reel> {
        lock(&self.0).get(&window).cloned().unwrap_or_default()
    }
}
