//! One window's contents. Every driver shares this.

mod events;

use std::sync::{Mutex, MutexGuard};

pub(crate) use events::Effect;

use super::hints::WindowWatch;
use super::paint::{Bitmap, Canvas, Damage};
use super::render::{Renderer, Threads};
use super::scene::{Depth, Event, Input, Presence, Scene};
use super::{lock, own_waits};
use crate::values::{Error, quoted};

pub(crate) type WindowId = u64;

pub(crate) struct SharedWindow {
    pub id: WindowId,
    /// In logical pixels.
    pub size: (i32, i32),
    state: Mutex<WindowState>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ClosedBy {
    Program,
    Player,
}

pub(crate) struct WindowState {
    pub title: String,
    /// Of the frame on the screen, in logical pixels, where that is known.
    pub position: Option<(i32, i32)>,
    /// A move that the program asked for and the driver has yet to make.
    pub move_to: Option<(i32, i32)>,
    /// Likewise an icon.
    pub new_icon: Option<Bitmap>,
    /// Likewise bringing it to the front.
    pub raise_wanted: bool,
    pub closed_by: Option<ClosedBy>,
    /// Why the desktop could not show it. It then counts as closed by the player.
    pub failure: Option<Error>,
    pub scene: Scene,
    pub input: Input,
    pub watch: WindowWatch,
    /// The driver makes this once it knows the display's scale.
    pub renderer: Option<Renderer>,
    /// A frame was asked for before there was a renderer.
    pub frame_wanted: bool,
    /// Rendered, but not on the screen yet.
    pub unpresented: Damage,
    /// If the driver wants them: the events whose effect was `Changed`.
    pub log: Option<Vec<Event>>,
    /// The Entry in which the button is held.
    dragging: Option<Depth>,
}

impl SharedWindow {
    pub fn new(id: WindowId, title: String, size: (i32, i32)) -> SharedWindow {
        let state = WindowState {
            title,
            position: None,
            move_to: None,
            new_icon: None,
            raise_wanted: false,
            closed_by: None,
            failure: None,
            scene: Scene::new(size),
            input: Input::default(),
            watch: WindowWatch::default(),
            renderer: None,
            frame_wanted: false,
            unpresented: Damage::default(),
            log: None,
            dragging: None,
        };
        SharedWindow { id, size, state: Mutex::new(state) }
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, WindowState> {
        // The event loop holds it while it paints.
        self.state.try_lock().unwrap_or_else(|_| own_waits::timed(|| lock(&self.state)))
    }
}

impl WindowState {
    pub fn is_open(&self) -> bool {
        self.closed_by.is_none()
    }

    /// Whether there are changes that only `update` or an input call will show.
    pub fn awaits_update(&self) -> bool {
        !self.scene.autoflush() && self.scene.has_changes()
    }

    /// `None` while it is open.
    pub fn closed_error(&self) -> Option<Error> {
        let is_players_doing = self.closed_by? == ClosedBy::Player;
        let message = format!("the window {} was closed", quoted(&self.title));
        self.failure.clone().or(Some(Error::closed(message, is_players_doing)))
    }

    pub fn close(&mut self, by: ClosedBy) {
        self.closed_by.get_or_insert(by);
        let presence = if by == ClosedBy::Player { Presence::Abandoned } else { Presence::Undrawn };
        self.scene.clear_leaving(presence);
        self.renderer = None;
        self.input = Input::default();
    }

    /// Starts the picture again at a display scale.
    pub fn set_scale(&mut self, scale: f64, threads: Threads) {
        self.renderer = Some(Renderer::new(self.scene.size, scale, threads));
        self.unpresented = Damage::default();
        self.scene.touch_everything();
    }

    /// Brings the picture up to date with the scene.
    pub fn render(&mut self) {
        self.frame_wanted = self.renderer.is_none();
        if let Some(renderer) = &mut self.renderer {
            self.unpresented.merge(&renderer.update(&mut self.scene));
        }
    }

    pub fn picture(&self) -> Option<&Canvas> {
        self.renderer.as_ref().map(Renderer::canvas)
    }
}
