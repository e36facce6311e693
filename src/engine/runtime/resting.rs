//! The rule for resting: a loop whose calls change nothing makes 256 of them in 3 ms at most, and
//! sleeps for the rest of that time, or until input comes.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use super::Runtime;
use crate::engine::driver::Source;
use crate::engine::pacing;
use crate::engine::window_state::WindowId;

const CALLS_IN_A_ROUND: u32 = 256;
const ROUND: Duration = Duration::from_millis(3);
/// A search through a long list may read an Entry for each item, and is no wait.
const FREE_CALLS: u32 = 100_000;
/// It takes about as long as this many other calls.
pub(super) const CALLS_IN_AN_UPDATE: u32 = 16;

/// The calls since this thread last changed a shape, took input or paused.
#[derive(Clone, Copy)]
struct Idleness {
    free_calls: u32,
    calls: u32,
    round_began: Duration,
}

const NONE: Idleness = Idleness { free_calls: FREE_CALLS, calls: 0, round_began: Duration::ZERO };

thread_local! {
    static IDLENESS: Cell<Idleness> = const { Cell::new(NONE) };
    /// What those calls have asked for. It is out of date while they are none.
    static POLLED: RefCell<Vec<(WindowId, Source)>> = const { RefCell::new(Vec::new()) };
}

#[inline]
pub(crate) fn note_activity() {
    IDLENESS.set(NONE);
}

/// Whether the program has come round its loop to this poll with no change, and so is waiting.
pub(super) fn is_waiting_for(window: WindowId, source: Source) -> bool {
    // A destructor may poll while the thread ends, when the list has gone.
    let was_polled = || POLLED.try_with(|polled| polled.borrow().contains(&(window, source)));
    IDLENESS.get().calls > 0 && was_polled() == Ok(true)
}

impl Runtime {
    pub(super) fn note_idle_poll(&self, window: WindowId, source: Source) {
        let (is_first, is_new) = (IDLENESS.get().calls == 0, !is_waiting_for(window, source));
        let _ = POLLED.try_with(|polled| {
            let mut polled = polled.borrow_mut();
            polled.retain(|_| !is_first);
            polled.extend(is_new.then_some((window, source)));
        });
        self.count_idle_calls(1);
    }

    /// A call that changes nothing, and is no poll. It counts as `calls`.
    pub(super) fn note_idle_call(&self, calls: u32) {
        match IDLENESS.get().free_calls.checked_sub(calls) {
            Some(free_calls) => IDLENESS.set(Idleness { free_calls, ..IDLENESS.get() }),
            None => self.count_idle_calls(calls),
        }
    }

    fn count_idle_calls(&self, calls: u32) {
        let mut idleness = IDLENESS.get();
        if idleness.calls >= CALLS_IN_A_ROUND {
            let time = self.driver.now().saturating_sub(idleness.round_began);
            if time < ROUND {
                let seen = self.open_windows.generation();
                self.show(false, |_, state| state.scene.autoflush());
                self.driver.rest(seen, ROUND - time);
                pacing::note_pause();
            }
            idleness.calls = 0;
        }
        if idleness.calls == 0 {
            idleness.round_began = self.driver.now();
        }
        IDLENESS.set(Idleness { calls: idleness.calls + calls, ..idleness });
    }
}
