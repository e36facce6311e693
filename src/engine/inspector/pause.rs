//! Whether the program is paused, and how much time its clock must leave out.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::engine::lock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PauseReason {
    Key,
    /// The last window is about to go.
    Ending,
}

#[derive(Default)]
pub(crate) struct Pause(Mutex<Pauses>);

#[derive(Default)]
struct Pauses {
    current: Option<(PauseReason, Instant)>,
    earlier: Duration,
}

impl Pause {
    pub fn reason(&self) -> Option<PauseReason> {
        lock(&self.0).current.map(|(reason, _)| reason)
    }

    pub fn begin(&self, reason: PauseReason) {
        let current = &mut lock(&self.0).current;
        *current = Some((reason, current.map_or_else(Instant::now, |(_, since)| since)));
    }

    pub fn end(&self) {
        let mut pauses = lock(&self.0);
        if let Some((_, since)) = pauses.current.take() {
            pauses.earlier += since.elapsed();
        }
    }

    pub fn toggle(&self) {
        if self.reason().is_some() { self.end() } else { self.begin(PauseReason::Key) }
    }

    /// How long the program has run since `start`, which was before any pause.
    pub fn time_running(&self, start: Instant) -> Duration {
        let pauses = lock(&self.0);
        let end = pauses.current.map_or_else(Instant::now, |(_, since)| since);
        (end - start).saturating_sub(pauses.earlier)
    }
}
