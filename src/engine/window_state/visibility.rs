//! Whether a person has had the chance to see a window's picture, and the hints for when not.

use std::time::{Duration, Instant};

use super::WindowState;
use crate::values::{Caller, hint, hint_about, place_of, quoted};

/// A window that is gone sooner than this has only flashed.
const SHORTEST_LIFE: Duration = Duration::from_secs(1);
/// Changes that stay unshown for this long, over this many sleeps, are a forgotten `update`.
const LONGEST_UNSHOWN: (Duration, u32) = (Duration::from_secs(1), 3);

pub(crate) struct Visibility {
    opened: Instant,
    /// The program has slept or asked for input since the window opened.
    pub was_given_time: bool,
    /// Then it need never be seen.
    pub has_snapshot: bool,
    pub autoflush_set_at: Option<Caller>,
    was_flushed: bool,
    /// Since the last flush, while there were changes to show.
    time_slept: Duration,
    sleeps: u32,
}

impl Visibility {
    pub(super) fn new() -> Visibility {
        Visibility {
            opened: Instant::now(),
            was_given_time: false,
            has_snapshot: false,
            autoflush_set_at: None,
            was_flushed: false,
            time_slept: Duration::ZERO,
            sleeps: 0,
        }
    }

    pub fn note_flush(&mut self) {
        (self.was_flushed, self.time_slept, self.sleeps) = (true, Duration::ZERO, 0);
    }
}

impl WindowState {
    pub fn note_sleep(&mut self, time: Duration) {
        if self.scene.autoflush() || !self.scene.has_changes() {
            return;
        }
        let Visibility { time_slept, sleeps, .. } = &mut self.visibility;
        (*time_slept, *sleeps) = (time_slept.saturating_add(time), sleeps.saturating_add(1));
        if *time_slept >= LONGEST_UNSHOWN.0 && *sleeps >= LONGEST_UNSHOWN.1 {
            self.hint_at_flushing();
        }
    }

    /// Whether changes are unshown, and not just because a frame is being made.
    pub fn awaits_update(&self) -> bool {
        let Visibility { was_flushed, sleeps, .. } = self.visibility;
        let is_overdue = !was_flushed || sleeps >= LONGEST_UNSHOWN.1;
        is_overdue && !self.scene.autoflush() && self.scene.has_changes()
    }

    /// The program has dropped its last handle to the window, which it opened at this place.
    pub fn hint_if_never_seen(&self, opened_at: Caller) {
        let Visibility { was_given_time, was_flushed, has_snapshot, opened, .. } = self.visibility;
        if has_snapshot {
            return;
        }
        if was_given_time || opened.elapsed() >= SHORTEST_LIFE {
            if !self.scene.autoflush() && !was_flushed {
                self.hint_at_flushing();
            }
        } else if self.is_open() {
            hint_about("flash", || {
                format!(
                    "{}: the window {} closed at once, because main ended, or the function \
                     that had it did. To keep it open until a click, end with win.get_mouse();",
                    place_of(opened_at),
                    quoted(&self.title)
                )
            });
        }
    }

    fn hint_at_flushing(&self) {
        if let Some(caller) = self.visibility.autoflush_set_at {
            hint(caller, || {
                format!(
                    "autoflush is off, so the changes in {} are not being shown; call update() \
                     after each frame",
                    quoted(&self.title)
                )
            });
        }
    }
}
