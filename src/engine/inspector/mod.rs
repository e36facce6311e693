//! `GRAPHWIN_INSPECT`: a window beside the program's, which says what they hold.
//!
//! It is not among the open windows, and it only reads them, so the program cannot tell.

mod findings;
mod panel;
mod pause;
#[cfg(test)]
mod tests;
mod unseen;

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use panel::Line;
pub(crate) use pause::{Pause, PauseReason};

use super::lock;
use super::open_windows::OpenWindows;
use super::scene::{Event, Keystroke};
use super::window_state::{ClosedBy, SharedWindow, WindowId};
use crate::values::{Key, Point};

const PAUSE_KEY: Key = Key::F(9);
const PANEL_INTERVAL: Duration = Duration::from_millis(50);
/// Between two searches for unseen shapes, at least. They take a fifth of a core at most.
const SEARCH_INTERVAL: Duration = Duration::from_millis(200);

pub(crate) struct Inspector {
    pub panel: Arc<SharedWindow>,
    pub pause: Pause,
    open_windows: Arc<OpenWindows>,
    /// Where it last was in one of the program's windows.
    pointer: Mutex<Option<(WindowId, Point)>>,
    unseen: Mutex<Vec<Line>>,
}

impl Inspector {
    pub fn from_environment(open_windows: &Arc<OpenWindows>) -> Option<Arc<Inspector>> {
        let setting = std::env::var("GRAPHWIN_INSPECT").unwrap_or_default();
        (!matches!(setting.trim(), "" | "0"))
            .then(|| Arc::new(Inspector::new(open_windows.clone())))
    }

    fn new(open_windows: Arc<OpenWindows>) -> Inspector {
        let (pause, pointer, unseen) = Default::default();
        Inspector { panel: Arc::new(panel::new()), pause, open_windows, pointer, unseen }
    }

    pub fn is_open(&self) -> bool {
        self.panel.lock().is_open()
    }

    /// Keeps the panel up to date until it is closed. `present` is called after each change to it.
    pub fn start(self: &Arc<Inspector>, present: impl Fn() + Send + 'static) {
        let inspector = self.clone();
        thread::spawn(move || {
            let mut shown = Vec::new();
            while inspector.is_open() {
                let lines = inspector.lines();
                if lines != shown {
                    panel::show(&inspector.panel, &lines);
                    present();
                    shown = lines;
                }
                thread::sleep(PANEL_INTERVAL);
            }
        });
        // A search of many shapes must not hold up the pointer.
        let inspector = self.clone();
        thread::spawn(move || {
            while inspector.is_open() {
                let began = Instant::now();
                let unseen = unseen::lines(&inspector.open_windows.list());
                *lock(&inspector.unseen) = unseen;
                thread::sleep(SEARCH_INTERVAL.max(4 * began.elapsed()));
            }
        });
    }

    fn lines(&self) -> Vec<Line> {
        let mut lines = vec![match self.pause.reason() {
            None => Line::Note(format!("Running. Press {PAUSE_KEY} to pause.")),
            Some(PauseReason::Key) => Line::Alert(format!("Paused. Press {PAUSE_KEY} to go on.")),
            Some(PauseReason::Ending) => Line::Alert(format!(
                "The last window is about to close. Press {PAUSE_KEY} to go on."
            )),
        }];
        let (pointer, windows) = (*lock(&self.pointer), self.open_windows.list());
        let pointer =
            pointer.and_then(|(id, at)| Some((windows.iter().find(|it| it.id == id)?, at)));
        lines.push(Line::Heading("Under the pointer"));
        match pointer {
            Some((window, at)) => lines.extend(findings::under_pointer(&window.lock(), at)),
            None => lines.push(Line::Note("Point at one of the program's windows.".into())),
        }
        lines.push(Line::Heading("Drawn, but not seen"));
        lines.extend(lock(&self.unseen).iter().cloned());
        lines
    }

    /// Says whether the event is the inspector's, and must be kept from the program.
    pub fn intercepts(&self, window: &SharedWindow, event: &Event) -> bool {
        let is_panel = window.id == self.panel.id;
        if !self.is_open() {
            return is_panel;
        }
        match *event {
            Event::Stroke(Keystroke { key: PAUSE_KEY, repeat, .. }) => {
                if !repeat {
                    self.pause.toggle();
                }
                true
            }
            Event::Hold(PAUSE_KEY) | Event::LetGo(PAUSE_KEY) => true,
            Event::Close => {
                if is_panel {
                    self.panel.lock().close(ClosedBy::Player);
                }
                self.pause.end();
                is_panel
            }
            Event::Pointer(Some(at)) if !is_panel => {
                *lock(&self.pointer) = Some((window.id, at));
                false
            }
            // A key or the button would otherwise stay down for the program.
            Event::Release | Event::LetGo(_) | Event::Focus(_) | Event::Pointer(_) => is_panel,
            _ => is_panel || self.pause.reason().is_some(),
        }
    }
}
