//! One window's contents, and what the player's actions do to them. Every driver shares this.

use std::sync::{Mutex, MutexGuard};

use crate::render::{Canvas, Damage, Renderer, entry};
use crate::scene::{Clipboard, Depth, Editor, Event, Form, Input, Keystroke, Scene};
use crate::values::{Error, ErrorKind, Key, Point, lock};

pub(crate) type PaneId = u64;

pub(crate) struct Pane {
    pub id: PaneId,
    /// In logical pixels.
    pub size: (i32, i32),
    state: Mutex<PaneState>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Closer {
    Program,
    Player,
}

/// Where an event went.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect {
    /// Nowhere that the program looks.
    Nothing,
    Queued,
    /// It changed an Entry, or something that the program asks about.
    Changed,
}

pub(crate) struct PaneState {
    pub title: String,
    /// Of the frame on the screen, in logical pixels, where that is known.
    pub position: Option<(i32, i32)>,
    /// A move that the program asked for and the driver has yet to make.
    pub move_to: Option<(i32, i32)>,
    pub autoflush: bool,
    pub closed_by: Option<Closer>,
    pub scene: Scene,
    pub input: Input,
    /// The driver makes this once it knows the display's scale.
    pub renderer: Option<Renderer>,
    /// A frame was asked for before there was a renderer.
    pub frame_wanted: bool,
    /// Rendered, but not on the screen yet.
    pub unpresented: Damage,
    /// While recording: the events whose effect was `Changed`.
    pub log: Option<Vec<Event>>,
    /// The Entry in which the button is held.
    dragging: Option<Depth>,
}

impl Pane {
    pub fn new(id: PaneId, title: String, size: (i32, i32)) -> Pane {
        let state = PaneState {
            title,
            position: None,
            move_to: None,
            autoflush: true,
            closed_by: None,
            scene: Scene::new(size),
            input: Input::default(),
            renderer: None,
            frame_wanted: false,
            unpresented: Damage::default(),
            log: None,
            dragging: None,
        };
        Pane { id, size, state: Mutex::new(state) }
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, PaneState> {
        lock(&self.state)
    }
}

impl PaneState {
    pub fn is_open(&self) -> bool {
        self.closed_by.is_none()
    }

    pub fn closed_error(&self) -> Error {
        Error::new(ErrorKind::Closed, format!("the window {:?} was closed", self.title))
    }

    pub fn close(&mut self, closer: Closer) {
        self.closed_by.get_or_insert(closer);
        self.scene.clear();
        self.renderer = None;
        self.input = Input::default();
    }

    /// Starts the picture again at a display scale.
    pub fn set_scale(&mut self, scale: f64) {
        self.renderer = Some(Renderer::new(self.scene.size, scale));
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

    /// Whether an Entry would take this event, and so keep it out of the queues.
    pub fn entry_takes(&self, event: &Event) -> bool {
        match event {
            Event::Press { at, .. } => self.entry_at(*at).is_some(),
            Event::Stroke(stroke) => self.scene.focus().is_some() && Editor::takes(stroke.key),
            _ => false,
        }
    }

    pub fn handle(&mut self, event: Event, clipboard: &mut dyn Clipboard) -> Effect {
        if !self.is_open() {
            return Effect::Nothing;
        }
        let was_up_to_date = !self.scene.has_changes();
        let mut logged = vec![event.clone()];
        let effect = self.apply(event, clipboard, &mut logged);
        if let (Effect::Changed, Some(log)) = (effect, &mut self.log) {
            log.append(&mut logged);
        }
        self.show_players_change(was_up_to_date);
        effect
    }

    pub fn show_caret(&mut self, shown: bool) {
        let was_up_to_date = !self.scene.has_changes();
        self.scene.show_caret(shown);
        self.show_players_change(was_up_to_date);
    }

    /// Typing shows even with autoflush off, unless that would show a half-drawn frame.
    fn show_players_change(&mut self, was_up_to_date: bool) {
        if !self.autoflush && was_up_to_date && self.scene.has_changes() {
            self.render();
        }
    }

    /// `logged` is changed to events that do the same without a clipboard or a dragging mouse.
    fn apply(
        &mut self,
        event: Event,
        clipboard: &mut dyn Clipboard,
        logged: &mut Vec<Event>,
    ) -> Effect {
        let if_watched = |watched: bool| if watched { Effect::Changed } else { Effect::Nothing };
        let is_for_entry = self.entry_takes(&event);
        match event {
            Event::Press { at, count, extend } if is_for_entry => {
                self.dragging = self.entry_at(at);
                self.point_in_entry(at, count, extend, logged)
            }
            Event::Press { at, .. } => {
                self.input.clicks.push(at);
                if let Some(clicks) = &mut self.input.handler_clicks {
                    clicks.push(at);
                }
                Effect::Queued
            }
            Event::Release => {
                self.dragging = None;
                Effect::Nothing
            }
            Event::Pointer(at) => {
                self.input.pointer = at;
                match at.filter(|_| self.dragging.is_some()) {
                    Some(at) => self.point_in_entry(at, 1, true, logged),
                    None => if_watched(self.input.watched.pointer),
                }
            }
            Event::Stroke(stroke) if is_for_entry => self.type_in_entry(stroke, clipboard, logged),
            Event::Stroke(Keystroke { key, repeat, .. }) => {
                if key.is_modifier() || repeat && !self.input.key_repeat {
                    return Effect::Nothing;
                }
                self.input.keys.push(key);
                Effect::Queued
            }
            Event::Hold(key) | Event::LetGo(key) => {
                self.input.held.retain(|held| *held != key.lowercase());
                if event == Event::Hold(key) {
                    self.input.held.push(key.lowercase());
                }
                if_watched(self.input.watched.held)
            }
            Event::Select(mark, caret) => {
                self.edit_focused(|editor| editor.select_characters(mark, caret));
                Effect::Changed
            }
            Event::Focus(focused) => {
                self.input.focused = focused;
                if !focused {
                    self.input.held.clear();
                }
                if_watched(self.input.watched.focus)
            }
            Event::Close => {
                self.close(Closer::Player);
                Effect::Changed
            }
        }
    }

    fn entry_at(&self, at: Point) -> Option<Depth> {
        let mut from_the_top = self.scene.entries().rev();
        let found = from_the_top.find(|(_, item)| match &lock(item).figure.form {
            Form::Entry { anchor, editor } => {
                let place = entry::place(editor, self.scene.coords.to_pixel(*anchor));
                place.contains(at.x as i32, at.y as i32)
            }
            _ => false,
        });
        found.map(|(depth, _)| depth)
    }

    fn edit_focused<T>(&mut self, change: impl FnOnce(&mut Editor) -> T) -> Option<T> {
        let edited = self.scene.edit(self.scene.focus()?, |figure| {
            let editor = figure.form.editor()?;
            let result = change(editor);
            entry::reveal_caret(editor);
            Some(result)
        });
        edited.flatten()
    }

    fn point_in_entry(
        &mut self,
        at: Point,
        count: u8,
        extend: bool,
        logged: &mut Vec<Event>,
    ) -> Effect {
        let Some(depth) = self.dragging else { return Effect::Nothing };
        let Some(center) = self.scene.edit(depth, |figure| figure.form.center()) else {
            return Effect::Nothing;
        };
        let center = self.scene.coords.to_pixel(center);
        self.scene.set_focus(depth);
        let selected = self.edit_focused(|editor| {
            let offset =
                entry::offset_at(editor, at.x - f64::from(entry::place(editor, center).left));
            match count {
                1 => editor.place_caret(offset, extend),
                2 => editor.select_word_at(offset),
                _ => editor.select_all(),
            }
            editor.selected_characters()
        });
        if count > 1 {
            self.dragging = None;
        }
        if let Some((mark, caret)) = selected.filter(|_| extend || count > 1) {
            logged.retain(|event| matches!(event, Event::Press { .. }));
            logged.push(Event::Select(mark, caret));
        }
        Effect::Changed
    }

    fn type_in_entry(
        &mut self,
        stroke: Keystroke,
        clipboard: &mut dyn Clipboard,
        logged: &mut Vec<Event>,
    ) -> Effect {
        if stroke.key == Key::Tab {
            let mut order: Vec<Depth> = self.scene.entries().map(|(depth, _)| depth).collect();
            if stroke.shift {
                order.reverse();
            }
            let place = order.iter().position(|depth| Some(*depth) == self.scene.focus());
            self.scene.set_focus(order[place.map_or(0, |place| (place + 1) % order.len())]);
            self.edit_focused(Editor::select_all);
        } else if let Some(Some(pasted)) =
            self.edit_focused(|editor| editor.press(stroke, clipboard))
        {
            *logged = pasted.chars().map(Key::Char).map(Event::key).collect();
        }
        Effect::Changed
    }
}
