//! Keeps the whole of a real window on a monitor, by moving it and by shrinking it.

use winit::dpi::{LogicalPosition, LogicalSize, Position};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Window, WindowAttributes};

use super::monitor::{Monitor, zoomed};
use super::system::System;
use crate::values::Rect;

/// What a title bar and borders add, at most, on the usual desktops. The truth is known only once
/// the window is on the screen.
const USUAL_FRAME: (i32, i32) = (16, 40);
/// Where it knows of no monitor, winit makes up a tiny one.
const LEAST_MONITOR_SIDE: u32 = 100;

pub(super) struct Placing {
    /// Of the picture, as the program sees it.
    size: (i32, i32),
    /// The desktop's logical pixels for each of the program's; 1 unless the window would not fit.
    pub zoom: f64,
    planned_frame: (i32, i32),
    frame: (i32, i32),
    /// Where the program last asked for it to be.
    wanted: Option<(i32, i32)>,
}

fn monitor(handle: &MonitorHandle, scale: f64, system: &System) -> Option<Monitor> {
    let (corner, size) = (handle.position(), handle.size());
    let whole = Rect::sized(corner.x, corner.y, size.width as i32, size.height as i32);
    let free = system.work_area(handle, whole).map(|area| area.intersection(whole));
    let area = free.filter(|area| !area.is_empty()).unwrap_or(whole);
    (size.width.min(size.height) >= LEAST_MONITOR_SIDE).then(|| Monitor::new(area, scale))
}

fn monitors(handles: impl Iterator<Item = MonitorHandle>, system: &System) -> Vec<Monitor> {
    handles.filter_map(|handle| monitor(&handle, handle.scale_factor(), system)).collect()
}

/// All monitors share one grid: of logical pixels on macOS, and of device pixels elsewhere.
fn position(place: (i32, i32), monitor: Option<Monitor>) -> Position {
    let place = LogicalPosition::<i32>::from(place);
    match monitor {
        Some(it) if !cfg!(target_os = "macos") => place.to_physical::<i32>(it.scale).into(),
        _ => place.into(),
    }
}

impl Placing {
    /// Gives a window that is about to be made its size and position.
    pub fn plan(
        size: (i32, i32),
        wanted: Option<(i32, i32)>,
        attributes: &mut WindowAttributes,
        event_loop: &ActiveEventLoop,
        system: &System,
    ) -> Placing {
        let primary_first = event_loop.primary_monitor().into_iter();
        let monitors = monitors(primary_first.chain(event_loop.available_monitors()), system);
        let monitor = monitors.first().and_then(|&primary| match wanted {
            Some(place) => Monitor::nearest(&monitors, place, primary.scale),
            None => Some(primary),
        });
        let frame = if system.draws_frames() { USUAL_FRAME } else { (0, 0) };
        let zoom = monitor.map_or(1.0, |monitor| monitor.zoom(size, frame));
        let placing = Placing { size, zoom, planned_frame: frame, frame, wanted };
        attributes.inner_size = Some(placing.inner_size().into());
        attributes.position = wanted.map(|it| position(placing.confine(it, monitor), monitor));
        placing
    }

    pub fn inner_size(&self) -> LogicalSize<i32> {
        zoomed(self.size, self.zoom).into()
    }

    fn confine(&self, place: (i32, i32), monitor: Option<Monitor>) -> (i32, i32) {
        let inner = self.inner_size();
        let outer = (inner.width + self.frame.0, inner.height + self.frame.1);
        monitor.map_or(place, |monitor| monitor.place(place, outer))
    }

    /// Moves a window as near to `wanted` as shows all of it, and says where that is. `None` if the
    /// desktop allows no such thing.
    pub fn move_to(
        &mut self,
        wanted: (i32, i32),
        window: &Window,
        system: &System,
    ) -> Option<(i32, i32)> {
        window.outer_position().ok()?;
        self.wanted = Some(wanted);
        let (place, monitor) = self.fit_near(wanted, window, system);
        window.set_outer_position(position(place, monitor));
        Some(place)
    }

    /// Corrects the plan once the window is on the screen, and says where the window will be.
    pub fn settle(&mut self, window: &Window, system: &System) -> Option<(i32, i32)> {
        let scale = window.scale_factor();
        let now = window.outer_position().ok()?.to_logical::<i32>(scale).into();
        let (outer, inner) = (window.outer_size(), window.inner_size());
        let extra =
            |outer: u32, inner| (f64::from(outer.saturating_sub(inner)) / scale).ceil() as i32;
        self.frame = (extra(outer.width, inner.width), extra(outer.height, inner.height));
        let (place, monitor) = self.fit_near(self.wanted.unwrap_or(now), window, system);
        if place != now {
            window.set_outer_position(position(place, monitor));
        }
        Some(place)
    }

    /// For a window that has been taken to a monitor with another scale.
    pub fn refit(&mut self, window: &Window, system: &System) {
        // Wayland rounds a monitor's scale up, but not a window's.
        let here =
            window.current_monitor().and_then(|it| monitor(&it, window.scale_factor(), system));
        self.fit(here);
    }

    fn fit_near(
        &mut self,
        place: (i32, i32),
        window: &Window,
        system: &System,
    ) -> ((i32, i32), Option<Monitor>) {
        let monitors = monitors(window.available_monitors(), system);
        let monitor = Monitor::nearest(&monitors, place, window.scale_factor());
        self.fit(monitor);
        (self.confine(place, monitor), monitor)
    }

    fn fit(&mut self, monitor: Option<Monitor>) {
        // A thinner frame than was planned for is no reason to change size before the player's eyes.
        let least = self.planned_frame;
        let frame = (self.frame.0.max(least.0), self.frame.1.max(least.1));
        self.zoom = monitor.map_or(self.zoom, |monitor| monitor.zoom(self.size, frame));
    }
}
