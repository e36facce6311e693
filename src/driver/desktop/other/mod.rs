//! Windows and macOS, where the display is always there and winit needs no help.

use std::sync::Arc;

use winit::dpi::PhysicalPosition;
use winit::event_loop::{ActiveEventLoop, EventLoopBuilder};
use winit::window::Window;

use crate::driver::OpenWindows;
use crate::scene::Clipboard;
use crate::values::Error;

pub(super) struct System;

impl System {
    pub fn connect(_builder: &mut EventLoopBuilder<()>) -> Result<System, Error> {
        #[cfg(windows)]
        winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(_builder, true);
        Ok(System)
    }

    pub fn watch_for_loss(&self, _open_windows: &Arc<OpenWindows>, _is_pumped: bool) {}

    pub fn watch_for_moves(&mut self, _window: &Window) {}

    pub fn take_moved(&mut self, _window: &Window) -> bool {
        false
    }

    pub fn pointer_in(&self, _window: &Window) -> Option<PhysicalPosition<f64>> {
        None
    }

    pub fn offer_focus(&self, _window: &Window) {}
}

pub(super) fn clipboard(_event_loop: &ActiveEventLoop) -> Option<Box<dyn Clipboard>> {
    None
}
