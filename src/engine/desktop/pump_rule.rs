//! When a pumped event loop gives control back to the program.
//!
//! X11 sleeps first and calls `about_to_wait` afterwards, so one pump does the work and returns.
//! macOS calls `about_to_wait` first and then sleeps, returns only after a wake-up, and forgets a
//! wake-up that was sent between two pumps. There, a pump must be told not to sleep on its news.

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use winit::event_loop::ControlFlow;

/// Every pump has a time limit, so a lost wake-up is a pause and not a hang. The limit doubles from
/// the first of these to the second, so that a long wait uses next to no CPU.
const PUMP_LIMITS: (Duration, Duration) = (Duration::from_millis(100), Duration::from_secs(3));

/// Changes whenever something happens that a program may be waiting for.
pub(super) type Progress = u64;

pub(super) trait Pumpable {
    fn now(&self) -> Instant;

    fn progress(&self) -> Progress;

    /// Pumps once. Its `about_to_wait` must pass `seen` on to `control_flow`.
    fn run(&mut self, timeout: Duration, seen: Progress);
}

pub(super) fn run_until<P: Pumpable>(
    pump: &mut P,
    deadline: Option<Instant>,
    is_done: impl Fn(&P) -> bool,
) {
    // Most waits are for work that is already due, and need no sleep at all.
    let mut timeout = Duration::ZERO;
    loop {
        // Read first, so that what another thread does after `is_done` still counts as progress.
        let seen = pump.progress();
        if is_done(pump) {
            return;
        }
        pump.run(timeout, seen);
        let left = deadline.map(|end| end.saturating_duration_since(pump.now()));
        let limit = (2 * timeout).clamp(PUMP_LIMITS.0, PUMP_LIMITS.1);
        timeout = left.unwrap_or(limit).min(limit);
        if timeout.is_zero() {
            return;
        }
    }
}

/// What `about_to_wait` asks for. `seen` is `None` on a thread of its own, where nobody waits for
/// the loop to return.
pub(super) fn control_flow(
    seen: Option<Progress>,
    progress: Progress,
    next_work: Option<Instant>,
) -> ControlFlow {
    match next_work {
        _ if seen.is_some_and(|seen| seen != progress) => ControlFlow::Poll,
        Some(time) => ControlFlow::WaitUntil(time),
        None => ControlFlow::Wait,
    }
}
