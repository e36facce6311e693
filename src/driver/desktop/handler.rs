//! The event loop's handler: keeps one real window in step with each `SharedWindow`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::clipboard::SystemClipboard;
use super::os_window::OsWindow;
use super::system::System;
use crate::driver::OpenWindows;

/// A new window waits this long for its position and first shapes, so that it neither jumps nor
/// flashes. An input call, `update` or `sleep` ends the wait.
const OPENING_DELAY: Duration = Duration::from_millis(10);
/// With autoflush on, changes closer together than this share a frame.
const FRAME_INTERVAL: Duration = Duration::from_millis(8);

/// How the program's thread asks things of the event loop.
#[derive(Default)]
pub(super) struct Requests {
    /// The loop will look at the windows again soon, so it need not be woken for a change.
    pub awake: AtomicBool,
    /// Counts requests to present.
    pub requested: AtomicU64,
}

pub(super) struct Handler {
    pub open_windows: Arc<OpenWindows>,
    requests: Arc<Requests>,
    system: System,
    /// A pumped loop may not run again for a long time, so it puts nothing off.
    is_pumped: bool,
    os_windows: Vec<OsWindow>,
    clipboard: Option<SystemClipboard>,
    open_at: Option<Instant>,
    next_frame: Instant,
    presented: u64,
}

impl Handler {
    pub fn new(
        open_windows: Arc<OpenWindows>,
        requests: Arc<Requests>,
        system: System,
        is_pumped: bool,
    ) -> Handler {
        Handler {
            open_windows,
            requests,
            system,
            is_pumped,
            os_windows: Vec::new(),
            clipboard: None,
            open_at: None,
            next_frame: Instant::now(),
            presented: 0,
        }
    }

    fn open_windows(&mut self, event_loop: &ActiveEventLoop, is_urgent: bool) {
        let windows = self.open_windows.list();
        let is_new = |id| self.os_windows.iter().all(|os_window| os_window.shared.id != id);
        let new: Vec<_> = windows.iter().filter(|window| is_new(window.id)).collect();
        let open_at = self.open_at.take().unwrap_or_else(|| Instant::now() + OPENING_DELAY);
        if !new.is_empty() && !is_urgent && Instant::now() < open_at {
            self.open_at = Some(open_at);
            return;
        }
        for window in new {
            match OsWindow::open(event_loop, window.clone()) {
                Ok(os_window) => self.os_windows.push(os_window),
                Err(cause) => {
                    self.open_windows.lose_display(&format!("cannot open a window: {cause}"))
                }
            }
        }
    }

    /// Does all that is due, and says when more will be.
    fn serve(&mut self, event_loop: &ActiveEventLoop) -> Option<Instant> {
        let requested = self.requests.requested.load(SeqCst);
        let is_urgent = requested > self.presented || self.is_pumped;
        let began = Instant::now();
        let is_frame_due = is_urgent || began >= self.next_frame;
        // Cleared before looking at the windows, so that no later change goes unseen.
        self.requests.awake.store(false, SeqCst);
        self.os_windows.retain(|os_window| os_window.shared.lock().is_open());
        self.open_windows(event_loop, is_urgent);

        let (mut has_drawn, mut is_behind) = (false, false);
        for os_window in &mut self.os_windows {
            let mut state = os_window.shared.lock();
            let is_stale = state.autoflush && state.scene.has_changes();
            if is_stale && is_frame_due || state.frame_wanted {
                state.render();
                has_drawn = true;
            }
            is_behind |= is_stale && !is_frame_due;
            drop(state);
            if let Err(cause) = os_window.show() {
                self.open_windows.lose_display(&cause.to_string());
            }
        }
        if has_drawn {
            // Slow frames come less often, so that they take at most a third of the program's time.
            self.next_frame = Instant::now() + FRAME_INTERVAL.max(2 * began.elapsed());
        }
        if is_behind {
            self.requests.awake.store(true, SeqCst);
        }

        let appearing = self.os_windows.iter().filter_map(OsWindow::appears_by).min();
        if requested > self.presented && appearing.is_none() {
            self.presented = requested;
            self.open_windows.notify(|open_windows| open_windows.presented = requested);
        }
        [self.open_at, is_behind.then_some(self.next_frame), appearing].into_iter().flatten().min()
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.clipboard.get_or_insert_with(|| SystemClipboard::new(event_loop));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let os_window = self.os_windows.iter_mut().find(|os_window| os_window.id() == id);
        if let (Some(os_window), Some(clipboard)) = (os_window, &mut self.clipboard) {
            for event in os_window.translate(event, &mut self.system) {
                self.open_windows.deliver(&os_window.shared, event, clipboard);
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let next = if self.open_windows.lost().is_some() { None } else { self.serve(event_loop) };
        event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
