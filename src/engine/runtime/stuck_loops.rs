//! Loops that can no longer do what they were written for, because a window has closed.

use std::time::{Duration, Instant};

use super::Runtime;
use crate::engine::hints::{self, Caller};
use crate::engine::window_state::SharedWindow;
use crate::values::{Error, end_program, lock};

/// Polling for this long, and this often, is more than the rest of a loop's last turn.
const LAST_POLLS: (Duration, u32) = (Duration::from_secs(1), 3);
/// The same for moving shapes or reading an Entry, which a program may do a little more of on
/// purpose. A loop with no pause is told by the number of its calls.
const LAST_PACED_CALLS: (Duration, u32) = (Duration::from_secs(4), 8);
const LAST_RUSHED_CALLS: (Duration, u32) = (Duration::from_secs(1), 100_000);
/// Such calls that are further apart than this are no loop.
const LONGEST_PAUSE: Duration = Duration::from_millis(1500);

/// When some calls began, and how many there have been.
#[derive(Default)]
struct Streak(Option<(Duration, u32)>);

impl Streak {
    fn add(&mut self, now: Duration) {
        let (_, count) = self.0.get_or_insert((now, 0));
        *count = count.saturating_add(1);
    }

    fn reaches(&self, now: Duration, (time, calls): (Duration, u32)) -> bool {
        self.0.is_some_and(|(since, count)| now.saturating_sub(since) >= time && count >= calls)
    }
}

#[derive(Default)]
pub(super) struct StuckLoops {
    polls_without_windows: Streak,
    /// Since the program last asked anything of an open window.
    polls_of_closed_windows: Streak,
    unseen: Streak,
    last_unseen: Duration,
    /// A driver's clock may stand still in a loop with no pause, so that is timed by this.
    first_unseen: Option<Instant>,
}

impl Runtime {
    /// The program has checked a window for input.
    pub(super) fn note_poll(&self, window: &SharedWindow, is_open: bool, caller: Caller) {
        if is_open {
            return self.note_attention();
        }
        if std::thread::panicking() {
            return;
        }
        let (now, has_windows) = (self.driver.now(), !self.open_windows.list().is_empty());
        let mut loop_state = lock(&self.loop_state);
        let stuck_loops = &mut loop_state.stuck_loops;
        let streak = if has_windows {
            &mut stuck_loops.polls_of_closed_windows
        } else {
            &mut stuck_loops.polls_without_windows
        };
        streak.add(now);
        if !streak.reaches(now, LAST_POLLS) {
            return;
        }
        drop(loop_state);
        if !has_windows {
            self.end_for_lack_of_windows(
                "every window is closed, but the program was still checking for input",
            );
        }
        hints::note_polling_closed(&window.lock().title, Duration::MAX, caller);
    }

    /// The program listens to an open window, or asks which are open, so it has a way to end.
    pub(super) fn note_attention(&self) {
        lock(&self.loop_state).stuck_loops.polls_of_closed_windows = Streak::default();
    }

    /// A loop that waits on `get_text` alone is polling.
    pub fn note_entry_read(&self, is_abandoned: bool) {
        if is_abandoned {
            self.end_if_running_unseen("reading an Entry");
        } else {
            self.driver.keep_alive();
            self.nap_if_only_reading();
        }
    }

    /// The program is still `doing` something in a window that the player closed.
    pub fn end_if_running_unseen(&self, doing: &str) {
        if !self.open_windows.list().is_empty() || std::thread::panicking() {
            return;
        }
        let now = self.driver.now();
        let mut loop_state = lock(&self.loop_state);
        let stuck_loops = &mut loop_state.stuck_loops;
        if now.saturating_sub(std::mem::replace(&mut stuck_loops.last_unseen, now)) > LONGEST_PAUSE
        {
            (stuck_loops.unseen, stuck_loops.first_unseen) = (Streak::default(), None);
        }
        stuck_loops.unseen.add(now);
        let real_time = stuck_loops.first_unseen.get_or_insert_with(Instant::now).elapsed();
        let is_rushing = stuck_loops.unseen.reaches(now, (Duration::ZERO, LAST_RUSHED_CALLS.1))
            && real_time >= LAST_RUSHED_CALLS.0;
        if is_rushing || stuck_loops.unseen.reaches(now, LAST_PACED_CALLS) {
            drop(loop_state);
            self.end_for_lack_of_windows(&format!(
                "every window is closed, but the program was still {doing}"
            ));
        }
    }

    pub(super) fn end_for_lack_of_windows(&self, message: &str) -> ! {
        let is_players_doing = self.open_windows.lock().player_closed_last;
        end_program(Error::closed(message, is_players_doing))
    }
}
