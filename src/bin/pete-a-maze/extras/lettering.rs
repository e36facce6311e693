//! Small print, and words that must fit their room.

use graphwin::Text;

use crate::assignment::label;

/// Makes an undrawn Text that is black, and not bold.
pub fn plain_label(x: i32, y: i32, words: &str, size: i32) -> Text {
    let text = label(x, y, words, size, "black");
    text.set_style("normal");
    text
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
