//! Each state that a shape has been in, on the screen, since the last input.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::engine::window_state::{SharedWindow, WindowId};
use crate::testing::judge::finder::Shape;
use crate::values::lock;

/// Later states are not kept, so that an endless animation cannot fill the memory.
const MOST_STATES: usize = 200_000;

#[derive(Default)]
pub(crate) struct FrameHistory(Mutex<FxHashMap<WindowId, Arc<WindowHistory>>>);

#[derive(Clone, Default)]
pub(crate) struct WindowHistory {
    /// The shapes at the last input.
    pub start: Vec<Shape>,
    /// Each that has come or changed since, in order.
    pub changes: Vec<Shape>,
    latest: Vec<Shape>,
}

impl FrameHistory {
    pub fn restart(&self, windows: &[Arc<SharedWindow>]) {
        let past = |window: &Arc<SharedWindow>| {
            let start = Shape::all_in(&window.lock().scene);
            (
                window.id,
                Arc::new(WindowHistory { latest: start.clone(), start, changes: Vec::new() }),
            )
        };
        *lock(&self.0) = windows.iter().map(past).collect();
    }

    pub fn look(&self, windows: &[Arc<SharedWindow>]) {
        let mut windows_seen = lock(&self.0);
        for window in windows {
            let (past, state) =
                (Arc::make_mut(windows_seen.entry(window.id).or_default()), window.lock());
            // With autoflush off, a change is not on the screen until the next frame.
            if past.changes.len() < MOST_STATES && (state.autoflush || !state.scene.has_changes()) {
                let now = Shape::all_in(&state.scene);
                let before =
                    |seen: &Shape| past.latest.binary_search_by_key(&seen.place(), Shape::place);
                let is_changed =
                    |seen: &&Shape| before(seen).map_or(true, |at| past.latest[at] != **seen);
                past.changes.extend(now.iter().filter(is_changed).cloned().collect::<Vec<_>>());
                past.latest = now;
            }
        }
    }

    pub fn of_window(&self, window: WindowId) -> Arc<WindowHistory> {
        lock(&self.0).get(&window).cloned().unwrap_or_default()
    }
}
