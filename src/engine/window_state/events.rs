//! What the player's actions do to a window.

use super::{ClosedBy, WindowState};
use crate::engine::lock;
use crate::engine::render::entry;
use crate::engine::scene::{
    Click, Clipboard, Composition, Depth, Editor, Event, Keystroke, Source,
};
use crate::values::{Key, Point, Rect};

/// Where an event went.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect {
    /// Nowhere that the program looks.
    Nothing,
    Queued,
    /// It changed an Entry, or something that the program asks about.
    Changed,
}

impl WindowState {
    /// Whether an Entry would take this event, and so keep it out of the queues.
    pub fn entry_takes(&self, event: &Event) -> bool {
        match event {
            Event::Press { at, .. } => self.entry_at(*at).is_some(),
            Event::Stroke(stroke) => self.scene.focus().is_some() && Editor::takes(*stroke),
            _ => false,
        }
    }

    pub fn handle(&mut self, event: Event, clipboard: &mut dyn Clipboard) -> Effect {
        if !self.is_open() {
            return Effect::Nothing;
        }
        // The program must ask about these, and the driver is told when it does.
        let is_state = !matches!(
            event,
            Event::Press { .. } | Event::Stroke(_) | Event::Select(..) | Event::Close
        );
        let mut logged = if is_state { Vec::new() } else { vec![event.clone()] };
        let effect = self.as_player(|state| state.apply(event, clipboard, &mut logged));
        if let (Effect::Changed, Some(log)) = (effect, &mut self.log) {
            log.append(&mut logged);
        }
        effect
    }

    pub fn show_caret(&mut self, shown: bool) {
        self.as_player(|state| state.scene.show_caret(shown));
    }

    /// The program is not told of this, and so neither is the log.
    pub fn compose(&mut self, composition: Composition) {
        self.as_player(|state| state.scene.compose(composition));
    }

    /// Where the next character would be typed, in logical pixels.
    pub fn typing_place(&self) -> Option<Rect> {
        let form = &mut lock(self.scene.items.get(&self.scene.focus()?)?).figure.form;
        let center = self.scene.coords.to_pixel(form.center());
        Some(entry::typing_place(form.editor()?, center))
    }

    /// Typing shows even with autoflush off, unless that would show a half-drawn frame.
    fn as_player<T>(&mut self, change: impl FnOnce(&mut WindowState) -> T) -> T {
        let was_up_to_date = !self.scene.has_changes();
        let result = change(self);
        self.scene.relight();
        if was_up_to_date && self.awaits_update() {
            self.render();
        }
        result
    }

    /// `logged` is changed to events that do the same without a clipboard or a dragging mouse.
    fn apply(
        &mut self,
        event: Event,
        clipboard: &mut dyn Clipboard,
        logged: &mut Vec<Event>,
    ) -> Effect {
        let is_for_entry = self.entry_takes(&event);
        self.input.has_typed_since_click |= matches!(event, Event::Stroke(_));
        match event {
            Event::Press { at, count, extend } if is_for_entry => {
                self.dragging = self.entry_at(at);
                self.point_in_entry(at, count, extend, logged)
            }
            Event::Press { at, count, .. } => {
                let has_typed = std::mem::take(&mut self.input.has_typed_since_click);
                let click = Event::click(Click { at, is_double: count > 1 && !has_typed });
                (self.input.is_mouse_down, self.scene.mouse.pressed_at) = (true, Some(at));
                self.input.handler_clicks.iter_mut().for_each(|clicks| clicks.push(click.clone()));
                self.enqueue(Source::Clicks, click)
            }
            Event::Release => {
                (self.dragging, self.scene.mouse.pressed_at) = (None, None);
                let was_down = std::mem::take(&mut self.input.is_mouse_down);
                if was_down { self.changed(Source::MouseButton) } else { Effect::Nothing }
            }
            Event::MouseDown => {
                (self.input.is_mouse_down, self.scene.mouse.pressed_at) =
                    (true, self.input.pointer);
                self.changed(Source::MouseButton)
            }
            Event::RightClick(_) => self.enqueue(Source::RightClicks, event),
            Event::Wheel(notches) => {
                self.input.wheel = self.input.wheel.saturating_add(notches);
                Effect::Queued
            }
            Event::Pointer(at) => {
                (self.input.pointer, self.scene.mouse.pointer) = (at, at);
                match at.filter(|_| self.dragging.is_some()) {
                    Some(at) => self.point_in_entry(at, 1, true, logged),
                    None => self.changed(Source::Pointer),
                }
            }
            Event::Stroke(stroke) if is_for_entry => self.type_in_entry(stroke, clipboard, logged),
            Event::Stroke(Keystroke { key, repeat, .. }) => {
                // Repeats that piled up would keep a slow loop going long after the key was let go.
                let newest = self.input.queue(Source::Keys).and_then(|it| it.newest()?.stroke());
                let is_waiting = newest.is_some_and(|newest| newest.key == key);
                if key.is_modifier() || repeat && (is_waiting || self.input.ignores_repeats) {
                    return Effect::Nothing;
                }
                self.watch.has_had_key = true;
                self.enqueue(Source::Keys, event)
            }
            Event::Hold(key) | Event::LetGo(key) => {
                self.input.held.retain(|held| *held != key.lowercase());
                if event == Event::Hold(key) {
                    self.input.held.push(key.lowercase());
                }
                self.changed(Source::Held(key))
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
                self.changed(Source::Focus)
            }
            Event::Close => {
                self.close(ClosedBy::Player);
                Effect::Changed
            }
        }
    }

    fn enqueue(&mut self, source: Source, event: Event) -> Effect {
        let Some(queue) = self.input.queue(source) else { return Effect::Nothing };
        queue.push(event);
        Effect::Queued
    }

    fn changed(&self, source: Source) -> Effect {
        if self.input.is_watched(source) { Effect::Changed } else { Effect::Nothing }
    }

    fn entry_at(&self, at: Point) -> Option<Depth> {
        let mut from_the_top = self.scene.entries().rev();
        let found = from_the_top.find(|(_, item)| {
            let form = &mut lock(item).figure.form;
            let center = self.scene.coords.to_pixel(form.center());
            form.editor()
                .is_some_and(|it| entry::place(it, center).contains(at.x as i32, at.y as i32))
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
