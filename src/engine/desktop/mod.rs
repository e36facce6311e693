//! Real windows. One event loop serves them all.
//!
//! Where the platform allows, the loop has a thread of its own, so windows stay alive while the
//! program sleeps or computes. macOS insists on the main thread, so there it is pumped from
//! library calls.

mod checked_window;
mod clipboard;
mod debugger;
mod event_loop;
mod failure;
mod framebuffer;
mod handler;
mod input_method;
mod keyboard;
#[cfg(all(unix, not(target_os = "macos")))]
mod linux;
mod monitor;
mod os_window;
#[cfg(not(all(unix, not(target_os = "macos"))))]
mod other;
mod placing;
mod pump;
mod pump_rule;
mod shared_handler;
mod steps;
mod timer;

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use debugger::Debugger;
use event_loop::EventLoop;
use handler::Requests;
#[cfg(all(unix, not(target_os = "macos")))]
use linux as system;
#[cfg(not(all(unix, not(target_os = "macos"))))]
use other as system;
use pump::Pump;

use super::console::end_program;
use super::driver::{Activity, Driver, Reader, Source};
use super::gif_recorder::{self, GifRecorder, Stay};
use super::inspector::{Inspector, PauseReason};
use super::open_windows::{OpenWindows, OpenWindowsState};
use super::window_state::{SharedWindow, WindowId};
use super::{console, lock, own_waits};
use crate::values::{Error, ErrorKind};

/// A `get_mouse` or `get_key` this soon after the last one returned counts as the same wait, and
/// discards nothing. A busy desktop hands over quick clicks in pairs, and none must be lost to that.
const SAME_WAIT: Duration = Duration::from_millis(20);

/// Input reaches a pumped program only through its main thread. Another thread that has been asking
/// for this long, with no pump, is taken to be what the main thread is waiting for.
const UNSERVED_LIMIT: Duration = Duration::from_secs(10);

/// How soon a waiting program notices a line typed in the console, or the end of a pause.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub(crate) struct Desktop {
    open_windows: Arc<OpenWindows>,
    requests: Arc<Requests>,
    began: Instant,
    debugger: Debugger,
    gif: Option<Arc<GifRecorder>>,
    /// winit allows one event loop in a process, even if making it failed.
    event_loop: OnceLock<Result<EventLoop, Error>>,
    /// The queue that a `get_` call last read, and when.
    last_get: Mutex<Option<(WindowId, Source, Instant)>>,
}

impl Desktop {
    pub fn new(open_windows: Arc<OpenWindows>) -> Desktop {
        let inspector = Inspector::from_environment(&open_windows);
        Desktop {
            requests: Arc::new(Requests { inspector, ..Requests::default() }),
            gif: GifRecorder::new(&open_windows),
            open_windows,
            began: Instant::now(),
            debugger: Debugger::default(),
            event_loop: OnceLock::new(),
            last_get: Mutex::new(None),
        }
    }

    fn start(&self) -> Result<EventLoop, Error> {
        let event_loop = EventLoop::start(self.open_windows.clone(), self.requests.clone())?;
        if let Some(inspector) = &self.requests.inspector {
            let event_loop = event_loop.clone();
            inspector.start(move || event_loop.wake());
        }
        if let Some(gif) = self.gif.clone() {
            let began = self.began;
            std::thread::spawn(move || {
                loop {
                    let now = began.elapsed();
                    if !gif.look(now, Stay::Unknown) {
                        break;
                    }
                    let next = now + gif_recorder::FRAME_TIME;
                    std::thread::sleep(next.saturating_sub(began.elapsed()));
                }
            });
        }
        Ok(event_loop)
    }

    #[inline]
    fn hold_while_paused(&self) {
        while let Some(inspector) = &self.requests.inspector
            && inspector.pause.reason().is_some()
            && self.open_windows.lost().is_none()
        {
            self.wait(Some(Instant::now() + POLL_INTERVAL), |_| false);
        }
    }

    fn running(&self) -> Option<&EventLoop> {
        self.event_loop.get()?.as_ref().ok()
    }

    fn is_pumped(&self) -> bool {
        self.running().is_some_and(EventLoop::is_pumped)
    }

    /// Whether a pumped loop stands still for as long as this thread waits.
    fn is_worker(&self) -> bool {
        self.is_pumped() && Pump::with(|_| ()).is_none()
    }

    fn wake_once(&self, event_loop: &EventLoop) {
        if !self.requests.awake.load(SeqCst) && !self.requests.awake.swap(true, SeqCst) {
            event_loop.wake();
        }
    }

    fn wait(&self, deadline: Option<Instant>, done: impl Fn(&OpenWindowsState) -> bool) {
        own_waits::timed(|| self.pump_or_block(deadline, done));
    }

    fn pump_or_block(&self, deadline: Option<Instant>, done: impl Fn(&OpenWindowsState) -> bool) {
        let is_over = || done(&self.open_windows.lock()) || self.open_windows.lost().is_some();
        if Pump::with(|pump| pump_rule::run_until(pump, deadline, |_| is_over())).is_some() {
            return;
        }
        match deadline {
            Some(deadline) => timer::wait_precisely(deadline, timer::SYSTEM_TICK, |until| {
                self.open_windows.wait(Some(until), &done);
                is_over()
            }),
            None => self.open_windows.wait(None, done),
        }
    }

    /// A worker is asking for input. Ends it, rather than let it wait for ever.
    fn end_if_unserved(&self) {
        let since = *lock(&self.requests.unserved_since).get_or_insert_with(Instant::now);
        if since.elapsed() > UNSERVED_LIMIT && !std::thread::panicking() {
            let message = "a thread is asking for input that cannot come: on macOS, and with \
                GRAPHWIN_DRIVER=pump, input arrives only while the main thread is calling the \
                library; ask for it there, or wait there with `while !thread.is_finished() { sleep(0.1) }`";
            end_program(Error::new(ErrorKind::Display, message));
        }
    }
}

impl Driver for Desktop {
    fn open(&self, _window: &Arc<SharedWindow>) -> Result<(), Error> {
        event_loop::check_thread()?;
        self.event_loop.get_or_init(|| self.start()).as_ref().map_err(Error::clone)?;
        self.open_windows.lost().cloned().map_or(Ok(()), Err)
    }

    /// A pumped loop may not run again for a long time, so its windows open at once.
    fn opened(&self) {
        if self.is_pumped() { self.present(true) } else { self.changed() }
    }

    fn before_close(&self, is_dropped: bool) {
        if let Some(gif) = &self.gif {
            gif.look(self.began.elapsed(), Stay::ForGood);
        }
        // A program that ends, or panics, would leave no time to look.
        if let Some(inspector) = self.requests.inspector.as_ref().filter(|it| it.is_open())
            && is_dropped
            && self.open_windows.list().len() == 1
        {
            inspector.pause.begin(PauseReason::Ending);
            self.present(true);
            self.hold_while_paused();
        }
    }

    #[inline]
    fn enter(&self) {
        self.hold_while_paused();
    }

    fn changed(&self) {
        let Some(event_loop) = self.running() else { return };
        if !self.requests.awake.load(SeqCst) {
            self.debugger.look_again();
        }
        if self.debugger.was_attached() {
            self.present(true);
        } else if !event_loop.is_pumped() || Pump::with(Pump::run_if_affordable) != Some(true) {
            self.wake_once(event_loop);
        }
    }

    /// A pumped event loop runs only when it is told of a change.
    fn needs_every_change(&self) -> bool {
        self.is_pumped()
    }

    fn present(&self, wait: bool) {
        let Some(event_loop) = self.running() else { return };
        if self.is_worker() {
            return self.wake_once(event_loop);
        }
        let wait = wait || self.debugger.was_attached();
        if wait && own_waits::timed(|| event_loop.present_here()) {
            // Waiting for the display's answer may have taken input off the loop's socket.
            return self.wake_once(event_loop);
        }
        let request = self.requests.requested.fetch_add(1, SeqCst) + 1;
        if !event_loop.is_pumped() {
            event_loop.wake();
        }
        if wait || event_loop.is_pumped() {
            self.wait(None, |open_windows| open_windows.presented >= request);
        }
    }

    fn collect_input(&self) {
        if self.is_pumped() && Pump::with(Pump::run_if_due).is_none() {
            self.end_if_unserved();
        }
    }

    fn keep_alive(&self) {
        Pump::with(Pump::run_if_due);
    }

    fn protected_input(&self, window: WindowId, source: Source) -> usize {
        let last = lock(&self.last_get).filter(|(id, queue, _)| (*id, *queue) == (window, source));
        if last.is_some_and(|(.., when)| when.elapsed() < SAME_WAIT) { usize::MAX } else { 0 }
    }

    fn observe(&self, activity: Activity<'_>) {
        match activity {
            Activity::Took { window, source, reader: Reader::Get, .. } => {
                *lock(&self.last_get) = Some((window.id, source, Instant::now()));
            }
            Activity::Step => {
                if let Some(due) = steps::take_step() {
                    self.wait(Some(due), |_| false);
                }
            }
            _ => {}
        }
    }

    /// A pumped event loop must go on running, so another thread does the waiting.
    fn read_line(&self) -> Option<String> {
        if !self.is_pumped() {
            return console::read_line();
        }
        let reader = std::thread::spawn(console::read_line);
        while !reader.is_finished() && self.open_windows.lost().is_none() {
            self.wait(Some(Instant::now() + POLL_INTERVAL), |_| false);
        }
        reader.join().ok()?
    }

    fn now(&self) -> Duration {
        match &self.requests.inspector {
            Some(inspector) => inspector.pause.time_running(self.began),
            None => self.began.elapsed(),
        }
    }

    fn pacing_time(&self) -> Duration {
        self.began.elapsed().saturating_sub(own_waits::total())
    }

    fn block_until(&self, seen: u64, until: Option<Duration>) {
        let time_left = until.map(|time| time.saturating_sub(self.now()));
        let deadline = time_left.and_then(|time| Instant::now().checked_add(time));
        let has_changed = || self.open_windows.generation() != seen;
        if until.is_none() && self.is_worker() {
            while !has_changed() && self.open_windows.lost().is_none() {
                self.end_if_unserved();
                self.wait(Some(Instant::now() + UNSERVED_LIMIT / 10), |_| has_changed());
            }
        }
        self.wait(deadline, |_| has_changed());
        self.hold_while_paused();
    }
}
