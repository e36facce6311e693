//! Real windows. One event loop serves them all.
//!
//! Where the platform allows, the loop has a thread of its own, so windows stay alive while the
//! program sleeps or computes. macOS insists on the main thread, so there it is pumped from
//! library calls.

mod clipboard;
mod event_loop;
mod host;
mod keyboard;
#[cfg(all(unix, not(target_os = "macos")))]
mod linux;
#[cfg(not(all(unix, not(target_os = "macos"))))]
mod other;
mod screen;
mod surface;

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use event_loop::EventLoop;
pub(crate) use event_loop::is_pumped;
use host::Mailbox;
#[cfg(all(unix, not(target_os = "macos")))]
use linux as system;
#[cfg(not(all(unix, not(target_os = "macos"))))]
use other as system;

use super::{Activity, Desk, Driver, Reader, Source};
use crate::pane::{Pane, PaneId};
use crate::values::{Error, lock};

/// A loop that does nothing but poll is put to sleep after this many polls, which spares the CPU
/// and keeps the average poll short. Input wakes it at once.
const POLLS_BEFORE_NAP: u32 = 256;
const NAP: Duration = Duration::from_millis(3);
/// If those polls took longer than this, the program is doing real work between them.
const IDLE_POLLS_TAKE: Duration = Duration::from_micros(1500);

/// A `get_mouse` or `get_key` this soon after the last one returned counts as the same wait, and
/// discards nothing. A busy desktop hands over quick clicks in pairs, and none must be lost to that.
const SAME_WAIT: Duration = Duration::from_millis(20);

/// How many polls in a row found nothing, and when the first of them was.
type Streak = Mutex<(u32, Instant)>;

pub(crate) struct Desktop {
    desk: Arc<Desk>,
    mailbox: Arc<Mailbox>,
    began: Instant,
    /// winit allows one event loop in a process, even if making it failed.
    event_loop: OnceLock<Result<EventLoop, Error>>,
    empty_polls: Streak,
    /// Counted apart, so that a loop which asks both does not nap twice as often.
    openness_polls: Streak,
    /// The queue that a `get_` call last read, and when.
    last_get: Mutex<Option<(PaneId, Source, Instant)>>,
}

impl Desktop {
    pub fn new(desk: Arc<Desk>) -> Desktop {
        Desktop {
            desk,
            mailbox: Arc::default(),
            began: Instant::now(),
            event_loop: OnceLock::new(),
            empty_polls: Mutex::new((0, Instant::now())),
            openness_polls: Mutex::new((0, Instant::now())),
            last_get: Mutex::new(None),
        }
    }

    fn running(&self) -> Option<&EventLoop> {
        self.event_loop.get()?.as_ref().ok()
    }

    fn wait(&self, deadline: Option<Instant>, done: impl Fn(&super::desk::DeskState) -> bool) {
        if let Some(event_loop) = self.running() {
            let time_left = || deadline.map(|end| end.saturating_duration_since(Instant::now()));
            while !done(&self.desk.lock())
                && self.desk.lost().is_none()
                && time_left() != Some(Duration::ZERO)
                && event_loop.pump(time_left())
            {}
        }
        self.desk.wait(deadline, done);
    }

    fn nap_if_spinning(&self, streak: &Streak) {
        let mut polls = lock(streak);
        if polls.0 == 0 {
            polls.1 = Instant::now();
        }
        polls.0 = (polls.0 + 1) % POLLS_BEFORE_NAP;
        if polls.0 == 0 && polls.1.elapsed() < IDLE_POLLS_TAKE {
            drop(polls);
            let seen = self.desk.news();
            self.wait(Some(Instant::now() + NAP), |_| self.desk.news() != seen);
        }
    }
}

impl Driver for Desktop {
    fn open(&self, _pane: &Arc<Pane>) -> Result<(), Error> {
        let start = || EventLoop::start(self.desk.clone(), self.mailbox.clone());
        self.event_loop.get_or_init(start).as_ref().map_err(Error::clone)?;
        self.desk.lost().cloned().map_or(Ok(()), Err)
    }

    fn changed(&self) {
        let Some(event_loop) = self.running() else { return };
        if is_pumped() {
            event_loop.pump_if_affordable();
        } else if !self.mailbox.awake.load(SeqCst) && !self.mailbox.awake.swap(true, SeqCst) {
            event_loop.wake();
        }
    }

    fn present(&self, wait: bool) {
        let Some(event_loop) = self.running() else { return };
        let request = self.mailbox.requested.fetch_add(1, SeqCst) + 1;
        event_loop.wake();
        if wait || is_pumped() {
            self.wait(None, |desk| desk.presented >= request);
        }
    }

    fn collect_input(&self) {
        if let Some(event_loop) = self.running() {
            event_loop.pump_if_due();
        }
    }

    fn protected_input(&self, pane: PaneId, source: Source) -> usize {
        match *lock(&self.last_get) {
            Some((id, queue, when))
                if (id, queue) == (pane, source) && when.elapsed() < SAME_WAIT =>
            {
                usize::MAX
            }
            _ => 0,
        }
    }

    fn observe(&self, activity: Activity<'_>) {
        match activity {
            Activity::FoundNothing { source: Source::Openness, idle: true, .. } => {
                self.nap_if_spinning(&self.openness_polls);
            }
            Activity::FoundNothing { source: Source::Openness, .. } | Activity::Glanced => {}
            Activity::FoundNothing { idle: true, .. } => {
                lock(&self.openness_polls).0 = 0;
                self.nap_if_spinning(&self.empty_polls);
            }
            Activity::Took { pane, source, reader: Reader::Get, .. } => {
                *lock(&self.last_get) = Some((pane.id, source, Instant::now()));
            }
            _ => lock(&self.empty_polls).0 = 0,
        }
    }

    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn rest(&self, seen: u64, until: Option<Duration>) {
        let deadline = until.and_then(|time| self.began.checked_add(time));
        self.wait(deadline, |_| self.desk.news() != seen);
    }
}
