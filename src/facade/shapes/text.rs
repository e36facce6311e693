//! Words in a window.

use super::methods::*;

/// Words, centred on a point line by line. Tabs stop every eight digit widths.
///
/// Latin, Greek, Cyrillic, Hebrew and game symbols such as ♥ ♞ ⚄ ★ ✓ are built in. Other scripts and
/// emoji come from the system's fonts, and a character that no font has is an empty box.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::default();
/// let score = Text::new(Point::new(100, 20), "Score: 0").draw(&win);
/// score.set_style("bold");
/// score.set_text(format!("Score: {}", 12));
/// ```
pub struct Text(pub(super) Handle);

impl Text {
    /// Makes a text from a string, a number or anything else that can be printed.
    ///
    /// In Python: `Text`.
    #[track_caller]
    pub fn new(anchor: Point, text: impl Display) -> Text {
        let (anchor, text) = (anchor.checked(), text.to_string());
        Text(Handle::new(Form::Text {
            anchor,
            text,
            font: Font::default(),
            layout: Layout::default(),
        }))
    }

    /// Puts the anchor on the `"left"` or the `"right"` of the words, or in their `"center"` as at
    /// first, and aligns the lines to it. They stay centred from top to bottom.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::default();
    /// let story = Text::new(Point::new(10, 100), "You are in a maze of little passages.").draw(&win);
    /// story.set_align("left");
    /// story.set_wrap(180);
    /// ```
    ///
    /// # Panics
    /// If it is none of those.
    #[doc(alias = "justify")]
    #[track_caller]
    pub fn set_align(&self, side: impl AsRef<str>) {
        let align = Align::named(side.as_ref()).or_panic();
        self.edit_layout(|layout| layout.align = align);
    }

    /// The side that the anchor is on.
    pub fn get_align(&self) -> &'static str {
        self.layout().align.name()
    }

    /// Breaks lines between words so that none is wider than `width` pixels. A word that is too
    /// wide is broken too. With 0, as at first, lines break only at `\n`.
    ///
    /// # Panics
    /// If `width` is negative.
    #[track_caller]
    pub fn set_wrap(&self, width: impl Number) {
        let width = in_range("the width to wrap at", width, 0.0..=f64::MAX);
        self.edit_layout(|layout| layout.wrap = (width > 0.0).then_some((width as i32).max(1)));
    }

    /// The width in pixels at which lines are broken, or 0.
    pub fn get_wrap(&self) -> i32 {
        self.layout().wrap.unwrap_or(0)
    }

    lettering_methods!();
    anchor_methods!();
    shape_methods!();
    rotation_methods!();
    color_methods!(one color);

    fn layout(&self) -> Layout {
        self.0.read(|figure| match figure.form {
            Form::Text { layout, .. } => layout,
            _ => Layout::default(),
        })
    }

    #[track_caller]
    fn edit_layout(&self, change: impl Fn(&mut Layout)) {
        self.0.edit(|figure| {
            if let Form::Text { layout, .. } = &mut figure.form {
                change(layout);
            }
        });
    }
}
