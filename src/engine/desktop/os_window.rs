//! One real window: its frame on the desktop, and its events in the library's terms.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window, WindowButtons, WindowId};

use super::checked_window::CheckedWindow;
use super::framebuffer::Framebuffer;
use super::input_method::InputMethod;
use super::keyboard::Keyboard;
use super::placing::Placing;
use super::system::System;
use crate::engine::render::Threads;
use crate::engine::scene::Event;
use crate::engine::window_state::SharedWindow;
use crate::values::{Point, Rect};

/// A window that the desktop has not shown by now may be minimised; nobody waits for it longer.
const APPEARING_LIMIT: Duration = Duration::from_secs(1);
/// Windows would show a window before giving it its size, and macOS takes a first position to be
/// the content's corner, and not the frame's.
const STARTS_HIDDEN: bool = cfg!(any(windows, target_os = "macos"));
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
const DOUBLE_CLICK_DISTANCE: f64 = 4.0;
/// Scrolling this many logical pixels on a touchpad is one notch of the wheel.
const NOTCH: f64 = 40.0;

pub(super) struct OsWindow {
    pub shared: Arc<SharedWindow>,
    framebuffer: Framebuffer,
    window: CheckedWindow,
    title: String,
    placing: Placing,
    /// Device pixels for each of the desktop's logical ones.
    display_scale: f64,
    /// The zoom that the window's size and picture have been given.
    zoom: f64,
    needs_refitting: bool,
    /// When it was opened, until the desktop first asks for its picture.
    appearing_since: Option<Instant>,
    keyboard: Keyboard,
    input_method: InputMethod,
    pointer: Option<Point>,
    /// The window has moved since the pointer last did. No event says where that leaves the pointer.
    pointer_is_stale: bool,
    /// The time and place of the last press, and how many came in a row.
    last_press: Option<(Instant, Point, u8)>,
    /// Scrolling that does not yet make a whole notch.
    part_notch: f64,
}

/// Desktops refuse control characters, and Wayland refuses a long message.
fn presentable(title: &str) -> String {
    title.chars().take(500).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

impl OsWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        shared: Arc<SharedWindow>,
        system: &System,
    ) -> Result<OsWindow, Box<dyn std::error::Error>> {
        let mut state = shared.lock();
        let (title, position) = (state.title.clone(), state.move_to.take());
        drop(state);
        let mut attributes = Window::default_attributes()
            .with_title(presentable(&title))
            .with_resizable(false)
            .with_visible(!STARTS_HIDDEN)
            .with_enabled_buttons(WindowButtons::CLOSE | WindowButtons::MINIMIZE);
        let mut placing = Placing::plan(shared.size, position, &mut attributes, event_loop, system);
        let window = Arc::new(event_loop.create_window(attributes)?);
        if STARTS_HIDDEN {
            position.and_then(|place| placing.move_to(place, &window, system));
            window.set_visible(true);
        }
        let (display_scale, zoom) = (window.scale_factor(), placing.zoom);
        shared.lock().set_scale(display_scale * zoom, Threads::Two);
        Ok(OsWindow {
            shared,
            framebuffer: Framebuffer::new(&window)?,
            window: CheckedWindow::new(window),
            title,
            placing,
            display_scale,
            zoom,
            needs_refitting: false,
            appearing_since: Some(Instant::now()),
            keyboard: Keyboard::default(),
            input_method: InputMethod::default(),
            pointer: None,
            pointer_is_stale: false,
            last_press: None,
            part_notch: 0.0,
        })
    }

    pub fn id(&self) -> WindowId {
        self.window.id()
    }

    /// While the window is still on its way to the screen: when to stop waiting for it.
    pub fn appears_by(&self) -> Option<Instant> {
        self.appearing_since
            .map(|since| since + APPEARING_LIMIT)
            .filter(|end| Instant::now() < *end)
    }

    /// Whether it is on the screen, and `update_frame` has nothing to do.
    pub fn is_settled(&self) -> bool {
        let state = self.shared.lock();
        let is_asked = state.title != self.title
            || state.move_to.is_some()
            || state.new_icon.is_some()
            || state.raise_wanted;
        let is_fitted = !self.needs_refitting && self.zoom == self.placing.zoom;
        let follows_focus = self.input_method.entry() == state.scene.focus();
        state.is_open() && self.appears_by().is_none() && is_fitted && follows_focus && !is_asked
    }

    /// Brings the title, the icon, the stacking, the position and the size up to date.
    pub fn update_frame(&mut self, system: &System) {
        let mut state = self.shared.lock();
        let new_title = (state.title != self.title).then(|| state.title.clone());
        let (move_to, entry) = (state.move_to.take(), state.scene.focus());
        let (new_icon, raise) = (state.new_icon.take(), std::mem::take(&mut state.raise_wanted));
        drop(state);
        if raise {
            self.window.set_minimized(false);
            self.window.focus_window();
        }
        if let Some(icon) = new_icon {
            let rgba = crate::engine::paint::to_samples(&icon, true);
            let icon = Icon::from_rgba(rgba, icon.width as u32, icon.height as u32);
            self.window.set_window_icon(icon.ok());
        }
        if let Some(title) = new_title {
            self.window.set_title(&presentable(&title));
            self.title = title;
        }
        if let Some(place) = move_to {
            let place = self.placing.move_to(place, &self.window, system);
            self.set_position(place);
        }
        if std::mem::take(&mut self.needs_refitting) {
            self.placing.refit(&self.window, system);
        }
        if self.zoom != self.placing.zoom {
            self.zoom = self.placing.zoom;
            let _ = self.window.request_inner_size(self.placing.inner_size());
            self.rescale();
        }
        if self.input_method.follow(entry, &self.window, &self.shared) && cfg!(target_os = "linux")
        {
            // On X11 winit obeys only after its next event, which must not be the first key.
            self.window.set_title(&presentable(&self.title));
        }
    }

    /// Brings the pixels up to date. Any thread may.
    pub fn present(&mut self) -> Result<(), String> {
        self.framebuffer.present(&self.shared).map_err(|cause| cause.to_string())
    }

    /// Presenting cancels Windows' first request for the picture, and macOS drops one that comes
    /// while the handler is busy. So it is made again until it comes.
    pub fn hasten_appearing(&self) {
        if self.appears_by().is_some() {
            // Taken on every system, so that each of them checks the thread.
            let window: &Window = &self.window;
            if cfg!(any(windows, target_os = "macos")) {
                window.request_redraw();
            }
        }
    }

    /// Whether this asks for every window to close.
    pub fn is_quit(&self, event: &WindowEvent) -> bool {
        matches!(event, WindowEvent::KeyboardInput { event, .. } if self.keyboard.is_quit(event))
    }

    pub fn translate(&mut self, event: WindowEvent, system: &mut System) -> Vec<Event> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return vec![Event::Close],
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let has_entry = self.shared.lock().scene.focus().is_some();
                return self.keyboard.translate(&event, is_synthetic, has_entry);
            }
            WindowEvent::Ime(event) => {
                let scale = self.scale();
                return self.input_method.translate(event, &self.window, &self.shared, scale);
            }
            WindowEvent::Focused(focused) => {
                // Windows tells of the keys that are already down before it tells of the focus.
                if !focused {
                    self.keyboard.forget_held();
                }
                self.shared.lock().show_caret(focused);
                // A drag that loses the focus may never hear of its release.
                let release = (!focused).then_some(Event::Release);
                return release.into_iter().chain([Event::Focus(focused)]).collect();
            }
            WindowEvent::CursorMoved { position, .. } => {
                system.take_moved(&self.window);
                self.pointer_is_stale = false;
                return vec![self.point_at(position)];
            }
            WindowEvent::CursorLeft { .. } => return vec![Event::Pointer(None)],
            WindowEvent::MouseInput { button, state, .. } => match (button, state.is_pressed()) {
                (MouseButton::Left, false) => return vec![Event::Release],
                (MouseButton::Left | MouseButton::Right, true) => {
                    return self.click(button, system);
                }
                _ => {}
            },
            WindowEvent::MouseWheel { delta, .. } => return Vec::from_iter(self.scroll(delta)),
            WindowEvent::Touch(touch) => {
                let mut events = vec![self.point_at(touch.location)];
                match touch.phase {
                    TouchPhase::Started => {
                        events.extend(self.input_method.finish(&self.window, &self.shared));
                        events.extend(self.press());
                    }
                    TouchPhase::Moved => {}
                    TouchPhase::Ended | TouchPhase::Cancelled => events.push(Event::Release),
                }
                return events;
            }
            WindowEvent::Moved(_) => {
                // On Windows, presenting a part cancels the repaint of what has come into sight.
                self.framebuffer.invalidate();
                self.note_position();
                self.pointer_is_stale = true;
                return self.refresh_pointer(system).into_iter().collect();
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::Resized(size) => self.framebuffer.resize(size.into()),
            // A Retina display announces the scale that each new window already has.
            WindowEvent::ScaleFactorChanged { scale_factor, .. }
                if scale_factor != self.display_scale =>
            {
                (self.display_scale, self.needs_refitting) = (scale_factor, true);
                self.rescale();
            }
            WindowEvent::RedrawRequested => {
                self.framebuffer.invalidate();
                if self.appearing_since.take().is_some() {
                    let place = self.placing.settle(&self.window, system);
                    self.set_position(place);
                    system.watch_for_moves(&self.window);
                    system.offer_focus(&self.window);
                }
            }
            _ => {}
        }
        Vec::new()
    }

    /// Device pixels for each of the program's.
    fn scale(&self) -> f64 {
        self.display_scale * self.zoom
    }

    fn rescale(&mut self) {
        let mut state = self.shared.lock();
        if state.is_open() {
            let has_frame = state.renderer.as_ref().is_some_and(|renderer| renderer.has_frame());
            state.set_scale(self.scale(), Threads::Two);
            state.frame_wanted |= has_frame;
        }
        drop(state);
        let size = self.placing.inner_size().to_physical::<i32>(self.display_scale);
        self.framebuffer.resize(size.into());
    }

    fn note_position(&self) {
        // Windows parks a minimised window at (-32000, -32000).
        if cfg!(windows) && self.window.is_minimized() == Some(true) {
            return;
        }
        let position = self.window.outer_position().ok();
        self.set_position(position.map(|at| at.to_logical::<i32>(self.display_scale).into()));
    }

    fn set_position(&self, position: Option<(i32, i32)>) {
        let mut state = self.shared.lock();
        if state.move_to.is_none() {
            state.position = position;
        }
    }

    fn point_at(&mut self, position: PhysicalPosition<f64>) -> Event {
        let inner = self.placing.inner_size().to_physical::<f64>(self.display_scale);
        let logical = |device: f64, window_side: f64, picture_side: i32| {
            let at = ((device.floor() + 0.5) / self.scale()).ceil() - 1.0;
            // A shrunken window may be a sliver larger than its picture.
            if device < window_side { at.min(f64::from(picture_side - 1)) } else { at }
        };
        let x = logical(position.x, inner.width, self.shared.size.0);
        let y = logical(position.y, inner.height, self.shared.size.1);
        self.pointer = Some(Point { x, y });
        Event::Pointer(self.pointer)
    }

    fn refresh_pointer(&mut self, system: &System) -> Option<Event> {
        let position = self.pointer_is_stale.then(|| system.pointer_in(&self.window))??;
        Some(self.point_at(position))
    }

    fn scroll(&mut self, delta: MouseScrollDelta) -> Option<Event> {
        self.part_notch += match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines.into(),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / self.display_scale / NOTCH,
        };
        let notches = self.part_notch as i32;
        self.part_notch -= f64::from(notches);
        (notches != 0).then_some(Event::Wheel(notches))
    }

    fn click(&mut self, button: MouseButton, system: &mut System) -> Vec<Event> {
        system.offer_focus(&self.window);
        self.pointer_is_stale |= system.take_moved(&self.window);
        let mut events = self.input_method.finish(&self.window, &self.shared);
        events.extend(self.refresh_pointer(system));
        let is_right = button == MouseButton::Right
            || cfg!(target_os = "macos") && self.keyboard.modifiers.control_key();
        // While one button is held, the window also gets the other's clicks from outside it.
        let area = Rect::sized(0, 0, self.shared.size.0, self.shared.size.1);
        if let Some(at) = self.pointer.filter(|at| area.contains(at.x as i32, at.y as i32)) {
            events.extend(if is_right { Some(Event::RightClick(at)) } else { self.press() });
        }
        events
    }

    fn press(&mut self) -> Option<Event> {
        let at = self.pointer?;
        let earlier = self.last_press.filter(|(time, place, _)| {
            time.elapsed() < DOUBLE_CLICK_TIME && place.distance_to(at) < DOUBLE_CLICK_DISTANCE
        });
        let count = earlier.map_or(1, |(_, _, count)| count.saturating_add(1));
        self.last_press = Some((Instant::now(), at, count));
        Some(Event::Press { at, count, extend: self.keyboard.modifiers.shift_key() })
    }
}
