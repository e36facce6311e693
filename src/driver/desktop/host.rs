//! The event loop's handler: keeps one real window in step with each pane.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::clipboard::SystemClipboard;
use super::surface::Surface;
use super::system::System;
use crate::driver::Desk;

/// A new window waits this long for its position and first shapes, so that it neither jumps nor
/// flashes. An input call, `update` or `sleep` ends the wait.
const OPENING_DELAY: Duration = Duration::from_millis(10);
/// With autoflush on, changes closer together than this share a frame.
const FRAME_INTERVAL: Duration = Duration::from_millis(8);

/// How the program's thread asks things of the event loop.
#[derive(Default)]
pub(super) struct Mailbox {
    /// The loop will look at the panes again soon, so it need not be woken for a change.
    pub awake: AtomicBool,
    /// Counts requests to present.
    pub requested: AtomicU64,
}

pub(super) struct Host {
    pub desk: Arc<Desk>,
    mailbox: Arc<Mailbox>,
    system: System,
    /// A pumped loop may not run again for a long time, so it puts nothing off.
    is_pumped: bool,
    surfaces: Vec<Surface>,
    clipboard: Option<SystemClipboard>,
    open_at: Option<Instant>,
    next_frame: Instant,
    presented: u64,
}

impl Host {
    pub fn new(desk: Arc<Desk>, mailbox: Arc<Mailbox>, system: System, is_pumped: bool) -> Host {
        Host {
            desk,
            mailbox,
            system,
            is_pumped,
            surfaces: Vec::new(),
            clipboard: None,
            open_at: None,
            next_frame: Instant::now(),
            presented: 0,
        }
    }

    fn open_windows(&mut self, event_loop: &ActiveEventLoop, is_urgent: bool) {
        let panes = self.desk.panes();
        let is_new = |id| self.surfaces.iter().all(|surface| surface.pane.id != id);
        let new: Vec<_> = panes.iter().filter(|pane| is_new(pane.id)).collect();
        let open_at = self.open_at.take().unwrap_or_else(|| Instant::now() + OPENING_DELAY);
        if !new.is_empty() && !is_urgent && Instant::now() < open_at {
            self.open_at = Some(open_at);
            return;
        }
        for pane in new {
            match Surface::open(event_loop, pane.clone()) {
                Ok(surface) => self.surfaces.push(surface),
                Err(cause) => self.desk.lose_display(&format!("cannot open a window: {cause}")),
            }
        }
    }

    /// Does all that is due, and says when more will be.
    fn serve(&mut self, event_loop: &ActiveEventLoop) -> Option<Instant> {
        let requested = self.mailbox.requested.load(SeqCst);
        let is_urgent = requested > self.presented || self.is_pumped;
        let began = Instant::now();
        let is_frame_due = is_urgent || began >= self.next_frame;
        // Cleared before looking at the panes, so that no later change goes unseen.
        self.mailbox.awake.store(false, SeqCst);
        self.surfaces.retain(|surface| surface.pane.lock().is_open());
        self.open_windows(event_loop, is_urgent);

        let (mut has_drawn, mut is_behind) = (false, false);
        for surface in &mut self.surfaces {
            let mut state = surface.pane.lock();
            let is_stale = state.autoflush && state.scene.has_changes();
            if is_stale && is_frame_due || state.frame_wanted {
                state.render();
                has_drawn = true;
            }
            is_behind |= is_stale && !is_frame_due;
            drop(state);
            if let Err(cause) = surface.show() {
                self.desk.lose_display(&cause.to_string());
            }
        }
        if has_drawn {
            // Slow frames come less often, so that they take at most a third of the program's time.
            self.next_frame = Instant::now() + FRAME_INTERVAL.max(2 * began.elapsed());
        }
        if is_behind {
            self.mailbox.awake.store(true, SeqCst);
        }

        let appearing = self.surfaces.iter().filter_map(Surface::appears_by).min();
        if requested > self.presented && appearing.is_none() {
            self.presented = requested;
            self.desk.announce(|desk| desk.presented = requested);
        }
        [self.open_at, is_behind.then_some(self.next_frame), appearing].into_iter().flatten().min()
    }
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.clipboard.get_or_insert_with(|| SystemClipboard::new(event_loop));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let surface = self.surfaces.iter_mut().find(|surface| surface.id() == id);
        if let (Some(surface), Some(clipboard)) = (surface, &mut self.clipboard) {
            for event in surface.translate(event, &mut self.system) {
                self.desk.deliver(&surface.pane, event, clipboard);
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let next = if self.desk.lost().is_some() { None } else { self.serve(event_loop) };
        event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
