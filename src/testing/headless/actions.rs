//! Turns what a player does into the events that a real window would get.

use std::sync::Arc;

use super::Player;
use crate::engine::scene::{Click, Event, Keystroke};
use crate::engine::window_state::SharedWindow;
use crate::testing::protocol::Action;
use crate::values::{Key, Point};

/// Says whether the program read it.
pub(super) fn perform(
    player: &Player,
    window: &Arc<SharedWindow>,
    action: Action,
    nowait: bool,
) -> bool {
    let point_at = |at| player.arrange(window, Event::Pointer(Some(at)));
    match action {
        Action::Event(event) => player.send(window, event, nowait),
        Action::Click(click) => {
            point_at(click.at);
            player.send(window, Event::click(click), nowait)
        }
        Action::RightClick(at) => {
            point_at(at);
            player.send(window, Event::RightClick(at), nowait)
        }
        Action::PressMouse(at) => {
            point_at(at);
            player.send_held(window, Event::click(Click { at, is_double: false }), nowait)
        }
        // The program sees the pointer at each of a few places on the way.
        Action::Drag(from, to) => {
            let was_read = perform(player, window, Action::PressMouse(from), false);
            let middle = from.midpoint(to);
            for Point { x, y } in [from.midpoint(middle), middle, middle.midpoint(to), to] {
                let at = Point { x: x.floor(), y: y.floor() };
                player.send(window, Event::Pointer(Some(at)), false);
            }
            player.send(window, Event::Release, nowait);
            was_read
        }
        // The key is down until the program has dealt with it, so `is_key_down` sees it too.
        Action::Key(stroke) => {
            let was_held = window.lock().input.held.contains(&stroke.key.lowercase());
            if !was_held {
                player.arrange(window, Event::Hold(stroke.key));
            }
            let was_read = player.send(window, Event::Stroke(stroke), nowait);
            if !was_held {
                player.arrange(window, Event::LetGo(stroke.key));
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
            perform(player, window, Action::Key(Keystroke::plain(key)), nowait)
        }),
    }
}
