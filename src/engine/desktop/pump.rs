//! An event loop that runs only inside the main thread's library calls, as macOS requires.
//!
//! Pixels may be presented from any thread, so a painter thread shows what is drawn between pumps.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use winit::event_loop::EventLoop;
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};

use super::failure;
use super::handler::{self, FRAME_INTERVAL, Handler};
use super::pump_rule::{Progress, Pumpable};
use crate::engine::open_windows::OpenWindows;
use crate::engine::{lock, own_waits};

/// Polls pump no more often than this.
const POLL_INTERVAL: Duration = Duration::from_micros(500);
/// Drawing may pump for this long at a stretch, and after that for a quarter of the time.
const DRAWING_ALLOWANCE: Duration = Duration::from_millis(20);

pub(super) struct Pump {
    event_loop: EventLoop<()>,
    /// Locked for the whole of a pump, so the painter works only between pumps.
    handler: Arc<Mutex<Handler>>,
    open_windows: Arc<OpenWindows>,
    last: Instant,
    /// When the time that drawing has spent pumping will have been made up for.
    paid_off: Instant,
}

thread_local! {
    // Never dropped: taking a window system down while the process exits is asking for trouble.
    static PUMP: ManuallyDrop<RefCell<Option<Pump>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

impl Pump {
    /// Makes this the thread that pumps. Unparking the thread that this gives paints a frame.
    pub fn install(event_loop: EventLoop<()>, handler: Handler) -> std::io::Result<Thread> {
        let open_windows = handler.open_windows.clone();
        let (handler, now) = (Arc::new(Mutex::new(handler)), Instant::now());
        let painted = handler.clone();
        let painter = thread::Builder::new().name("graphwin painter".into());
        let painter = painter.spawn(move || paint_when_unparked(&painted))?;
        let pump = Pump { event_loop, handler, open_windows, last: now, paid_off: now };
        PUMP.with(|slot| slot.replace(Some(pump)));
        Ok(painter.thread().clone())
    }

    /// `None` on every thread but the one that pumps.
    pub fn with<T>(act: impl FnOnce(&mut Pump) -> T) -> Option<T> {
        PUMP.with(|slot| slot.try_borrow_mut().ok()?.as_mut().map(act))
    }

    pub fn run_if_due(&mut self) {
        if self.last.elapsed() > POLL_INTERVAL {
            self.run(Duration::ZERO, self.progress());
        }
    }

    /// Keeps a leisurely program's windows alive, without slowing one that draws in a rush.
    /// Says whether it ran.
    pub fn run_if_affordable(&mut self) -> bool {
        let began = Instant::now();
        let is_affordable = self.paid_off < began + 4 * DRAWING_ALLOWANCE;
        if is_affordable {
            self.run(Duration::ZERO, self.progress());
            self.paid_off = self.paid_off.max(began) + 4 * began.elapsed();
        }
        is_affordable
    }
}

impl Pumpable for Pump {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn progress(&self) -> Progress {
        handler::progress(&self.open_windows)
    }

    fn run(&mut self, timeout: Duration, seen: Progress) {
        let mut handler = own_waits::timed(|| lock(&self.handler));
        handler.progress_seen = Some(seen);
        let pump = || self.event_loop.pump_app_events(Some(timeout), &mut *handler);
        let status = failure::guard(&self.open_windows, || own_waits::timed(pump));
        if let Some(PumpStatus::Exit(_)) = status {
            self.open_windows.lose_display("the connection broke");
        }
        self.last = Instant::now();
    }
}

fn paint_when_unparked(handler: &Mutex<Handler>) {
    let open_windows = lock(handler).open_windows.clone();
    let mut rest = FRAME_INTERVAL;
    loop {
        thread::park();
        // Changes that come close together share a frame.
        thread::sleep(rest);
        let (mut handler, began) = (lock(handler), Instant::now());
        if failure::guard(&open_windows, || handler.paint_between_pumps()).is_none() {
            return;
        }
        rest = FRAME_INTERVAL.max(2 * began.elapsed());
    }
}
