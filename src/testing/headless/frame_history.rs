//! Each state that a shape has been in, on the screen, since the last input.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::describe;
use crate::engine::lock;
use crate::engine::window_state::{SharedWindow, WindowId};
use crate::testing::protocol::{History, Shape, ShapeState};

/// Later states are not kept, so that an endless animation cannot fill the memory.
const MOST_STATES: usize = 200_000;

#[derive(Default)]
pub(super) struct FrameHistory(Mutex<FxHashMap<WindowId, OfWindow>>);

#[derive(Default)]
struct OfWindow {
    history: History,
    /// The places in `history` of the states that still hold, from the bottom up.
    current: Vec<usize>,
    frame: usize,
}

impl OfWindow {
    fn add_frame(&mut self, shapes: Vec<Shape>) {
        let OfWindow { history, current, frame } = self;
        let place_of = |shape: Shape| {
            let old =
                current.binary_search_by_key(&shape.identity(), |at| history[*at].shape.identity());
            let same = old.ok().map(|at| current[at]).filter(|at| history[*at].shape == shape);
            let place = same.unwrap_or(history.len());
            match same {
                Some(_) => history[place].frames.end = *frame + 1,
                None => history.push(ShapeState { shape, frames: *frame..*frame + 1 }),
            }
            place
        };
        *current = shapes.into_iter().map(place_of).collect();
    }
}

impl FrameHistory {
    pub fn restart(&self, windows: &[Arc<SharedWindow>]) {
        let begin = |window: &Arc<SharedWindow>| {
            let mut of_window = OfWindow::default();
            of_window.add_frame(describe::shapes(&window.lock().scene));
            (window.id, of_window)
        };
        *lock(&self.0) = windows.iter().map(begin).collect();
    }

    pub fn note_changes(&self, windows: &[Arc<SharedWindow>]) {
        let mut all = lock(&self.0);
        for window in windows {
            let (of_window, state) = (all.entry(window.id).or_default(), window.lock());
            // With autoflush off, a change is not on the screen until the next frame.
            let is_on_screen = state.scene.autoflush() || !state.scene.has_changes();
            if is_on_screen && of_window.history.len() < MOST_STATES {
                of_window.frame += 1;
                of_window.add_frame(describe::shapes(&state.scene));
            }
        }
    }

    pub fn of_window(&self, window: WindowId) -> History {
        lock(&self.0).get(&window).map(|it| it.history.clone()).unwrap_or_default()
    }
}
