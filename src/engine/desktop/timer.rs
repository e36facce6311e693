//! Waits that end on time where a condition variable's timeout does not.

use std::time::{Duration, Instant};

/// On Windows such a timeout runs on to the next system tick, which `thread::sleep` does not.
pub(super) const SYSTEM_TICK: Duration = Duration::from_millis(if cfg!(windows) { 17 } else { 0 });
/// Within a tick of the deadline, a wake-up is noticed this late at most.
const LONGEST_SLEEP: Duration = Duration::from_millis(2);

/// `wait` blocks until a time that it may overrun by `tick`, and says whether it was woken.
pub(super) fn wait_precisely(deadline: Instant, tick: Duration, wait: impl Fn(Instant) -> bool) {
    while !wait(deadline.checked_sub(tick).unwrap_or_else(Instant::now)) {
        let Some(left) = deadline.checked_duration_since(Instant::now()) else { return };
        std::thread::sleep(left.min(LONGEST_SLEEP));
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    const TICK: Duration = Duration::from_millis(16);

    #[test]
    fn the_last_tick_is_slept_and_not_waited() {
        let deadline = Instant::now() + 2 * TICK;
        wait_precisely(deadline, TICK, |until| {
            assert!(until + TICK <= deadline);
            false
        });
        assert!(Instant::now() >= deadline);
    }

    #[test]
    fn a_wake_up_ends_the_sleeping_too() {
        let (hour, looks) = (Duration::from_secs(3600), Cell::new(0));
        wait_precisely(Instant::now() + hour, hour, |_| looks.replace(looks.get() + 1) == 2);
        assert_eq!(looks.get(), 3);
    }
}
