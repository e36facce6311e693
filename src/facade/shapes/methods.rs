//! Methods that several shapes have. They are macros, not traits, so that a student has nothing
//! to import and finds them all on the shape's own page of the docs.

// The macros need these where they are used, so each shape's file imports them all.
pub(super) use std::fmt::Display;

pub(super) use super::handle::Handle;
pub(super) use super::refused::HasPixelSize;
pub(super) use super::{AnyShape, target_of};
pub(super) use crate::engine::render;
pub(super) use crate::engine::runtime::Change;
pub(super) use crate::engine::scene::{Figure, Form};
pub(super) use crate::facade::window::GraphWin;
pub(super) use crate::values::*;

/// For every shape, and a Group.
macro_rules! edge_methods {
    () => {
        /// The x of the leftmost point, after any turning. The outline's width is not counted.
        pub fn get_left(&self) -> f64 {
            target_of(self).edges().0.x
        }

        /// The x of the rightmost point.
        pub fn get_right(&self) -> f64 {
            target_of(self).edges().1.x
        }

        /// The y of the point that is highest on the screen. That is the smallest y, unless the shape
        /// is drawn in a window where `set_coords` makes y grow upward.
        pub fn get_top(&self) -> f64 {
            target_of(self).edges().0.y
        }

        /// The y of the point that is lowest on the screen.
        pub fn get_bottom(&self) -> f64 {
            target_of(self).edges().1.y
        }
    };
}

/// For every shape.
macro_rules! shape_methods {
    () => {
        edge_methods!();

        /// Draws this in a window, on top of the shapes that are there, and gives back the same
        /// shape. It stays drawn until it is undrawn, even if no variable holds it.
        ///
        /// In Python: `draw`.
        ///
        /// # Panics
        /// If it is drawn already, or if the program has closed the window.
        #[track_caller]
        pub fn draw(&self, win: &GraphWin) -> Self {
            self.0.draw(win);
            self.handle()
        }

        /// Takes this out of its window, if it is in one. It can be drawn again.
        ///
        /// In Python: `undraw`.
        #[track_caller]
        pub fn undraw(&self) {
            self.0.undraw();
        }

        /// Whether this is drawn in a window that is open.
        pub fn is_drawn(&self) -> bool {
            self.0.is_drawn()
        }

        /// A second name for this same shape, to keep in a struct or a list. For a separate copy that
        /// is not drawn, use `clone`.
        #[must_use]
        pub fn handle(&self) -> Self {
            Self(self.0.share())
        }

        /// Adds `dx` to its x and `dy` to its y. Unless you have called `set_coords`, that is right
        /// and down, in pixels.
        ///
        /// In Python: `move`.
        #[doc(alias = "move")]
        #[track_caller]
        pub fn move_by(&self, dx: impl Number, dy: impl Number) {
            let (dx, dy) = (finite("dx", dx), finite("dy", dy));
            self.0.animate(|figure| figure.form.shift(dx, dy));
        }

        /// Moves this so that its centre is at a point.
        #[track_caller]
        pub fn move_to(&self, center: Point) {
            let center = center.checked();
            self.0.animate(|figure| figure.center_on(center));
        }

        /// The middle of this shape, about which `rotate` turns it. For a Text it is the anchor.
        #[doc(alias = "getCenter")]
        pub fn get_center(&self) -> Point {
            self.0.read(Figure::center)
        }

        /// Whether a point, such as a click, lies inside this or on its edge. It need not be
        /// filled, or drawn. A line or a dot counts as 4 pixels wide at least.
        pub fn contains(&self, point: Point) -> bool {
            self.0.contains(point)
        }

        /// Whether this touches, or collides with, another shape. Neither need be filled, or drawn.
        /// A Text counts as its box, and an Image as those of its pixels that are at least half opaque.
        #[doc(alias = "collides")]
        pub fn overlaps(&self, other: &impl AnyShape) -> bool {
            target_of(other).overlaps(&self.0)
        }

        /// Puts this on top of the other shapes. Entries always lie above the rest.
        pub fn raise(&self) {
            self.0.restack(true);
        }

        /// Puts this beneath the other shapes. Entries always lie above the rest.
        pub fn lower(&self) {
            self.0.restack(false);
        }

        /// Lets what lies behind show through: 0 is invisible, and 1, as at first, is solid.
        /// A number beyond those counts as the nearer one, so a fade may overshoot.
        #[track_caller]
        pub fn set_opacity(&self, opacity: impl Number) {
            let opacity = finite("the opacity", opacity).clamp(0.0, 1.0);
            self.0.animate(|figure| figure.opacity = opacity);
        }

        /// How solid this is, from 0 to 1.
        pub fn get_opacity(&self) -> f64 {
            self.0.read(|figure| figure.opacity)
        }
    };
}

/// For every shape but an Entry and a Button.
macro_rules! rotation_methods {
    () => {
        /// Turns this about its centre, anticlockwise on the screen.
        #[track_caller]
        pub fn rotate(&self, degrees: impl Number) {
            let degrees = finite("the angle", degrees);
            self.0.animate(|figure| figure.rotate(None, degrees));
        }

        /// Turns this about a point, as a clock's hand turns, but anticlockwise on the screen.
        #[track_caller]
        pub fn rotate_about(&self, pivot: Point, degrees: impl Number) {
            let (pivot, degrees) = (pivot.checked(), finite("the angle", degrees));
            self.0.animate(|figure| figure.rotate(Some(pivot), degrees));
        }

        /// How far this has been turned in all: from 0 up to, but not including, 360 degrees.
        pub fn get_angle(&self) -> f64 {
            self.0.read(|figure| figure.rotation.angle.degrees())
        }
    };
}

macro_rules! fill_methods {
    ($meaning:literal) => {
        #[doc = $meaning]
        ///
        /// # Panics
        /// If there is no such [`Color`](crate::Color).
        #[doc(alias = "setFill")]
        #[track_caller]
        pub fn set_fill(&self, color: impl IntoColor) {
            let color = color.into_color();
            self.0.set(Change::Look, |figure| figure.set_fill(color));
        }

        /// The colour that `set_fill` sets. It can be compared with a name: `get_fill() == "red"`.
        ///
        /// In Python: `config["fill"]`.
        pub fn get_fill(&self) -> Color {
            self.0.read(|figure| figure.fill)
        }
    };
}

macro_rules! color_methods {
    () => {
        color_methods!(
            "Sets the colour of the inside. At first there is none, which is written `\"\"`.",
            "Sets the colour of the outline. At first it is black; `\"\"` is no outline."
        );
    };
    (one color) => {
        color_methods!(
            "Sets the colour, which at first is black.",
            "The same as `set_fill`, since this has only one colour."
        );
    };
    ($fill:literal, $outline:literal) => {
        fill_methods!($fill);

        #[doc = $outline]
        ///
        /// # Panics
        /// If there is no such [`Color`](crate::Color).
        #[doc(alias = "setOutline")]
        #[track_caller]
        pub fn set_outline(&self, color: impl IntoColor) {
            let color = color.into_color();
            self.0.set(Change::Look, |figure| figure.set_outline(color));
        }

        /// The colour that `set_outline` sets.
        ///
        /// In Python: `config["outline"]`.
        pub fn get_outline(&self) -> Color {
            self.0.read(|figure| figure.outline)
        }
    };
}

macro_rules! width_methods {
    () => {
        /// Sets the width of the line, to the nearest pixel and 16,384 at most. At first it is 1.
        ///
        /// # Panics
        /// If `width` is negative.
        #[doc(alias = "setWidth")]
        #[track_caller]
        pub fn set_width(&self, width: impl Number) {
            let width = in_range("the width", width, 0.0..=f64::MAX);
            // Only 0 itself hides an outline. At the most, a line covers the largest window.
            let least = i32::from(width > 0.0);
            let width = (width.round() as i32).clamp(least, 2 * MAX_SIDE);
            self.0.edit(|figure| figure.width = width);
        }

        /// The width that `set_width` sets, in pixels. For how wide the shape is, subtract
        /// `get_left()` from `get_right()`.
        ///
        /// In Python: `config["width"]`.
        pub fn get_outline_width(&self) -> i32 {
            self.0.read(|figure| figure.width)
        }

        refused!(HasPixelSize, get_width() -> i32);
        refused!(HasPixelSize, get_height() -> i32);
    };
}

/// For shapes that two points define.
macro_rules! corner_methods {
    () => {
        corner_methods!(getters);

        /// Moves the first corner or end, and leaves the second where it is.
        #[track_caller]
        pub fn set_p1(&self, p1: Point) {
            let p1 = p1.checked();
            self.0.animate(|figure| figure.set_points(&[p1, figure.corners()[1]]));
        }

        /// Moves the second corner or end, and leaves the first where it is.
        #[track_caller]
        pub fn set_p2(&self, p2: Point) {
            let p2 = p2.checked();
            self.0.animate(|figure| figure.set_points(&[figure.corners()[0], p2]));
        }
    };
    (getters) => {
        /// The first corner or end, where it is now. For a Circle it is a corner of the box around it.
        #[doc(alias = "getP1")]
        pub fn get_p1(&self) -> Point {
            self.0.read(|figure| figure.corners()[0])
        }

        /// The second corner or end, where it is now.
        #[doc(alias = "getP2")]
        pub fn get_p2(&self) -> Point {
            self.0.read(|figure| figure.corners()[1])
        }
    };
}

/// For shapes that a list of points defines.
macro_rules! point_list_methods {
    () => {
        /// The points, wherever they have moved or turned.
        #[doc(alias = "getPoints")]
        pub fn get_points(&self) -> Vec<Point> {
            self.0.read(Figure::points)
        }

        /// Replaces the points, with an array, a slice or a `Vec` of any length.
        #[track_caller]
        pub fn set_points(&self, points: impl Points) {
            let points = Point::all_checked(points);
            self.0.animate(|figure| figure.set_points(&points));
        }
    };
}

/// For shapes that are a box of pixels around one point.
macro_rules! anchor_methods {
    () => {
        /// The point that places this: its centre, or the side of a Text that is aligned to one.
        #[doc(alias = "getAnchor")]
        pub fn get_anchor(&self) -> Point {
            self.get_center()
        }

        /// How wide this is, in pixels. It need not be drawn.
        #[doc(alias = "getWidth")]
        pub fn get_width(&self) -> i32 {
            self.0.measure(render::pixel_size).0
        }

        /// How tall this is, in pixels. It need not be drawn.
        #[doc(alias = "getHeight")]
        pub fn get_height(&self) -> i32 {
            self.0.measure(render::pixel_size).1
        }
    };
}

/// For Text, Entry and Button.
macro_rules! lettering_methods {
    () => {
        /// Replaces the words, with a string, a number or anything else that can be printed.
        #[doc(alias = "setText")]
        #[track_caller]
        pub fn set_text(&self, text: impl Display) {
            let text = text.to_string();
            self.0.set(Change::Style, |figure| figure.form.set_text(&text));
        }

        /// The words as they are now.
        #[doc(alias = "getText")]
        #[track_caller]
        pub fn get_text(&self) -> String {
            self.0.words()
        }

        /// Sets the typeface: `"helvetica"` (as at first), `"arial"`, `"courier"`, `"times roman"`,
        /// or a name that [`load_font`](crate::more::load_font) gave.
        ///
        /// # Panics
        /// If it is none of those.
        #[doc(alias = "setFace")]
        #[track_caller]
        pub fn set_face(&self, face: impl AsRef<str>) {
            let face = Face::named(face.as_ref()).or_panic();
            self.0.edit(|figure| figure.form.edit_font(|font| font.face = face));
        }

        /// The name of the typeface.
        pub fn get_face(&self) -> &'static str {
            self.font().face.name()
        }

        /// Sets the size, to the nearest point. At first it is 12, which is 16 pixels.
        ///
        /// # Panics
        /// If it is not from 1 to 400.
        #[doc(alias = "setSize")]
        #[track_caller]
        pub fn set_size(&self, points: impl Number) {
            let size = in_range("the font size", points, 1.0..=400.0).round() as i32;
            self.0.edit(|figure| figure.form.edit_font(|font| font.size = size));
        }

        /// The size in points.
        pub fn get_size(&self) -> i32 {
            self.font().size
        }

        /// Sets the style: `"normal"` (as at first), `"bold"`, `"italic"` or `"bold italic"`.
        ///
        /// # Panics
        /// If it is none of those.
        #[doc(alias = "setStyle")]
        #[track_caller]
        pub fn set_style(&self, style: impl AsRef<str>) {
            let style = FontStyle::named(style.as_ref()).or_panic();
            self.0.edit(|figure| figure.form.edit_font(|font| font.style = style));
        }

        /// The name of the style.
        pub fn get_style(&self) -> &'static str {
            self.font().style.name()
        }

        /// Sets the colour of the letters, which at first is black.
        ///
        /// # Panics
        /// If there is no such [`Color`](crate::Color).
        #[doc(alias = "setTextColor")]
        #[track_caller]
        pub fn set_text_color(&self, color: impl IntoColor) {
            let color = color.into_color();
            self.0.set(Change::Look, |figure| figure.set_text_color(color));
        }

        /// The colour of the letters.
        pub fn get_text_color(&self) -> Color {
            self.0.read(Figure::text_color)
        }

        fn font(&self) -> Font {
            self.0.read(|figure| figure.form.lettering().unwrap_or_default().1)
        }
    };
}
