//! Real windows. One event loop serves them all.
//!
//! Where the platform allows, the loop has a thread of its own, so windows stay alive while the
//! program sleeps or computes. macOS insists on the main thread, so there it is pumped from
//! library calls.

mod clipboard;
mod event_loop;
mod framebuffer;
mod handler;
mod keyboard;
#[cfg(all(unix, not(target_os = "macos")))]
mod linux;
mod os_window;
#[cfg(not(all(unix, not(target_os = "macos"))))]
mod other;

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use event_loop::{EventLoop, is_pumped};
use handler::Requests;
#[cfg(all(unix, not(target_os = "macos")))]
use linux as system;
#[cfg(not(all(unix, not(target_os = "macos"))))]
use other as system;

use super::{Activity, Driver, OpenWindows, Reader, Source};
use crate::values::{Error, lock};
use crate::window_state::{SharedWindow, WindowId};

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
    open_windows: Arc<OpenWindows>,
    requests: Arc<Requests>,
    began: Instant,
    /// winit allows one event loop in a process, even if making it failed.
    event_loop: OnceLock<Result<EventLoop, Error>>,
    empty_polls: Streak,
    /// Counted apart, so that a loop which asks both does not nap twice as often.
    openness_polls: Streak,
    /// The queue that a `get_` call last read, and when.
    last_get: Mutex<Option<(WindowId, Source, Instant)>>,
}

impl Desktop {
    pub fn new(open_windows: Arc<OpenWindows>) -> Desktop {
        Desktop {
            open_windows,
            requests: Arc::default(),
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

    fn wait(
        &self,
        deadline: Option<Instant>,
        done: impl Fn(&super::open_windows::OpenWindowsState) -> bool,
    ) {
        if let Some(event_loop) = self.running() {
            let time_left = || deadline.map(|end| end.saturating_duration_since(Instant::now()));
            while !done(&self.open_windows.lock())
                && self.open_windows.lost().is_none()
                && time_left() != Some(Duration::ZERO)
                && event_loop.pump(time_left())
            {}
        }
        self.open_windows.wait(deadline, done);
    }

    fn nap_if_spinning(&self, streak: &Streak) {
        let mut polls = lock(streak);
        if polls.0 == 0 {
            polls.1 = Instant::now();
        }
        polls.0 = (polls.0 + 1) % POLLS_BEFORE_NAP;
        if polls.0 == 0 && polls.1.elapsed() < IDLE_POLLS_TAKE {
            drop(polls);
            let seen = self.open_windows.generation();
            self.wait(Some(Instant::now() + NAP), |_| self.open_windows.generation() != seen);
        }
    }
}

impl Driver for Desktop {
    fn open(&self, _window: &Arc<SharedWindow>) -> Result<(), Error> {
        let start = || EventLoop::start(self.open_windows.clone(), self.requests.clone());
        self.event_loop.get_or_init(start).as_ref().map_err(Error::clone)?;
        self.open_windows.lost().cloned().map_or(Ok(()), Err)
    }

    fn changed(&self) {
        let Some(event_loop) = self.running() else { return };
        if is_pumped() {
            event_loop.pump_if_affordable();
        } else if !self.requests.awake.load(SeqCst) && !self.requests.awake.swap(true, SeqCst) {
            event_loop.wake();
        }
    }

    /// A pumped event loop runs only when it is told of a change.
    fn needs_every_change(&self) -> bool {
        is_pumped()
    }

    fn present(&self, wait: bool) {
        let Some(event_loop) = self.running() else { return };
        let request = self.requests.requested.fetch_add(1, SeqCst) + 1;
        event_loop.wake();
        if wait || is_pumped() {
            self.wait(None, |open_windows| open_windows.presented >= request);
        }
    }

    fn collect_input(&self) {
        if let Some(event_loop) = self.running() {
            event_loop.pump_if_due();
        }
    }

    fn protected_input(&self, window: WindowId, source: Source) -> usize {
        match *lock(&self.last_get) {
            Some((id, queue, when))
                if (id, queue) == (window, source) && when.elapsed() < SAME_WAIT =>
            {
                usize::MAX
            }
            _ => 0,
        }
    }

    fn observe(&self, activity: Activity<'_>) {
        match activity {
            Activity::Polled { source: Source::Openness, idle: true, .. } => {
                self.nap_if_spinning(&self.openness_polls);
            }
            Activity::Polled { source: Source::Openness, .. } | Activity::Tick => {}
            Activity::Polled { idle: true, .. } => {
                lock(&self.openness_polls).0 = 0;
                self.nap_if_spinning(&self.empty_polls);
            }
            Activity::Took { window, source, reader: Reader::Get, .. } => {
                *lock(&self.last_get) = Some((window.id, source, Instant::now()));
            }
            _ => lock(&self.empty_polls).0 = 0,
        }
    }

    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn block_until(&self, seen: u64, until: Option<Duration>) {
        let deadline = until.and_then(|time| self.began.checked_add(time));
        self.wait(deadline, |_| self.open_windows.generation() != seen);
    }
}
