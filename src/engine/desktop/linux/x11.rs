//! What X11 needs beyond winit, asked over a connection of our own.

use std::collections::HashSet;
use std::ffi::c_int;
use std::sync::{Arc, OnceLock};

use winit::dpi::PhysicalPosition;
use winit::event_loop::EventLoop;
use winit::window::Window;
use x11_dl::xlib::{Display, Xlib};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, InputFocus,
};
use x11rb::rust_connection::RustConnection;

use super::{System, require, require_xkbcommon, setting};
use crate::engine::open_windows::OpenWindows;
use crate::values::Rect;

pub(super) struct X11 {
    connection: RustConnection,
    root: u32,
    has_window_manager: bool,
    /// Windows that have moved since `take_moved` last asked about them.
    moved: HashSet<u32>,
}

/// Whom to tell when the server goes, and whether the event loop is pumped.
static WATCHER: OnceLock<(Arc<OpenWindows>, bool)> = OnceLock::new();

fn x11_id(window: &Window) -> u32 {
    u64::from(window.id()) as u32
}

impl X11 {
    /// `None` if the environment names no such display. The error says why one cannot be used.
    pub fn connect() -> Result<Option<X11>, String> {
        let Some(name) = setting("DISPLAY") else { return Ok(None) };
        let (connection, screen) = RustConnection::connect(Some(&name)).map_err(|cause| {
            format!(
                "no X11 display answers at DISPLAY={name} ({cause}); \
                 run this on a desktop, or set DISPLAY to one that is running"
            )
        })?;
        require(Xlib::open().is_ok(), "libX11", "libx11-6")?;
        let has_bridge = x11_dl::xlib_xcb::Xlib_xcb::open().is_ok();
        require(has_bridge, "libX11-xcb", "libx11-xcb1")?;
        require(x11_dl::xcursor::Xcursor::open().is_ok(), "libXcursor", "libxcursor1")?;
        require(x11_dl::xinput2::XInput2::open().is_ok(), "libXi", "libxi6")?;
        require_xkbcommon()?;
        let has_keymaps = xkbcommon_dl::x11::xkbcommon_x11_option().is_some();
        require(has_keymaps, "libxkbcommon-x11", "libxkbcommon-x11-0")?;

        let root = connection.setup().roots[screen].root;
        let facts = connection.get_window_attributes(root).ok().and_then(|it| it.reply().ok());
        let has_window_manager =
            facts.is_none_or(|it| it.all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT));
        Ok(Some(X11 { connection, root, has_window_manager, moved: HashSet::new() }))
    }

    /// One area for all monitors together, if the window manager keeps one.
    pub fn work_area(&self) -> Option<Rect> {
        let name = self.connection.intern_atom(false, b"_NET_WORKAREA").ok()?.reply().ok()?.atom;
        let request =
            self.connection.get_property(false, self.root, name, AtomEnum::CARDINAL, 0, 4);
        let reply = request.ok()?.reply().ok()?;
        let mut numbers = reply.value32()?.map(|number| i32::from(number as i16));
        Some(Rect::sized(numbers.next()?, numbers.next()?, numbers.next()?, numbers.next()?))
    }
}

/// On Wayland these have nothing to do.
impl System {
    pub fn draws_frames(&self) -> bool {
        self.x11.as_ref().is_none_or(|x11| x11.has_window_manager)
    }

    /// winit reports a move only if a window manager announces it.
    pub fn watch_for_moves(&mut self, window: &Window) {
        let Some(X11 { connection, .. }) = &self.x11 else { return };
        let wanted = ChangeWindowAttributesAux::new().event_mask(EventMask::STRUCTURE_NOTIFY);
        let _ = connection.change_window_attributes(x11_id(window), &wanted);
        let _ = connection.flush();
        self.take_moved(window);
    }

    /// Whether the window has moved since this was last asked.
    pub fn take_moved(&mut self, window: &Window) -> bool {
        let Some(X11 { connection, moved, .. }) = &mut self.x11 else { return false };
        while let Ok(Some(event)) = connection.poll_for_event() {
            match event {
                Event::ConfigureNotify(event) => moved.insert(event.window),
                Event::DestroyNotify(event) => moved.remove(&event.window),
                _ => false,
            };
        }
        moved.remove(&x11_id(window))
    }

    pub fn pointer_in(&self, window: &Window) -> Option<PhysicalPosition<f64>> {
        let connection = &self.x11.as_ref()?.connection;
        let pointer = connection.query_pointer(x11_id(window)).ok()?.reply().ok()?;
        Some(PhysicalPosition::new(pointer.win_x.into(), pointer.win_y.into()))
    }

    /// With no window manager nobody hands out the focus, and without it winit drops every key.
    pub fn offer_focus(&self, window: &Window) {
        let Some(X11 { connection, has_window_manager: false, .. }) = &self.x11 else { return };
        if !window.has_focus() {
            let now = x11rb::CURRENT_TIME;
            let request = connection.set_input_focus(InputFocus::POINTER_ROOT, x11_id(window), now);
            // It fails only for a window that has just gone.
            let _ = request.map(|request| request.check());
        }
    }

    /// Xlib's own answer to a lost server is to exit on the spot, before a game can save its score.
    #[allow(unsafe_code, reason = "only Xlib's C interface can replace that answer")]
    pub fn attach(&mut self, _: &EventLoop<()>, open_windows: &Arc<OpenWindows>, is_pumped: bool) {
        let is_new = self.x11.is_some() && WATCHER.set((open_windows.clone(), is_pumped)).is_ok();
        if is_new && let Ok(xlib) = Xlib::open() {
            // SAFETY: the handler has the type that Xlib asks for, and it never returns or unwinds.
            unsafe { (xlib.XSetIOErrorHandler)(Some(on_loss)) };
        }
    }
}

/// Xlib exits if this returns, so the event loop's thread stays here while the program winds up.
extern "C" fn on_loss(_: *mut Display) -> c_int {
    if let Some((open_windows, is_pumped)) = WATCHER.get() {
        open_windows.lose_display("the connection broke");
        if let Some(error) = open_windows.lost().filter(|_| *is_pumped) {
            // This is the program's own thread, and it cannot unwind through C.
            crate::engine::console::report(error);
            std::process::exit(1);
        }
    }
    loop {
        std::thread::park();
    }
}
