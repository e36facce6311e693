//! Chooses between X11 and Wayland. It checks first, because winit gets one try and panics on a
//! missing library.

mod wayland;
mod x11;

use std::sync::Arc;

pub(super) use wayland::clipboard;
use winit::dpi::PhysicalPosition;
use winit::event_loop::{EventLoop, EventLoopBuilder};
use winit::monitor::MonitorHandle;
use winit::platform::wayland::EventLoopBuilderExtWayland;
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::Window;
use x11::X11;

use crate::engine::open_windows::OpenWindows;
use crate::values::{Rect, choose};

/// Wayland does not say what its panels cover, so this many logical pixels are allowed for them.
const WAYLAND_PANELS: f64 = 48.0;

pub(super) struct System {
    x11: Option<X11>,
}

#[derive(Clone, Copy, PartialEq)]
enum Backend {
    X11,
    Wayland,
}

/// Why a backend cannot be used.
enum Obstacle {
    /// The environment does not name such a display.
    NotOffered,
    Other(String),
}

fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn require(is_there: bool, library: &str, debian: &str) -> Result<(), Obstacle> {
    if is_there {
        return Ok(());
    }
    Err(Obstacle::Other(format!(
        "the system library {library} is missing; install it with `sudo apt install {debian}` \
         (Debian, Ubuntu) or `sudo dnf install {library}` (Fedora)"
    )))
}

fn require_xkbcommon() -> Result<(), Obstacle> {
    require(xkbcommon_dl::xkbcommon_option().is_some(), "libxkbcommon", "libxkbcommon0")
}

pub(super) fn display_answers() -> bool {
    X11::connect().is_ok() || wayland::check().is_ok()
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
        for (_, backend) in
            choices.into_iter().filter(|(_, it)| only.is_none_or(|only| only == *it))
        {
            let attempt = match backend {
                Backend::X11 => X11::connect().map(Some),
                Backend::Wayland => wayland::check().map(|()| None),
            };
            match attempt {
                Ok(x11) => {
                    match backend {
                        Backend::X11 => builder.with_x11(),
                        Backend::Wayland => builder.with_wayland(),
                    };
                    return Ok(System { x11 });
                }
                Err(Obstacle::Other(reason)) => reasons.push(reason),
                Err(Obstacle::NotOffered) => {}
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

    pub fn attach(&mut self, _: &EventLoop<()>, open_windows: &Arc<OpenWindows>, is_pumped: bool) {
        if let Some(x11) = &self.x11 {
            x11.watch_for_loss(open_windows, is_pumped);
        }
    }

    /// What panels leave free of a monitor, in device pixels.
    pub fn work_area(&self, monitor: &MonitorHandle, whole: Rect) -> Option<Rect> {
        let panels = (WAYLAND_PANELS * monitor.scale_factor()) as i32;
        let guess = Rect { bottom: whole.bottom - panels, ..whole };
        self.x11.as_ref().map_or(Some(guess), X11::work_area)
    }

    pub fn draws_frames(&self) -> bool {
        self.x11.as_ref().is_none_or(|x11| x11.has_window_manager)
    }

    pub fn watch_for_moves(&mut self, window: &Window) {
        if let Some(x11) = &mut self.x11 {
            x11.watch_for_moves(window);
        }
    }

    /// Whether the window has moved since this was last asked.
    pub fn take_moved(&mut self, window: &Window) -> bool {
        self.x11.as_mut().is_some_and(|x11| x11.take_moved(window))
    }

    pub fn pointer_in(&self, window: &Window) -> Option<PhysicalPosition<f64>> {
        self.x11.as_ref()?.pointer_in(window)
    }

    pub fn offer_focus(&self, window: &Window) {
        if let Some(x11) = &self.x11 {
            x11.offer_focus(window);
        }
    }
}
