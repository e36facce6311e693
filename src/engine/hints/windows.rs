//! The hints for a window that nobody had the chance to see, that takes keys which are meant for
//! another, or that the program still listens to after it has closed.

use std::time::{Duration, Instant};

use super::{Caller, hint, hint_about, keys, place_of};
use crate::values::quoted;

/// A window that is gone sooner than this has only flashed.
const SHORTEST_LIFE: Duration = Duration::from_secs(1);
/// Changes that stay unshown for this long, over this many sleeps, are a forgotten `update`.
const LONGEST_UNSHOWN: (Duration, u32) = (Duration::from_secs(1), 3);
/// Polling a closed window for longer than this is more than the rest of a loop's last turn.
const LAST_POLLS: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct WindowWatch {
    /// The program has slept or asked for input since the window opened.
    pub was_given_time: bool,
    /// Then it need never be seen.
    pub has_snapshot: bool,
    /// The call that turned autoflush off, while it is.
    pub autoflush_off_at: Option<Caller>,
    /// The program has asked it for keys.
    pub reads_keys: bool,
    /// A key has come while the program wanted keys from some window.
    pub has_had_key: bool,
    was_flushed: bool,
    /// Since the last flush, while there were changes to show.
    time_slept: Duration,
    sleeps: u32,
}

impl WindowWatch {
    pub fn note_flush(&mut self) {
        (self.was_flushed, self.time_slept, self.sleeps) = (true, Duration::ZERO, 0);
    }

    /// The program sleeps while changes are waiting for `update`.
    pub fn note_sleep(&mut self, time: Duration, title: &str) {
        self.time_slept = self.time_slept.saturating_add(time);
        self.sleeps = self.sleeps.saturating_add(1);
        if self.time_slept >= LONGEST_UNSHOWN.0 && self.sleeps >= LONGEST_UNSHOWN.1 {
            self.hint_at_update(title);
        }
    }

    /// Whether changes that are waiting are more than a frame that is being made.
    pub fn is_update_overdue(&self) -> bool {
        !self.was_flushed || self.sleeps >= LONGEST_UNSHOWN.1
    }

    /// The program has dropped its last handle to the window, which it opened at this time and place.
    pub fn note_dropped(&self, title: &str, is_open: bool, (time, place): (Instant, Caller)) {
        keys::review();
        let has_flashed = !self.was_given_time && time.elapsed() < SHORTEST_LIFE;
        if !self.has_snapshot && !has_flashed && !self.was_flushed {
            self.hint_at_update(title);
        } else if !self.has_snapshot && has_flashed && is_open {
            hint_about("flash", || {
                let (place, title) = (place_of(place), quoted(title));
                format!(
                    "{place}: the window {title} closed at once, because main ended, or the function \
                     that had it did. To keep it open until a click, end with `win.get_mouse();`"
                )
            });
        }
    }

    /// The program asks some window for keys.
    pub fn note_keys_wanted(&self, title: &str, caller: Caller) {
        if self.has_had_key && !self.reads_keys {
            hint_about("unread keys", || {
                let (place, title) = (place_of(caller), quoted(title));
                format!(
                    "{place}: this waits for keys, but they are going to the window {title}, which \
                     never reads any. Keys go to the window that was opened or clicked last, so \
                     after opening the others call `.raise()` on the window that reads them"
                )
            });
        }
    }

    fn hint_at_update(&self, title: &str) {
        let Some(caller) = self.autoflush_off_at else { return };
        hint(caller, || {
            let title = quoted(title);
            format!(
                "autoflush is off, so the changes in {title} are not being shown; call `update();` \
                 after each frame"
            )
        });
    }
}

/// For this long, the program has asked only closed windows for input, while another is open.
pub(crate) fn note_polling_closed(title: &str, time: Duration, caller: Caller) {
    if time > LAST_POLLS {
        hint(caller, || {
            let title = quoted(title);
            format!(
                "the window {title} is closed, so this will never find any input; end the loop \
                 when it closes, as with `while win.is_open()`"
            )
        });
    }
}
