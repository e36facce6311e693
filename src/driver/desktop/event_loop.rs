//! Starts winit's event loop, on a thread of its own or to be pumped from the program's.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use winit::event_loop::EventLoopProxy;
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};

use super::handler::{Handler, Requests};
use super::system::System;
use crate::driver::OpenWindows;
use crate::values::{Error, ErrorKind, choose};

const THREAD_NAME: &str = "graphwin events";
/// Polls pump no more often than this.
const POLL_INTERVAL: Duration = Duration::from_micros(500);
/// Drawing may pump for this long at a stretch, and after that for a quarter of the time.
const DRAWING_ALLOWANCE: Duration = Duration::from_millis(20);

pub(super) struct EventLoop {
    proxy: EventLoopProxy<()>,
}

static IS_PUMPED: AtomicBool = AtomicBool::new(false);

/// Whether this process's one event loop runs only inside library calls.
#[inline]
pub(super) fn is_pumped() -> bool {
    IS_PUMPED.load(Ordering::Relaxed)
}

struct Pump {
    event_loop: winit::event_loop::EventLoop<()>,
    handler: Handler,
    last: Instant,
    /// When the time that drawing has spent pumping will have been made up for.
    paid_off: Instant,
}

thread_local! {
    // Never dropped: taking a window system down while the process exits is asking for trouble.
    static PUMP: ManuallyDrop<RefCell<Option<Pump>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

fn wants_pump() -> Result<bool, Error> {
    let setting = std::env::var("GRAPHWIN_DRIVER").unwrap_or_default();
    let asked = !setting.is_empty()
        && choose("GRAPHWIN_DRIVER", &setting, &[("thread", false), ("pump", true)])
            .map_err(|error| Error::new(ErrorKind::Display, error.to_string()))?;
    Ok(asked || cfg!(target_os = "macos"))
}

fn build(
    open_windows: Arc<OpenWindows>,
    requests: Arc<Requests>,
) -> Result<(winit::event_loop::EventLoop<()>, Handler), Error> {
    let mut builder = winit::event_loop::EventLoop::builder();
    let system = System::connect(&mut builder)?;
    let event_loop = builder.build().map_err(|cause| {
        Error::new(ErrorKind::Display, format!("cannot use the display: {cause}"))
    })?;
    system.watch_for_loss(&open_windows, is_pumped());
    Ok((event_loop, Handler::new(open_windows, requests, system, is_pumped())))
}

/// winit panics when the display goes away under it. That is no fault of the program's, so such a
/// panic becomes a plain message.
fn report_panics_as_loss(open_windows: Arc<OpenWindows>) {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name() != Some(THREAD_NAME) {
            return usual(panic);
        }
        let payload = panic.payload();
        let cause = payload.downcast_ref::<String>().map(String::as_str);
        open_windows
            .lose_display(cause.or(payload.downcast_ref().copied()).unwrap_or("no cause given"));
    }));
}

impl EventLoop {
    pub fn start(
        open_windows: Arc<OpenWindows>,
        requests: Arc<Requests>,
    ) -> Result<EventLoop, Error> {
        if wants_pump()? {
            IS_PUMPED.store(true, Ordering::Relaxed);
            let (event_loop, handler) = build(open_windows, requests)?;
            let proxy = event_loop.create_proxy();
            let pump = Pump { event_loop, handler, last: Instant::now(), paid_off: Instant::now() };
            PUMP.with(|slot| slot.replace(Some(pump)));
            return Ok(EventLoop { proxy });
        }
        report_panics_as_loss(open_windows.clone());
        let (send_proxy, proxy) = mpsc::channel();
        let thread_windows = open_windows.clone();
        let serve = move || match build(thread_windows.clone(), requests) {
            Ok((event_loop, mut handler)) => {
                let _ = send_proxy.send(Ok(event_loop.create_proxy()));
                let _ = event_loop.run_app(&mut handler);
                thread_windows.lose_display("the connection broke");
                std::mem::forget(handler);
            }
            Err(error) => drop(send_proxy.send(Err(error))),
        };
        let failed =
            |cause: &str| Error::new(ErrorKind::Display, format!("cannot show windows: {cause}"));
        let thread = std::thread::Builder::new().name(THREAD_NAME.into());
        thread.spawn(serve).map_err(|cause| failed(&cause.to_string()))?;
        let proxy = proxy
            .recv()
            .map_err(|_| open_windows.lost().cloned().unwrap_or(failed("no cause given")))?;
        Ok(EventLoop { proxy: proxy? })
    }

    pub fn wake(&self) {
        // If the loop has ended, that is known already.
        let _ = self.proxy.send_event(());
    }

    /// Handles events, waiting up to `timeout` for some. False if this thread does not pump.
    pub fn pump(&self, timeout: Option<Duration>) -> bool {
        self.with_pump(|pump| pump.run(timeout))
    }

    pub fn pump_if_due(&self) {
        self.with_pump(|pump| {
            if pump.last.elapsed() > POLL_INTERVAL {
                pump.run(Some(Duration::ZERO));
            }
        });
    }

    /// Shows each change of a leisurely program, without slowing one that draws in a rush.
    pub fn pump_if_affordable(&self) {
        self.with_pump(|pump| {
            let began = Instant::now();
            if pump.paid_off < began + 4 * DRAWING_ALLOWANCE {
                self.wake();
                pump.run(Some(Duration::ZERO));
                pump.paid_off = pump.paid_off.max(began) + 4 * began.elapsed();
            }
        });
    }

    fn with_pump(&self, act: impl FnOnce(&mut Pump)) -> bool {
        is_pumped()
            && PUMP.with(|slot| {
                slot.try_borrow_mut().is_ok_and(|mut pump| pump.as_mut().map(act).is_some())
            })
    }
}

impl Pump {
    fn run(&mut self, timeout: Option<Duration>) {
        if self.handler.open_windows.lost().is_none()
            && let PumpStatus::Exit(_) = self.event_loop.pump_app_events(timeout, &mut self.handler)
        {
            self.handler.open_windows.lose_display("the connection broke");
        }
        self.last = Instant::now();
    }
}
