//! Spreads the changes of a loop that never pauses over real time.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::engine::pacing::STEP;

/// Steps are waited for together, since a system may not time so short a wait well.
const SHORTEST_WAIT: Duration = Duration::from_millis(4);
/// Time that was lost to a slow frame is made up, but only this much.
const MOST_LAG: Duration = Duration::from_millis(50);

thread_local!(static DUE: Cell<Option<Instant>> = const { Cell::new(None) });

/// Counts one step of this thread's, and says until when to wait, if at all.
pub(super) fn take_step() -> Option<Instant> {
    let now = Instant::now();
    let due = DUE.get().filter(|due| *due + MOST_LAG > now).unwrap_or(now) + STEP;
    DUE.set(Some(due));
    (due >= now + SHORTEST_WAIT).then_some(due)
}
