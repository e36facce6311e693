//! Plain labels, small buttons, and words that must fit their room.

use graphwin::more::{Button, Point, Text};

use crate::assignment::label;

const SMALLEST_SIZE: i32 = 7;

/// Makes an undrawn Text that is black, and not bold.
pub fn plain_label(x: i32, y: i32, words: &str, size: i32) -> Text {
    let text = label(x, y, words, size, "black");
    text.set_style("normal");
    text
}

pub fn small_button(x: i32, y: i32, width: i32, words: &str) -> Button {
    let button = Button::new(Point::new(x, y), width, 22, words);
    button.set_size(10);
    button.set_fill("gray93");
    button
}

/// Like `set_text_to_fit`, but it first tries smaller print than `size`.
pub fn shrink_text_to_fit(text: &Text, words: &str, size: i32, room: i32) {
    text.set_text(words);
    for size in (SMALLEST_SIZE..=size).rev() {
        text.set_size(size);
        if text.get_width() <= room {
            return;
        }
    }
    set_text_to_fit(text, words, room);
}

/// Sets the words of a Text, and cuts them short if they are wider than `room` pixels.
pub fn set_text_to_fit(text: &Text, words: &str, room: i32) {
    // No letter is narrower than a pixel, so there is no use in trying more than this.
    let mut words: String = words.chars().take(room as usize).collect();
    text.set_text(&words);
    while text.get_width() > room && words.pop().is_some() {
        text.set_text(format!("{words}…"));
    }
}
