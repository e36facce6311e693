//! A window that is only to be read, such as a game's help.

use graphwin::*;

use super::layout;

// In pixels.
const WIDTH: i32 = 440;
const MARGIN: i32 = 18;
const SECOND_COLUMN: i32 = 170;

pub enum Part {
    Heading(String),
    Paragraph(String),
    /// A row of a table with two columns.
    Row(String, String),
}

/// Opens the page under `owner`, in a window that is just tall enough.
pub fn open(title: &str, parts: &[Part], owner: &GraphWin) -> GraphWin {
    let (mut texts, mut y) = (Vec::new(), 0);
    let mut add_line = |space_above: i32, line: Vec<Text>| {
        let height = line.iter().map(Text::get_height).max().unwrap_or(0);
        y += space_above;
        line.iter().for_each(|text| text.move_by(0, y + text.get_height() / 2));
        y += height;
        texts.extend(line);
    };
    for part in parts {
        match part {
            Part::Heading(words) => add_line(14, vec![text(MARGIN, words, 13, "bold")]),
            Part::Paragraph(words) => add_line(5, vec![text(MARGIN, words, 11, "normal")]),
            Part::Row(left, right) => {
                let right = text(SECOND_COLUMN, right, 11, "normal");
                add_line(3, vec![text(MARGIN, left, 11, "bold"), right]);
            }
        }
    }
    add_line(14, vec![text(MARGIN, "Click, or press a key, to close this.", 10, "italic")]);

    let (left, top) = layout::below(owner);
    let win = GraphWin::new(title, WIDTH, y + 14);
    win.set_position(left, top);
    win.set_autoflush(false);
    // A held F1 must not open and close it by turns.
    win.set_key_repeat(false);
    win.set_background("white");
    for text in texts {
        text.draw(&win);
    }
    win
}

fn text(left: i32, words: &str, size: i32, style: &str) -> Text {
    let text = Text::new(Point::new(left, 0), words);
    text.set_align("left");
    text.set_wrap(WIDTH - MARGIN - left);
    text.set_size(size);
    text.set_style(style);
    text
}
