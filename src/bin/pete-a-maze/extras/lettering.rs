//! Plain labels, and words that must fit their room.

use graphwin::Text;

use crate::assignment::label;

const SMALLEST_SIZE: i32 = 8;

/// Makes an undrawn Text that is black, and not bold.
pub fn plain_label(x: i32, y: i32, words: &str, size: i32) -> Text {
    let text = label(x, y, words, size, "black");
    text.set_style("normal");
    text
}

/// A plain label at most `room` pixels wide: in smaller print if need be, and then cut short.
pub fn fitted_label(x: i32, y: i32, words: &str, size: i32, room: i32) -> Text {
    // No letter is narrower than a pixel, so there is no use in trying more than this.
    let mut words: String = words.chars().take(room as usize).collect();
    let text = plain_label(x, y, &words, size);
    while text.get_width() > room && text.get_size() > SMALLEST_SIZE {
        text.set_size(text.get_size() - 1);
    }
    while text.get_width() > room && words.pop().is_some() {
        text.set_text(format!("{words}…"));
    }
    text
}
