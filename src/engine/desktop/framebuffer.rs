//! Copies a window's picture to the screen through softbuffer.

use std::num::NonZeroU32;
use std::sync::Arc;

use softbuffer::SoftBufferError;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use crate::engine::paint::Damage;
use crate::engine::window_state::SharedWindow;
use crate::values::Rect;

pub(super) struct Framebuffer {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    /// In device pixels. A tiling window manager can make this differ from the picture's size.
    bounds: Rect,
    needs_everything: bool,
    is_x11: bool,
    /// What the last frame changed, which a buffer from the frame before it lacks. `None` is all.
    last_damage: Option<Damage>,
}

impl Framebuffer {
    pub fn new(window: &Arc<Window>) -> Result<Framebuffer, SoftBufferError> {
        // A shared context would keep its first window on the screen for ever.
        let context = softbuffer::Context::new(window.clone())?;
        let surface = softbuffer::Surface::new(&context, window.clone())?;
        let handle = window.window_handle().map(|handle| handle.as_raw());
        let is_x11 = matches!(handle, Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)));
        let (width, height) = window.inner_size().into();
        let bounds = Rect::new(0, 0, width, height);
        Ok(Framebuffer { surface, bounds, needs_everything: true, is_x11, last_damage: None })
    }

    pub fn resize(&mut self, (width, height): (i32, i32)) {
        self.bounds = Rect::new(0, 0, width, height);
        self.needs_everything = true;
    }

    pub fn invalidate(&mut self) {
        self.needs_everything = true;
    }

    pub fn present(&mut self, window: &SharedWindow) -> Result<(), SoftBufferError> {
        let Some(whole) = to_softbuffer(self.bounds) else { return Ok(()) };
        if !self.needs_everything && window.lock().unpresented.is_empty() {
            return Ok(());
        }
        if self.needs_everything {
            self.surface.resize(whole.width, whole.height)?;
        }
        let mut buffer = self.surface.buffer_mut()?;
        let mut state = window.lock();
        let damage = std::mem::take(&mut state.unpresented);
        let damage = (!std::mem::take(&mut self.needs_everything)).then_some(damage);
        let Some(picture) = state.picture() else { return Ok(()) };

        let outdated = match (buffer.age(), &damage, &self.last_damage) {
            (1, Some(damage), _) => damage.areas().to_vec(),
            (2, Some(damage), Some(last)) => [damage.areas(), last.areas()].concat(),
            _ => {
                if picture.bounds() != self.bounds {
                    buffer.fill(state.scene.background_pixel());
                }
                vec![picture.bounds()]
            }
        };
        for area in outdated {
            let area = area.intersection(self.bounds).intersection(picture.bounds());
            for y in (area.top..area.bottom).filter(|_| !area.is_empty()) {
                let start = y as usize * self.bounds.right as usize + area.left as usize;
                buffer[start..start + area.width() as usize].copy_from_slice(picture.row(area, y));
            }
        }
        drop(state);

        let areas = damage.as_ref().map_or(std::slice::from_ref(&self.bounds), Damage::areas);
        let areas = areas.iter().filter_map(|area| to_softbuffer(area.intersection(self.bounds)));
        buffer.present_with_damage(&areas.collect::<Vec<_>>())?;
        self.last_damage = damage;
        // On X11 `present` only queues the frame; asking for the buffer again sends it and waits.
        if self.is_x11 {
            self.surface.buffer_mut()?;
        }
        Ok(())
    }
}

fn to_softbuffer(area: Rect) -> Option<softbuffer::Rect> {
    let side = |length: i32| NonZeroU32::new(u32::try_from(length).ok()?);
    let (width, height) = (side(area.width())?, side(area.height())?);
    Some(softbuffer::Rect { x: area.left as u32, y: area.top as u32, width, height })
}
