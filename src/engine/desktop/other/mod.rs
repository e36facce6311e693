//! Windows and macOS, where the display is always there and winit needs little help.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "macos")]
pub(super) use macos::{System, discard_composition, is_main_thread};
#[cfg(windows)]
pub(super) use windows::{System, discard_composition, is_main_thread};
use winit::dpi::PhysicalPosition;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::engine::scene::Clipboard;

pub(super) fn display_answers() -> bool {
    true
}

impl System {
    pub fn draws_frames(&self) -> bool {
        true
    }

    pub fn watch_for_moves(&mut self, _window: &Window) {}

    pub fn take_moved(&mut self, _window: &Window) -> bool {
        false
    }

    pub fn pointer_in(&self, _window: &Window) -> Option<PhysicalPosition<f64>> {
        None
    }

    pub fn offer_focus(&self, _window: &Window) {}
}

pub(super) fn clipboard(_event_loop: &ActiveEventLoop) -> Option<Box<dyn Clipboard + Send>> {
    None
}
