//! The panel's view for choosing a level, the daily maze, or a maze by its number.

use graphwin::more::*;

use super::dealer::Dealer;
use super::lettering::plain_label;
use super::level::Level;
use crate::shared::layout::small_button;

/// Each of `Level::ALL`, in words.
const DESCRIPTIONS: [&str; 5] = [
    "Mazes as they come.",
    "Go right and down, cross no sensor\nunless you must, and you make par.",
    "Look ahead: always taking\nthe free step misses par.",
    "Par needs a step back, left or up.",
    "Today's maze, the same for everyone.",
];

pub struct Chooser {
    /// One for each of `Level::ALL`.
    buttons: Vec<Button>,
    selected: usize,
    description: Text,
    number_box: Entry,
}

impl Chooser {
    pub fn draw(shapes: &Group, current: Level) -> Chooser {
        let mut buttons = Vec::new();
        for (place, level) in Level::ALL.into_iter().enumerate() {
            buttons.push(small_button(34 + 58 * place as i32, 62, 56, level.name()));
            shapes.add(&buttons[place]);
        }
        let description = plain_label(150, 96, "", 11);
        let number_box = Entry::new(Point::new(107, 149), 10);
        number_box.set_size(11);
        number_box.set_fill("white");
        shapes.add(&description);
        shapes.add(&plain_label(150, 126, "↑ and ↓ choose, and Enter plays.", 9));
        shapes.add(&plain_label(31, 149, "Number:", 10));
        shapes.add(&number_box);
        let mut chooser = Chooser { buttons, selected: 0, description, number_box };
        chooser.select(current as usize);
        chooser
    }

    /// A number would come before the level, so any that has been typed is cleared.
    fn select(&mut self, selected: usize) {
        self.selected = selected;
        for (place, button) in self.buttons.iter().enumerate() {
            button.set_style(if place == selected { "bold" } else { "normal" });
            button.set_width(if place == selected { 3 } else { 1 });
        }
        self.description.set_text(DESCRIPTIONS[selected]);
        self.description.set_text_color("black");
        self.number_box.set_text("");
        self.number_box.focus();
    }

    pub fn click(&mut self, click: Point) {
        if let Some(place) = self.buttons.iter().position(|button| button.clicked(click)) {
            self.select(place);
        }
    }

    /// Gives the control that the key presses, or "" for none. Left and Right belong to the Entry.
    pub fn press_key(&mut self, key: Key) -> &'static str {
        let count = self.buttons.len();
        match key {
            Key::Enter => return "Play",
            Key::Escape => return "Back",
            Key::Down => self.select((self.selected + 1) % count),
            Key::Up => self.select((self.selected + count - 1) % count),
            _ => {}
        }
        ""
    }

    /// Tells the dealer what has been chosen. Returns false, and says why, if the number is no good.
    pub fn confirm(&self, dealer: &mut Dealer) -> bool {
        let typed = self.number_box.get_text();
        let number = typed.trim().parse().ok();
        if number.is_none() && !typed.trim().is_empty() {
            self.description.set_text("No maze has that number.\nType a whole one, such as 177.");
            self.description.set_text_color("red4");
            return false;
        }
        (dealer.level, dealer.typed_number) = (Level::ALL[self.selected], number);
        true
    }
}
