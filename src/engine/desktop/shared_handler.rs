//! Lends the handler of an event loop that has its own thread to the program, between events.

use std::sync::{Arc, Mutex};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::failure;
use super::handler::Handler;
use crate::engine::lock;

#[derive(Clone)]
pub(super) struct SharedHandler(Arc<Mutex<Handler>>);

impl SharedHandler {
    pub fn new(handler: Handler) -> SharedHandler {
        SharedHandler(Arc::new(Mutex::new(handler)))
    }

    /// Puts the windows' pictures on the screen from this thread, in whose cache they are, unless
    /// the event loop is needed. Says whether it did.
    pub fn present_here(&self) -> bool {
        let mut handler = lock(&self.0);
        let open_windows = handler.open_windows.clone();
        failure::guard(&open_windows, || handler.paint_if_settled()) == Some(true)
    }
}

impl ApplicationHandler for SharedHandler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        lock(&self.0).resumed(event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        lock(&self.0).user_event(event_loop, ());
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, id: DeviceId, event: DeviceEvent) {
        lock(&self.0).device_event(event_loop, id, event);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        lock(&self.0).window_event(event_loop, id, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        lock(&self.0).about_to_wait(event_loop);
    }
}
