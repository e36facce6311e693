//! One thing that can be drawn: its form and its style.

use std::mem::replace;

use super::{Editor, Label, Rotation, Sweep};
use crate::engine::paint::Bitmap;
use crate::values::{Color, Coords, Error, Font, Layout, Point, Rect, choose};

#[derive(Clone)]
pub(crate) struct Figure {
    pub form: Form,
    /// The inside of a shape, the ink of a Dot, Line or Text, or the background of an Entry.
    pub fill: Color,
    pub outline: Color,
    /// Of the outline, in logical pixels.
    pub width: i32,
    /// From 0 to 1.
    pub opacity: f64,
    pub rotation: Rotation,
    /// Those of the window in which it was last drawn.
    pub coords: Coords,
}

/// Points are in the program's coordinates, and take no account of the figure's rotation.
#[derive(Clone)]
pub(crate) enum Form {
    Dot(Point),
    Line([Point; 2], Arrow),
    Rectangle([Point; 2]),
    Oval([Point; 2]),
    Circle {
        center: Point,
        radius: f64,
    },
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
    /// Part of the oval with these corners.
    Sector([Point; 2], Sweep),
    Button([Point; 2], Box<Label>),
    Text {
        anchor: Point,
        text: String,
        font: Font,
        layout: Layout,
    },
    Entry {
        anchor: Point,
        editor: Box<Editor>,
    },
    /// `changed` holds the pixels set since the last frame.
    Image {
        anchor: Point,
        bitmap: Bitmap,
        changed: Rect,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrow {
    None,
    First,
    Last,
    Both,
}

impl Arrow {
    /// In the order of the variants.
    const NAMES: [(&str, Arrow); 4] = [
        ("none", Arrow::None),
        ("first", Arrow::First),
        ("last", Arrow::Last),
        ("both", Arrow::Both),
    ];

    pub fn named(name: &str) -> Result<Arrow, Error> {
        choose("arrow", name, &Arrow::NAMES)
    }

    pub fn name(self) -> &'static str {
        Arrow::NAMES[self as usize].0
    }
}

impl Figure {
    pub fn new(form: Form) -> Figure {
        let (fill, outline) = match form {
            _ if form.has_one_color() => (Color::BLACK, Color::BLACK),
            Form::Entry { .. } => (Color::from_pixel(0x808080), Color::NONE),
            Form::Image { .. } => (Color::NONE, Color::NONE),
            Form::Button(..) => (Color::from_pixel(0xe4e4e4), Color::BLACK),
            _ => (Color::NONE, Color::BLACK),
        };
        let (rotation, coords) = Default::default();
        Figure { form, fill, outline, width: 1, opacity: 1.0, rotation, coords }
    }

    /// The colour of the outline, if there is one. Width 0 hides it on boxes and ovals only.
    pub fn ink(&self) -> Option<u32> {
        let always = matches!(self.form, Form::Line(..) | Form::Polygon(_) | Form::Polyline(_));
        self.outline.pixel().filter(|_| always || self.width > 0)
    }

    pub fn text_color(&self) -> Color {
        match &self.form {
            Form::Entry { editor, .. } => editor.text_color,
            Form::Button(_, label) => label.color,
            _ => self.fill,
        }
    }

    /// Says whether that made a difference.
    pub fn set_text_color(&mut self, color: Color) -> bool {
        match &mut self.form {
            Form::Entry { editor, .. } => replace(&mut editor.text_color, color) != color,
            Form::Button(_, label) => replace(&mut label.color, color) != color,
            _ => self.set_fill(color),
        }
    }

    /// Says whether that made a difference.
    pub fn set_fill(&mut self, color: Color) -> bool {
        if self.form.has_one_color() {
            self.outline = color;
        }
        !matches!(self.form, Form::Image { .. }) && replace(&mut self.fill, color) != color
    }

    /// Likewise. Figures of one colour take it from either setter, as in graphics.py.
    pub fn set_outline(&mut self, color: Color) -> bool {
        match self.form {
            _ if self.form.has_one_color() => self.set_fill(color),
            Form::Entry { .. } | Form::Image { .. } => false,
            _ => replace(&mut self.outline, color) != color,
        }
    }
}

impl Form {
    pub const KINDS: [&str; 11] = [
        "Point",
        "Line",
        "Rectangle",
        "Oval",
        "Circle",
        "Polygon",
        "Text",
        "Entry",
        "Image",
        "Sector",
        "Polyline",
    ];

    fn has_one_color(&self) -> bool {
        matches!(self, Form::Dot(_) | Form::Line(..) | Form::Polyline(_) | Form::Text { .. })
    }

    /// The name of its class, as in graphics.py.
    pub fn kind(&self) -> &'static str {
        match self {
            Form::Dot(_) => "Point",
            Form::Line(..) => "Line",
            Form::Rectangle(_) => "Rectangle",
            Form::Oval(_) => "Oval",
            Form::Circle { .. } => "Circle",
            Form::Polygon(_) => "Polygon",
            Form::Polyline(_) => "Polyline",
            Form::Sector(..) => "Sector",
            Form::Button(..) => "Button",
            Form::Text { .. } => "Text",
            Form::Entry { .. } => "Entry",
            Form::Image { .. } => "Image",
        }
    }

    /// The points that place this form: its corners, its ends, or its centre alone.
    pub fn points(&self) -> &[Point] {
        match self {
            Form::Line(points, _)
            | Form::Rectangle(points)
            | Form::Oval(points)
            | Form::Sector(points, _)
            | Form::Button(points, _) => points,
            Form::Polygon(points) | Form::Polyline(points) => points,
            Form::Dot(anchor)
            | Form::Circle { center: anchor, .. }
            | Form::Text { anchor, .. }
            | Form::Entry { anchor, .. }
            | Form::Image { anchor, .. } => std::slice::from_ref(anchor),
        }
    }

    pub(super) fn points_mut(&mut self) -> &mut [Point] {
        match self {
            Form::Line(points, _)
            | Form::Rectangle(points)
            | Form::Oval(points)
            | Form::Sector(points, _)
            | Form::Button(points, _) => points,
            Form::Polygon(points) | Form::Polyline(points) => points,
            Form::Dot(anchor)
            | Form::Circle { center: anchor, .. }
            | Form::Text { anchor, .. }
            | Form::Entry { anchor, .. }
            | Form::Image { anchor, .. } => std::slice::from_mut(anchor),
        }
    }

    /// The `p1` and `p2` of graphics.py; for a form without two points, the corners of the box around the points.
    pub fn corners(&self) -> [Point; 2] {
        match self {
            Form::Circle { center, radius } => {
                let (mut first, mut second) = (*center, *center);
                first.shift(-radius, -radius);
                second.shift(*radius, *radius);
                [first, second]
            }
            _ => self.points().try_into().unwrap_or_else(|_| Point::extent(self.points()).into()),
        }
    }

    pub fn center(&self) -> Point {
        let (low, high) = Point::extent(self.points());
        low.midpoint(high)
    }

    pub fn shift(&mut self, dx: f64, dy: f64) {
        for point in self.points_mut() {
            point.shift(dx, dy);
        }
    }

    pub fn center_on(&mut self, target: Point) {
        let center = self.center();
        // Offsets from the centre keep an anchor exact, however far it travels.
        for point in self.points_mut() {
            let (dx, dy) = (point.x - center.x, point.y - center.y);
            *point = target;
            point.shift(dx, dy);
        }
    }

    /// The words of a Text, an Entry or a Button, and their font.
    pub fn lettering(&self) -> Option<(&str, Font)> {
        match self {
            Form::Text { text, font, .. } => Some((text, *font)),
            Form::Entry { editor, .. } => Some((editor.text(), editor.font)),
            Form::Button(_, label) => Some((&label.text, label.font)),
            _ => None,
        }
    }

    /// Says whether that made a difference.
    pub fn set_text(&mut self, new_text: &str) -> bool {
        let differs = self.lettering().is_some_and(|(text, _)| text != new_text);
        match self {
            Form::Text { text, .. } if differs => new_text.clone_into(text),
            Form::Button(_, label) if differs => new_text.clone_into(&mut label.text),
            // Programs that write the same text back in a loop must not fight the player's caret.
            Form::Entry { editor, .. } if differs => editor.set_text(new_text.to_string()),
            _ => {}
        }
        differs
    }

    pub fn edit_font(&mut self, change: impl FnOnce(&mut Font)) {
        match self {
            Form::Text { font, .. } => change(font),
            Form::Entry { editor, .. } => change(&mut editor.font),
            Form::Button(_, label) => change(&mut label.font),
            _ => {}
        }
    }

    pub fn editor(&mut self) -> Option<&mut Editor> {
        match self {
            Form::Entry { editor, .. } => Some(editor),
            _ => None,
        }
    }
}
