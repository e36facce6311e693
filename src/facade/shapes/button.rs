//! A box with a label, to be clicked.

use super::methods::*;
use crate::engine::scene::Label;

/// A box with a label. It lights under the pointer and darkens while it is pressed, by itself.
///
/// Its clicks reach the window like any others, and [`clicked`](Self::clicked) picks them out.
///
/// ```no_run
/// use graphwin::more::*;
///
/// let win = GraphWin::default();
/// let quit = Button::new(win.get_center(), 80, 30, "Quit").draw(&win);
/// while !quit.clicked(win.get_mouse()) {}
/// ```
pub struct Button(pub(super) Handle);

impl Button {
    /// Makes an active button. Its width and height are in the window's coordinates.
    ///
    /// In Python: the textbook's `Button`.
    #[track_caller]
    pub fn new(
        center: Point,
        width: impl Number,
        height: impl Number,
        label: impl Display,
    ) -> Button {
        let (dx, dy) = (finite("the width", width) / 2.0, finite("the height", height) / 2.0);
        let mut corners = [center.checked(); 2];
        corners[0].shift(-dx, -dy);
        corners[1].shift(dx, dy);
        let label = Label {
            text: label.to_string(),
            font: Font::default(),
            color: Color::BLACK,
            is_active: true,
        };
        Button(Handle::new(Form::Button(corners, Box::new(label))))
    }

    /// Whether a click at this point is for this button. It never is while the button is undrawn
    /// or inactive.
    ///
    /// In Python: `clicked`.
    pub fn clicked(&self, click: Point) -> bool {
        self.is_active() && self.is_drawn() && self.contains(click)
    }

    /// Lets it take clicks again.
    ///
    /// In Python: `activate`.
    #[track_caller]
    pub fn activate(&self) {
        self.set_active(true);
    }

    /// Dims its label, and stops it from lighting and from taking clicks.
    ///
    /// In Python: `deactivate`.
    #[track_caller]
    pub fn deactivate(&self) {
        self.set_active(false);
    }

    /// False from `deactivate` until `activate`.
    pub fn is_active(&self) -> bool {
        self.0.read(Figure::is_active_button)
    }

    /// The words on it. It is the same as `get_text`.
    #[doc(alias = "getLabel")]
    pub fn get_label(&self) -> String {
        self.get_text()
    }

    lettering_methods!();
    corner_methods!();
    shape_methods!();
    color_methods!(
        "Sets the colour behind the label, which at first is a light grey.",
        "Sets the colour of the outline. At first it is black; `\"\"` is no outline."
    );
    width_methods!();

    #[track_caller]
    fn set_active(&self, is_active: bool) {
        self.0.edit(|figure| {
            if let Form::Button(_, label) = &mut figure.form {
                label.is_active = is_active;
            }
        });
    }
}
