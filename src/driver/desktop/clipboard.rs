//! The desktop's clipboard. Where it cannot be reached, copy and paste still work in the program.

use winit::event_loop::ActiveEventLoop;

use super::system;
use crate::scene::Clipboard;

pub(super) struct SystemClipboard {
    /// For Wayland, which arboard does not serve on every desktop.
    native: Option<Box<dyn Clipboard>>,
    /// Opened at first use, since that starts a thread and a connection.
    general: Option<arboard::Clipboard>,
    copied: String,
}

impl SystemClipboard {
    pub fn new(event_loop: &ActiveEventLoop) -> SystemClipboard {
        SystemClipboard {
            native: system::clipboard(event_loop),
            general: None,
            copied: String::new(),
        }
    }

    fn general(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.general.is_none() {
            self.general = arboard::Clipboard::new().ok();
        }
        self.general.as_mut()
    }
}

impl Clipboard for SystemClipboard {
    fn get(&mut self) -> String {
        if let Some(native) = &mut self.native {
            return native.get();
        }
        match self.general() {
            Some(general) => general.get_text().unwrap_or_default(),
            None => self.copied.get(),
        }
    }

    fn set(&mut self, text: &str) {
        if let Some(native) = &mut self.native {
            return native.set(text);
        }
        if self.general().is_none_or(|general| general.set_text(text).is_err()) {
            self.copied.set(text);
        }
    }
}
