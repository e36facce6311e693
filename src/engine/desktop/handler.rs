//! The event loop's handler: keeps one real window in step with each `SharedWindow`.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::clipboard::SystemClipboard;
use super::failure;
use super::os_window::OsWindow;
use super::pump_rule::{self, Progress};
use super::system::System;
use crate::engine::inspector::Inspector;
use crate::engine::open_windows::OpenWindows;
use crate::engine::scene::{Editor, Event};
use crate::engine::window_state::SharedWindow;
use crate::engine::{console, lock};
use crate::values::quoted;

/// A new window waits this long for its position and first shapes, so that it neither jumps nor
/// flashes. An input call, `update` or `sleep` ends the wait.
const OPENING_DELAY: Duration = Duration::from_millis(10);
/// With autoflush on, changes closer together than this share a frame.
pub(super) const FRAME_INTERVAL: Duration = Duration::from_millis(8);
/// How often a paste that is waiting for the clipboard is tried again.
const PASTE_INTERVAL: Duration = Duration::from_millis(2);

/// How the program's thread asks things of the event loop.
#[derive(Default)]
pub(super) struct Requests {
    /// The loop will look at the windows again soon, so it need not be woken for a change.
    pub awake: AtomicBool,
    /// Counts requests to present.
    pub requested: AtomicU64,
    /// When a thread that cannot pump first asked for input, if the loop has not run since.
    pub unserved_since: Mutex<Option<Instant>>,
    pub inspector: Option<Arc<Inspector>>,
}

pub(super) fn progress(open_windows: &OpenWindows) -> Progress {
    let presented = open_windows.lock().presented;
    presented + open_windows.generation() + u64::from(open_windows.lost().is_some())
}

#[derive(Default)]
pub(super) struct Handler {
    pub open_windows: Arc<OpenWindows>,
    requests: Arc<Requests>,
    system: System,
    /// A pumped loop may not run again for a long time, so it puts nothing off.
    is_pumped: bool,
    /// As the program last saw it, if the program is pumping.
    pub progress_seen: Option<Progress>,
    os_windows: Vec<OsWindow>,
    /// The next turn of the wheel is only the second half of the last.
    is_wheel_release: bool,
    clipboard: SystemClipboard,
    /// A paste that is waiting for the clipboard, and the input that must not overtake it.
    undelivered: VecDeque<(Arc<SharedWindow>, Event)>,
    open_at: Option<Instant>,
    next_frame: Option<Instant>,
    presented: u64,
    /// The program has painted since the loop last served.
    was_lent: bool,
    /// While the program is painting, only an event gets the loop to serve sooner than this.
    resting_until: Option<Instant>,
}

impl Handler {
    pub fn new(
        open_windows: Arc<OpenWindows>,
        requests: Arc<Requests>,
        system: System,
        is_pumped: bool,
    ) -> Handler {
        Handler { open_windows, requests, system, is_pumped, ..Handler::default() }
    }

    /// The inspector's panel comes first, so that the program's window gets the focus after it.
    fn windows_to_show(&self) -> Arc<[Arc<SharedWindow>]> {
        let windows = self.open_windows.list();
        match self.requests.inspector.as_ref().filter(|inspector| inspector.is_open()) {
            Some(inspector) => [&inspector.panel].into_iter().chain(&*windows).cloned().collect(),
            None => windows,
        }
    }

    fn open_windows(&mut self, event_loop: &ActiveEventLoop, is_urgent: bool) {
        let windows = self.windows_to_show();
        let is_new = |id| self.os_windows.iter().all(|os_window| os_window.shared.id != id);
        let new: Vec<_> = windows.iter().filter(|window| is_new(window.id)).collect();
        let open_at = self.open_at.take().unwrap_or_else(|| Instant::now() + OPENING_DELAY);
        if !new.is_empty() && !is_urgent && Instant::now() < open_at {
            self.open_at = Some(open_at);
            return;
        }
        for window in new {
            let open = || OsWindow::open(event_loop, window.clone(), &self.system);
            match failure::catch(|| open().map_err(|cause| cause.to_string())).flatten() {
                Ok(os_window) => self.os_windows.push(os_window),
                Err(cause) => self.give_up_on(window, &cause),
            }
        }
    }

    /// Closes a window that cannot be shown, and spares the others.
    fn give_up_on(&self, window: &SharedWindow, cause: &str) {
        if failure::is_display_lost() {
            return self.open_windows.lose_display(cause);
        }
        let what_failed = format!("cannot show the window {}", quoted(&window.lock().title));
        let error = failure::explain(&what_failed, cause);
        // A pumped program is in `try_new` until the window appears, and gets the error from that.
        let has_appeared = |it: &OsWindow| it.shared.id == window.id && it.appears_by().is_none();
        if !self.is_pumped || self.os_windows.iter().any(has_appeared) {
            if self.open_windows.list().len() == 1 {
                return self.open_windows.fail(error);
            }
            console::report(&error);
        }
        window.lock().failure = Some(error);
        self.open_windows.deliver(window, Event::Close, &mut String::new());
    }

    fn deliver_input(&mut self) {
        while let Some((window, event)) = self.undelivered.pop_front() {
            if self.requests.inspector.as_ref().is_some_and(|it| it.intercepts(&window, &event)) {
                continue;
            }
            let pastes = matches!(event, Event::Stroke(stroke) if Editor::pastes(stroke))
                && window.lock().entry_takes(&event);
            if pastes && !self.clipboard.fetch() {
                return self.undelivered.push_front((window, event));
            }
            self.open_windows.deliver(&window, event, &mut self.clipboard);
        }
    }

    /// Renders what is due and presents it. Says whether any change had to be put off.
    fn paint(&mut self, is_urgent: bool) -> bool {
        let began = Instant::now();
        let is_frame_due = is_urgent || self.next_frame.is_none_or(|due| began >= due);
        let (mut has_drawn, mut is_behind, mut failed) = (false, false, Vec::new());
        for os_window in &mut self.os_windows {
            let mut state = os_window.shared.lock();
            if !state.is_open() {
                continue;
            }
            let is_stale = state.scene.autoflush() && state.scene.has_changes();
            if is_stale && is_frame_due || state.frame_wanted {
                state.render();
                has_drawn = true;
            }
            is_behind |= is_stale && !is_frame_due;
            drop(state);
            if let Err(cause) = failure::catch(|| os_window.present()).flatten() {
                failed.push((os_window.shared.clone(), cause));
            }
        }
        failed.iter().for_each(|(window, cause)| self.give_up_on(window, cause));
        if has_drawn {
            // Slow frames come less often, so that they take at most a third of the program's time.
            self.next_frame = Some(Instant::now() + FRAME_INTERVAL.max(2 * began.elapsed()));
        }
        is_behind
    }

    /// The part of `serve` that needs no event loop, and so no particular thread.
    pub fn paint_between_pumps(&mut self) {
        self.requests.awake.store(false, SeqCst);
        self.paint(true);
    }

    /// Paints on any thread, unless there is more to do than that. Says whether it did.
    pub fn paint_if_settled(&mut self) -> bool {
        let is_settled = self.windows_to_show().len() == self.os_windows.len()
            && self.os_windows.iter().all(OsWindow::is_settled);
        if is_settled {
            self.paint(true);
            self.was_lent = true;
        }
        is_settled
    }

    /// Does all that is due, and says when more will be.
    fn serve(&mut self, event_loop: &ActiveEventLoop) -> Option<Instant> {
        let requested = self.requests.requested.load(SeqCst);
        let is_urgent = requested > self.presented || self.is_pumped;
        // Cleared before looking at the windows, so that no later change goes unseen.
        self.requests.awake.store(false, SeqCst);
        *lock(&self.requests.unserved_since) = None;
        self.deliver_input();
        let has_closed = self.drop_closed_windows();
        self.open_windows(event_loop, is_urgent);
        self.os_windows.iter_mut().for_each(|os_window| os_window.update_frame(&self.system));
        let is_behind = self.paint(is_urgent);
        self.os_windows.iter().for_each(OsWindow::hasten_appearing);
        // Serving after each of a run of quick frames would get in the way of the next.
        let next_look = std::mem::take(&mut self.was_lent).then(|| Instant::now() + FRAME_INTERVAL);
        if is_behind || next_look.is_some() {
            self.requests.awake.store(true, SeqCst);
        }
        // Painting may have given up on a window.
        let has_closed = self.drop_closed_windows() || has_closed;

        // A window leaves the screen only in the loop's next turn.
        let closing = has_closed.then(Instant::now);
        let pending = self.os_windows.iter().filter_map(OsWindow::appears_by).chain(closing).min();
        if requested > self.presented && pending.is_none() {
            self.presented = requested;
            self.open_windows.notify(|open_windows| open_windows.presented = requested);
        }
        let paste = self.undelivered.front().map(|_| Instant::now() + PASTE_INTERVAL);
        let frame = self.next_frame.filter(|_| is_behind);
        let next = [self.open_at, frame, pending, paste, next_look].into_iter().flatten().min();
        self.resting_until = next_look.and(next);
        next
    }

    fn drop_closed_windows(&mut self) -> bool {
        let before = self.os_windows.len();
        self.os_windows.retain(|os_window| os_window.shared.lock().is_open());
        self.os_windows.len() < before
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.clipboard.connect(event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.resting_until = None;
        // While a title bar is held, Windows runs a loop of its own, with no `about_to_wait`.
        if cfg!(windows) {
            self.about_to_wait(event_loop);
        }
    }

    /// Under VNC and in some virtual machines, X11's wheel is the buttons 4 to 7, and winit makes
    /// a notch of each press and of each release.
    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::Button { button: 4..=7, state } = event {
            self.is_wheel_release = cfg!(target_os = "linux") && !state.is_pressed();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.resting_until = None;
        if matches!(event, WindowEvent::MouseWheel { .. })
            && std::mem::take(&mut self.is_wheel_release)
        {
            return;
        }
        let Some(os_window) = self.os_windows.iter_mut().find(|it| it.id() == id) else { return };
        let must_paint = cfg!(windows) && event == WindowEvent::RedrawRequested;
        if os_window.is_quit(&event) {
            let windows = self.open_windows.list();
            self.undelivered.extend(windows.iter().map(|window| (window.clone(), Event::Close)));
        } else {
            let events = os_window.translate(event, &mut self.system).into_iter();
            self.undelivered.extend(events.map(|event| (os_window.shared.clone(), event)));
        }
        self.deliver_input();
        if must_paint {
            self.about_to_wait(event_loop);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        // On X11 each of the display's answers to the program wakes the loop.
        if self.resting_until.is_some_and(|end| Instant::now() < end) {
            return;
        }
        let next = if self.open_windows.lost().is_some() { None } else { self.serve(event_loop) };
        #[cfg(windows)]
        self.system.set_alarm(next);
        let progress = progress(&self.open_windows);
        event_loop.set_control_flow(pump_rule::control_flow(self.progress_seen, progress, next));
    }
}
