//! Words in a window.

use std::fmt::Display;

use super::Handle;
use crate::scene::Form;
use crate::values::{Font, Point};

/// Words, centred on a point line by line. Tabs stop every eight digit widths.
///
/// The fonts cover Latin, Greek and Cyrillic; a character that they lack shows as an empty box.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::default();
/// let score = Text::new(Point::new(100, 20), "Score: 0").draw(&win);
/// score.set_style("bold");
/// score.set_text(format!("Score: {}", 12));
/// ```
#[derive(Clone, Debug)]
pub struct Text(pub(super) Handle);

impl Text {
    /// Makes a text from a string, a number or anything else that can be printed.
    #[track_caller]
    pub fn new(anchor: Point, text: impl Display) -> Text {
        let (anchor, text) = (anchor.checked(), text.to_string());
        Text(Handle::new(Form::Text { anchor, text, font: Font::default() }))
    }

    lettering_methods!();
    anchor_methods!();
    shape_methods!();
    color_methods!(one color);
}
