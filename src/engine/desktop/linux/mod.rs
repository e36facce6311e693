//! Chooses between X11 and Wayland. It checks first, because winit gets one try and panics on a
//! missing library.

mod wayland;
mod x11;

pub(super) use wayland::clipboard;
use winit::event_loop::EventLoopBuilder;
use winit::monitor::MonitorHandle;
use winit::platform::wayland::EventLoopBuilderExtWayland;
use winit::platform::x11::EventLoopBuilderExtX11;
use x11::X11;

use crate::values::{Rect, choose};

/// Wayland does not say what its panels cover, so this many logical pixels are allowed for them.
const WAYLAND_PANELS: f64 = 48.0;

#[derive(Default)]
pub(super) struct System {
    x11: Option<X11>,
}

#[derive(Clone, Copy, PartialEq)]
enum Backend {
    X11,
    Wayland,
}

fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn require(is_there: bool, library: &str, debian: &str) -> Result<(), String> {
    if is_there {
        return Ok(());
    }
    Err(format!(
        "the system library {library} is missing; install it with `sudo apt install {debian}` \
         (Debian, Ubuntu) or `sudo dnf install {library}` (Fedora)"
    ))
}

fn require_xkbcommon() -> Result<(), String> {
    require(xkbcommon_dl::xkbcommon_option().is_some(), "libxkbcommon", "libxkbcommon0")
}

pub(super) fn display_answers() -> bool {
    matches!(X11::connect(), Ok(Some(_))) || wayland::is_there() == Ok(true)
}

/// Turning the input method off has done that.
pub(super) fn discard_composition() {}

pub(super) fn is_main_thread() -> bool {
    std::thread::current().name() == Some("main")
}

impl System {
    pub fn connect(builder: &mut EventLoopBuilder<()>) -> Result<System, String> {
        let choices = [("x11", Backend::X11), ("wayland", Backend::Wayland)];
        let only =
            setting("GRAPHWIN_BACKEND").map(|name| choose("GRAPHWIN_BACKEND", &name, &choices));
        let only = only.transpose().map_err(|error| error.to_string())?;
        EventLoopBuilderExtX11::with_any_thread(builder, true);

        // X11 comes first because Wayland does not let a program place its windows.
        let mut reasons = Vec::new();
        if only != Some(Backend::Wayland) {
            match X11::connect() {
                Ok(Some(x11)) => {
                    builder.with_x11();
                    return Ok(System { x11: Some(x11) });
                }
                other => reasons.extend(other.err()),
            }
        }
        if only != Some(Backend::X11) {
            match wayland::is_there() {
                Ok(true) => {
                    builder.with_wayland();
                    return Ok(System { x11: None });
                }
                other => reasons.extend(other.err()),
            }
        }
        reasons.dedup();
        if reasons.is_empty() {
            let unset = match only {
                None => "neither DISPLAY nor WAYLAND_DISPLAY is set",
                Some(Backend::X11) => "GRAPHWIN_BACKEND asks for X11 but DISPLAY is not set",
                Some(Backend::Wayland) => {
                    "GRAPHWIN_BACKEND asks for Wayland but WAYLAND_DISPLAY is not set"
                }
            };
            reasons.push(format!(
                "there is no display ({unset}). Run this on a desktop, connect with `ssh -X`, \
                 or set GRAPHWIN_SCRIPT to play it from a script"
            ));
        }
        Err(reasons.join("; and "))
    }

    /// What panels leave free of a monitor, in device pixels.
    pub fn work_area(&self, monitor: &MonitorHandle, whole: Rect) -> Option<Rect> {
        let panels = (WAYLAND_PANELS * monitor.scale_factor()) as i32;
        let guess = Rect { bottom: whole.bottom - panels, ..whole };
        self.x11.as_ref().map_or(Some(guess), X11::work_area)
    }
}
