//! One real window: its frame on the desktop, and its events in the library's terms.

use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::dpi::{LogicalPosition, LogicalSize, PhysicalPosition};
use winit::event::{ElementState, Ime, MouseButton, TouchPhase, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window, WindowButtons, WindowId};

use super::framebuffer::Framebuffer;
use super::keyboard::Keyboard;
use super::system::System;
use crate::scene::Event;
use crate::values::{Bitmap, Key, Point};
use crate::window_state::SharedWindow;

/// A window that the desktop has not shown by now may be minimised; nobody waits for it longer.
const APPEARING_LIMIT: Duration = Duration::from_secs(1);
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
const DOUBLE_CLICK_DISTANCE: f64 = 4.0;

pub(super) struct OsWindow {
    pub shared: Arc<SharedWindow>,
    framebuffer: Framebuffer,
    window: Arc<Window>,
    title: String,
    scale: f64,
    /// When it was opened, until the desktop first asks for its picture.
    appearing_since: Option<Instant>,
    keyboard: Keyboard,
    takes_composed_text: bool,
    pointer: Option<Point>,
    /// The window has moved since the pointer last did. No event says where that leaves the pointer.
    pointer_is_stale: bool,
    /// The time and place of the last press, and how many came in a row.
    last_press: Option<(Instant, Point, u8)>,
}

/// Desktops refuse control characters, and Wayland refuses a long message.
fn presentable(title: &str) -> String {
    title.chars().take(500).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

impl OsWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        shared: Arc<SharedWindow>,
    ) -> Result<OsWindow, Box<dyn std::error::Error>> {
        let mut state = shared.lock();
        let (title, position) = (state.title.clone(), state.move_to.take());
        drop(state);
        let mut attributes = Window::default_attributes()
            .with_title(presentable(&title))
            .with_inner_size(LogicalSize::<i32>::from(shared.size))
            .with_resizable(false)
            .with_enabled_buttons(WindowButtons::CLOSE | WindowButtons::MINIMIZE);
        attributes.position = position.map(|place| LogicalPosition::<i32>::from(place).into());
        let window = Arc::new(event_loop.create_window(attributes)?);
        let scale = window.scale_factor();
        shared.lock().set_scale(scale);
        Ok(OsWindow {
            shared,
            framebuffer: Framebuffer::new(&window)?,
            window,
            title,
            scale,
            appearing_since: Some(Instant::now()),
            keyboard: Keyboard::default(),
            takes_composed_text: false,
            pointer: None,
            pointer_is_stale: false,
            last_press: None,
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

    /// Brings the title, the icon, the position and the pixels up to date.
    pub fn show(&mut self) -> Result<(), softbuffer::SoftBufferError> {
        let mut state = self.shared.lock();
        let new_title = (state.title != self.title).then(|| state.title.clone());
        let (move_to, has_entry) = (state.move_to.take(), state.scene.focus().is_some());
        let new_icon = state.new_icon.take();
        drop(state);
        if let Some(Bitmap { width, height, pixels }) = new_icon {
            let rgba = pixels.iter().flat_map(|argb| argb.rotate_left(8).to_be_bytes()).collect();
            self.window.set_window_icon(Icon::from_rgba(rgba, width as u32, height as u32).ok());
        }
        if let Some(title) = new_title {
            self.window.set_title(&presentable(&title));
            self.title = title;
        }
        if let Some(place) = move_to {
            self.window.set_outer_position(LogicalPosition::<i32>::from(place));
            if self.window.outer_position().is_err() {
                self.shared.lock().position = None;
            }
        }
        // On macOS dead keys work only through the input method, which would eat a game's keys.
        if cfg!(target_os = "macos") && has_entry != self.takes_composed_text {
            self.window.set_ime_allowed(has_entry);
            self.takes_composed_text = has_entry;
        }
        self.framebuffer.present(&self.shared)
    }

    pub fn translate(&mut self, event: WindowEvent, system: &mut System) -> Vec<Event> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return vec![Event::Close],
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                if self.keyboard.is_quit(&event) {
                    return vec![Event::Close];
                }
                let has_entry = self.shared.lock().scene.focus().is_some();
                return self.keyboard.translate(&event, is_synthetic, has_entry);
            }
            WindowEvent::Ime(Ime::Commit(text)) => {
                return text.chars().map(Key::Char).map(Event::key).collect();
            }
            WindowEvent::Focused(focused) => {
                // Windows tells of the keys that are already down before it tells of the focus.
                if !focused {
                    self.keyboard.forget_held();
                }
                self.shared.lock().show_caret(focused);
                return vec![Event::Focus(focused)];
            }
            WindowEvent::CursorMoved { position, .. } => {
                system.take_moved(&self.window);
                self.pointer_is_stale = false;
                return vec![self.point_at(position)];
            }
            WindowEvent::CursorLeft { .. } => return vec![Event::Pointer(None)],
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                if state == ElementState::Released {
                    return vec![Event::Release];
                }
                system.offer_focus(&self.window);
                self.pointer_is_stale |= system.take_moved(&self.window);
                return [self.refresh_pointer(system), self.press()]
                    .into_iter()
                    .flatten()
                    .collect();
            }
            WindowEvent::Touch(touch) if touch.phase == TouchPhase::Started => {
                let moved = self.point_at(touch.location);
                return [Some(moved), self.press(), Some(Event::Release)]
                    .into_iter()
                    .flatten()
                    .collect();
            }
            WindowEvent::Moved(_) => {
                self.note_position();
                self.pointer_is_stale = true;
                return self.refresh_pointer(system).into_iter().collect();
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::Resized(size) => self.framebuffer.resize(size.into()),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => self.rescale(scale_factor),
            WindowEvent::RedrawRequested => {
                self.framebuffer.invalidate();
                if self.appearing_since.take().is_some() {
                    self.note_position();
                    system.watch_for_moves(&self.window);
                    system.offer_focus(&self.window);
                }
            }
            _ => {}
        }
        Vec::new()
    }

    fn rescale(&mut self, scale: f64) {
        self.scale = scale;
        let mut state = self.shared.lock();
        if state.is_open() {
            let has_frame = state.renderer.as_ref().is_some_and(|renderer| renderer.has_frame());
            state.set_scale(scale);
            state.frame_wanted |= has_frame;
        }
        drop(state);
        self.framebuffer
            .resize(LogicalSize::<i32>::from(self.shared.size).to_physical::<i32>(scale).into());
    }

    fn note_position(&self) {
        let position = self.window.outer_position().ok();
        let mut state = self.shared.lock();
        if state.move_to.is_none() {
            state.position = position.map(|at| at.to_logical::<i32>(self.scale).into());
        }
    }

    fn point_at(&mut self, position: PhysicalPosition<f64>) -> Event {
        let logical = |device: f64| ((device.floor() + 0.5) / self.scale).ceil() - 1.0;
        self.pointer = Some(Point { x: logical(position.x), y: logical(position.y) });
        Event::Pointer(self.pointer)
    }

    fn refresh_pointer(&mut self, system: &System) -> Option<Event> {
        let position = self.pointer_is_stale.then(|| system.pointer_in(&self.window))??;
        Some(self.point_at(position))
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
