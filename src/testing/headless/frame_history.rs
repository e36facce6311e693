//! Each state that a shape has been in, on the screen, since the last input.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::describe;
use crate::engine::window_state::{SharedWindow, WindowId};
use crate::testing::protocol::{History, Shape};
use crate::values::lock;

/// Later states are not kept, so that an endless animation cannot fill the memory.
const MOST_STATES: usize = 200_000;

#[derive(Default)]
pub(super) struct FrameHistory(Mutex<FxHashMap<WindowId, OfWindow>>);

#[derive(Default)]
struct OfWindow {
    history: History,
    latest: Vec<Shape>,
}

impl FrameHistory {
    pub fn restart(&self, windows: &[Arc<SharedWindow>]) {
        let begin = |window: &Arc<SharedWindow>| {
            let latest = describe::shapes(&window.lock().scene);
            let history = History { start: latest.clone(), changes: Vec::new() };
            (window.id, OfWindow { history, latest })
        };
        *lock(&self.0) = windows.iter().map(begin).collect();
    }

    pub fn note_changes(&self, windows: &[Arc<SharedWindow>]) {
        let mut all = lock(&self.0);
        for window in windows {
            let (OfWindow { history, latest }, state) =
                (all.entry(window.id).or_default(), window.lock());
            // With autoflush off, a change is not on the screen until the next frame.
            let is_on_screen = state.scene.autoflush() || !state.scene.has_changes();
            if is_on_screen && history.changes.len() < MOST_STATES {
                let now = describe::shapes(&state.scene);
                let is_changed = |shape: &&Shape| {
                    let before = latest.binary_search_by_key(&shape.identity(), Shape::identity);
                    before.map_or(true, |at| latest[at] != **shape)
                };
                history.changes.extend(now.iter().filter(is_changed).cloned());
                *latest = now;
            }
        }
    }

    pub fn of_window(&self, window: WindowId) -> History {
        lock(&self.0).get(&window).map(|it| it.history.clone()).unwrap_or_default()
    }
}
