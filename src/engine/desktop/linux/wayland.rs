//! What Wayland needs beyond winit.

use std::os::unix::net::UnixStream;
use std::path::Path;

use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::{require, require_xkbcommon, setting};
use crate::engine::scene::Clipboard;

/// False if the environment names no such display. The error says why one cannot be used.
pub(super) fn is_there() -> Result<bool, String> {
    if setting("WAYLAND_SOCKET").is_none() {
        let Some(name) = setting("WAYLAND_DISPLAY") else { return Ok(false) };
        let socket = Path::new(&setting("XDG_RUNTIME_DIR").unwrap_or_default()).join(&name);
        UnixStream::connect(socket).map_err(|cause| {
            format!(
                "no Wayland display answers at WAYLAND_DISPLAY={name} ({cause}); \
                 run this on a desktop, or set WAYLAND_DISPLAY to one that is running"
            )
        })?;
    }
    let has_client = wayland_sys::client::is_lib_available();
    require(has_client, "libwayland-client", "libwayland-client0")?;
    require_xkbcommon().map(|()| true)
}

struct WaylandClipboard {
    clipboard: smithay_clipboard::Clipboard,
    /// Declared last so that it is dropped last.
    _display: OwnedDisplayHandle,
}

/// Must be made before a window gets the focus, or the compositor will not share the clipboard.
#[allow(unsafe_code, reason = "smithay-clipboard shares winit's connection through a raw pointer")]
pub(in crate::engine::desktop) fn clipboard(
    event_loop: &ActiveEventLoop,
) -> Option<Box<dyn Clipboard + Send>> {
    let display = event_loop.owned_display_handle();
    let RawDisplayHandle::Wayland(handle) = display.display_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: the pointer is a live `wl_display`, and `_display` keeps it so beyond the clipboard.
    let clipboard = unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) };
    Some(Box::new(WaylandClipboard { clipboard, _display: display }))
}

impl Clipboard for WaylandClipboard {
    fn get(&mut self) -> String {
        self.clipboard.load().unwrap_or_default()
    }

    fn set(&mut self, text: &str) {
        self.clipboard.store(text);
    }
}
