//! The rule for ending: with no window left, a program that goes on drawing or polling is ended
//! after four seconds of that. A gap between two such calls counts as one second at most.

use std::time::Duration;

use super::Runtime;
use crate::engine::console::end_program;
use crate::engine::hints::{self, Caller};
use crate::engine::lock;
use crate::engine::window_state::SharedWindow;
use crate::values::Error;

/// Long enough for a last animation, after which a game may save its score.
pub(crate) const LONGEST_UNSEEN: Duration = Duration::from_secs(4);
/// The program may be saving or computing between its calls.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// How long the program has kept making calls that can do nothing.
#[derive(Default)]
pub(super) struct Streak {
    last_call: Option<Duration>,
    length: Duration,
}

impl Streak {
    fn add_call(&mut self, now: Duration) -> Duration {
        let gap = now.saturating_sub(self.last_call.replace(now).unwrap_or(now));
        self.length += gap.min(LONGEST_GAP);
        self.length
    }
}

impl Runtime {
    /// The program has checked a closed window for input.
    pub(super) fn note_closed_poll(&self, window: &SharedWindow, caller: Caller) {
        if self.open_windows.list().is_empty() {
            return self.note_unseen("checking for input");
        }
        let now = self.driver.now();
        let time = lock(&self.loop_state).closed_polls.add_call(now);
        hints::note_polling_closed(&window.lock().title, time, caller);
    }

    /// The program listens to an open window, or asks which are open, so it has a way to end.
    pub(super) fn note_attention(&self) {
        lock(&self.loop_state).closed_polls = Streak::default();
    }

    /// A loop that waits on `get_text` alone is polling.
    pub fn note_entry_read(&self, is_abandoned: bool) {
        if is_abandoned {
            return self.note_unseen("reading an Entry");
        }
        self.driver.keep_alive();
        self.note_idle_call(1);
    }

    /// The program is `doing` something in a window that has closed.
    pub fn note_unseen(&self, doing: &str) {
        // Under a script, it is the rests that move the clock.
        self.note_idle_call(1);
        let now = self.driver.now();
        if self.open_windows.list().is_empty()
            && lock(&self.loop_state).unseen_calls.add_call(now) >= LONGEST_UNSEEN
            && !std::thread::panicking()
        {
            let message = format!("every window is closed, but the program was still {doing}");
            self.end_for_lack_of_windows(&message);
        }
    }

    pub(super) fn end_for_lack_of_windows(&self, message: &str) -> ! {
        let is_players_doing = self.open_windows.lock().player_closed_last;
        end_program(Error::closed(message, is_players_doing))
    }
}
