//! What macOS needs beyond winit.

use std::sync::Arc;

use objc2_app_kit::{NSScreen, NSTextInputContext};
use objc2_foundation::MainThreadMarker;
use winit::event_loop::{EventLoop, EventLoopBuilder};
use winit::monitor::MonitorHandle;
use winit::platform::macos::{EventLoopBuilderExtMacOS, MonitorHandleExtMacOS};

use crate::engine::open_windows::OpenWindows;
use crate::values::Rect;

#[derive(Default)]
pub(in crate::engine::desktop) struct System;

pub(in crate::engine::desktop) fn is_main_thread() -> bool {
    MainThreadMarker::new().is_some()
}

/// Turning the input method off clears only winit's copy of what is being composed. The input
/// method would keep its own, and type that again with the next key.
#[allow(unsafe_code, reason = "winit never tells the input method, and only AppKit can")]
pub(in crate::engine::desktop) fn discard_composition() {
    // SAFETY: the call takes no pointer, and the marker shows that this is the main thread.
    let current = |main| unsafe { NSTextInputContext::currentInputContext(main) };
    if let Some(context) = MainThreadMarker::new().and_then(current) {
        context.discardMarkedText();
    }
}

impl System {
    pub fn connect(builder: &mut EventLoopBuilder<()>) -> Result<System, String> {
        // The menu's Quit exits on the spot, before a game can save. Without it Command-Q is a key.
        builder.with_default_menu(false);
        Ok(System)
    }

    pub fn attach(&mut self, _: &EventLoop<()>, _: &Arc<OpenWindows>, _is_pumped: bool) {}

    /// What the menu bar and the Dock leave free of a monitor, in device pixels.
    pub fn work_area(&self, monitor: &MonitorHandle, whole: Rect) -> Option<Rect> {
        let (screens, address) =
            (NSScreen::screens(MainThreadMarker::new()?), monitor.ns_screen()?);
        let screen = screens.iter().find(|screen| std::ptr::addr_eq(*screen, address))?;
        let (all, free) = (screen.frame(), screen.visibleFrame());
        let device = |points: f64| (points * monitor.scale_factor()).round() as i32;
        // AppKit's y runs upwards.
        Some(Rect::new(
            whole.left + device(free.min().x - all.min().x),
            whole.top + device(all.max().y - free.max().y),
            whole.right - device(all.max().x - free.max().x),
            whole.bottom - device(free.min().y - all.min().y),
        ))
    }
}
