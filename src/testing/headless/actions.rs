//! Turns what a player does into the events that a real window would get.

use std::sync::Arc;

use super::Headless;
use super::state::Delivery;
use crate::engine::driver::Source;
use crate::engine::lock;
use crate::engine::scene::{Click, Event, Keystroke};
use crate::engine::window_state::SharedWindow;
use crate::testing::protocol::Action;
use crate::testing::turn::{CONSOLE, UNREAD_LIMIT};
use crate::values::{Key, Point};

/// Each of these says whether the program read the input.
impl Headless {
    pub(super) fn perform(&self, window: &Arc<SharedWindow>, action: Action, nowait: bool) -> bool {
        let is_held = matches!(action, Action::PressMouse(_));
        let send =
            |event, nowait| self.give(Delivery { window: window.clone(), event, is_held }, nowait);
        let point_at = |at| self.arrange(window, Event::Pointer(Some(at)));
        match action {
            Action::Event(event) => send(event, nowait),
            Action::Click(click) => {
                point_at(click.at);
                send(Event::click(click), nowait)
            }
            Action::RightClick(at) => {
                point_at(at);
                send(Event::RightClick(at), nowait)
            }
            Action::PressMouse(at) => {
                point_at(at);
                send(Event::click(Click { at, is_double: false }), nowait)
            }
            // The program sees the pointer at each of a few places on the way.
            Action::Drag(from, to) => {
                let was_read = self.perform(window, Action::PressMouse(from), false);
                let middle = from.midpoint(to);
                for Point { x, y } in [from.midpoint(middle), middle, middle.midpoint(to), to] {
                    let at = Point { x: x.floor(), y: y.floor() };
                    send(Event::Pointer(Some(at)), false);
                }
                send(Event::Release, nowait);
                was_read
            }
            // The key is down until the program has dealt with it, so `is_key_down` sees it too.
            Action::Key(stroke) => {
                let was_held = window.lock().input.held.contains(&stroke.key.lowercase());
                if !was_held {
                    self.arrange(window, Event::Hold(stroke.key));
                }
                let was_read = send(Event::Stroke(stroke), nowait);
                if !was_held {
                    self.arrange(window, Event::LetGo(stroke.key));
                }
                was_read
            }
            // It stops at the first character that the program leaves unread.
            Action::Type(text) => text.chars().all(|letter| {
                let key = match letter {
                    '\n' | '\r' => Key::Enter,
                    '\t' => Key::Tab,
                    _ => Key::Char(letter),
                };
                self.perform(window, Action::Key(Keystroke::plain(key)), nowait)
            }),
        }
    }

    fn give(&self, delivery: Delivery, nowait: bool) -> bool {
        if self.ending().is_some() {
            return true;
        }
        let Delivery { window, event, .. } = &delivery;
        let queue = Source::queue_for(event);
        if queue.is_some_and(|queue| queue != Source::Wheel) || *event == Event::Focus(true) {
            self.focus(window);
        }
        let state = window.lock();
        let is_handled =
            matches!(event, Event::Press { .. }) && state.input.handler_clicks.is_some();
        // What needs no input call in a real window needs none here.
        let needs_no_call = is_handled || state.entry_takes(event);
        drop(state);

        let mut state = lock(&self.state);
        state.expect_input(window.id, nowait);
        state.input_time = state.clock.now;
        state.deliveries.push_back(delivery);
        if queue.is_none() || needs_no_call && state.deliveries.len() == 1 {
            state.deliver(&self.open_windows);
        }
        if nowait && state.turn.stop_when.is_read() {
            return true;
        }
        state.begin_turn(UNREAD_LIMIT);
        self.await_turn(state)
    }

    /// Types a line in the console.
    pub(super) fn answer(&self, line: String, nowait: bool) -> bool {
        let mut state = lock(&self.state);
        state.expect_input(CONSOLE, nowait);
        state.answers.push_back(line);
        self.open_windows.wake();
        state.begin_turn(UNREAD_LIMIT);
        self.await_turn(state)
    }
}
