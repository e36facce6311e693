//! Starts winit's event loop, on a thread of its own or to be pumped from the program's.

use std::sync::{Arc, mpsc};
use std::thread::{self, Thread};

use winit::event_loop::EventLoopProxy;

use super::failure;
use super::handler::{Handler, Requests};
use super::pump::Pump;
use super::shared_handler::SharedHandler;
use super::system::{self, System};
use crate::engine::open_windows::OpenWindows;
use crate::values::{Error, ErrorKind, choose};

const CANNOT_OPEN: &str = "cannot open a window";

#[derive(Clone)]
pub(super) struct EventLoop {
    proxy: EventLoopProxy<()>,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    OwnThread(SharedHandler),
    Pumped { painter: Thread },
}

fn wants_pump() -> Result<bool, Error> {
    let setting = std::env::var("GRAPHWIN_DRIVER").unwrap_or_default();
    let asked = !setting.is_empty()
        && choose("GRAPHWIN_DRIVER", &setting, &[("thread", false), ("pump", true)])
            .map_err(|error| Error::new(ErrorKind::Display, error.to_string()))?;
    Ok(asked || cfg!(target_os = "macos"))
}

/// Whether the calling thread may open a window.
pub(super) fn check_thread() -> Result<(), Error> {
    if wants_pump()? && !system::is_main_thread() {
        let message = format!(
            "{CANNOT_OPEN} on this thread: on macOS, and with GRAPHWIN_DRIVER=pump, only the main \
             thread can; open it there, and lend it to this thread to draw in"
        );
        return Err(Error::new(ErrorKind::Display, message));
    }
    Ok(())
}

fn build(
    open_windows: &Arc<OpenWindows>,
    requests: Arc<Requests>,
    is_pumped: bool,
) -> Result<(winit::event_loop::EventLoop<()>, Handler), Error> {
    let attempt = || {
        let mut builder = winit::event_loop::EventLoop::builder();
        let mut system = System::connect(&mut builder)?;
        let event_loop =
            builder.build().map_err(|cause| format!("cannot use the display: {cause}"))?;
        system.attach(&event_loop, open_windows, is_pumped);
        Ok((event_loop, Handler::new(open_windows.clone(), requests, system, is_pumped)))
    };
    failure::catch(attempt).flatten().map_err(|cause| failure::explain(CANNOT_OPEN, &cause))
}

impl EventLoop {
    pub fn start(
        open_windows: Arc<OpenWindows>,
        requests: Arc<Requests>,
    ) -> Result<EventLoop, Error> {
        let no_thread = |cause: std::io::Error| failure::explain(CANNOT_OPEN, &cause.to_string());
        if wants_pump()? {
            let (event_loop, handler) = build(&open_windows, requests, true)?;
            let proxy = event_loop.create_proxy();
            let painter = Pump::install(event_loop, handler).map_err(no_thread)?;
            return Ok(EventLoop { proxy, kind: Kind::Pumped { painter } });
        }
        let (send_start, started) = mpsc::channel();
        let serve = move || match build(&open_windows, requests, false) {
            Ok((event_loop, handler)) => {
                let mut handler = SharedHandler::new(handler);
                let (proxy, kind) = (event_loop.create_proxy(), Kind::OwnThread(handler.clone()));
                let _ = send_start.send(Ok(EventLoop { proxy, kind }));
                failure::guard(&open_windows, || drop(event_loop.run_app(&mut handler)));
                open_windows.lose_display("the connection broke");
                std::mem::forget(handler);
            }
            Err(error) => drop(send_start.send(Err(error))),
        };
        thread::Builder::new().name("graphwin events".into()).spawn(serve).map_err(no_thread)?;
        started.recv().map_err(|_| failure::explain(CANNOT_OPEN, "no cause given"))?
    }

    /// Whether the loop runs only inside the main thread's library calls.
    #[inline]
    pub fn is_pumped(&self) -> bool {
        matches!(self.kind, Kind::Pumped { .. })
    }

    /// Presents without waiting for the loop's thread, if it can. Says whether it did.
    pub fn present_here(&self) -> bool {
        matches!(&self.kind, Kind::OwnThread(handler) if handler.present_here())
    }

    /// Has the windows looked at soon, by whichever thread is free to.
    pub fn wake(&self) {
        // If the loop has ended, that is known already.
        let _ = self.proxy.send_event(());
        if let Kind::Pumped { painter } = &self.kind {
            painter.unpark();
        }
    }
}
