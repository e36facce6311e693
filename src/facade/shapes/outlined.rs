//! The geometric shapes.

use super::methods::*;
use crate::engine::scene::Arrow;

/// A [`Point`] that can be drawn: a dot of 2 by 2 pixels.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::default();
/// let dot = Point::new(50, 60).draw(&win);
/// dot.set_fill("red");
/// ```
pub struct Dot(pub(super) Handle);

impl Dot {
    /// Makes a dot without drawing it.
    #[track_caller]
    pub fn new(place: Point) -> Dot {
        Dot(Handle::new(Form::Dot(place.checked())))
    }

    /// Its distance across.
    #[doc(alias = "getX")]
    pub fn get_x(&self) -> f64 {
        self.get_center().x
    }

    /// Its distance down.
    #[doc(alias = "getY")]
    pub fn get_y(&self) -> f64 {
        self.get_center().y
    }

    shape_methods!();
    rotation_methods!();
    color_methods!(one color);
}

impl Point {
    /// Draws a dot here, and gives it back so that it can be coloured, moved or undrawn.
    ///
    /// In Python: `draw`.
    #[track_caller]
    pub fn draw(&self, win: &GraphWin) -> Dot {
        Dot::new(*self).draw(win)
    }
}

/// A straight line, which can have arrowheads.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::default();
/// let pointer = Line::new(Point::new(20, 100), Point::new(180, 60)).draw(&win);
/// pointer.set_width(3);
/// pointer.set_arrow("last");
/// ```
pub struct Line(pub(super) Handle);

impl Line {
    /// Makes a line from `p1` to `p2`.
    ///
    /// In Python: `Line`.
    #[track_caller]
    pub fn new(p1: Point, p2: Point) -> Line {
        Line(Handle::new(Form::Line([p1.checked(), p2.checked()], Arrow::None)))
    }

    /// Says which ends have an arrowhead: `"first"`, `"last"`, `"both"` or `"none"`.
    ///
    /// # Panics
    /// If it is none of those.
    #[doc(alias = "setArrow")]
    #[track_caller]
    pub fn set_arrow(&self, ends: impl AsRef<str>) {
        let ends = Arrow::named(ends.as_ref()).or_panic();
        self.0.edit(|figure| figure.form = Form::Line(figure.form.corners(), ends));
    }

    /// Which ends have an arrowhead.
    pub fn get_arrow(&self) -> &'static str {
        self.0.read(|figure| match figure.form {
            Form::Line(_, arrow) => arrow.name(),
            _ => Arrow::None.name(),
        })
    }

    corner_methods!();
    shape_methods!();
    rotation_methods!();
    color_methods!(one color);
    width_methods!();
}

/// A rectangle. Its sides are level and upright until it is turned.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::default();
/// let button = Rectangle::new(Point::new(60, 80), Point::new(140, 120)).draw(&win);
/// button.set_fill("gold");
/// while !button.contains(win.get_mouse()) {}
/// ```
pub struct Rectangle(pub(super) Handle);

impl Rectangle {
    /// Makes a rectangle from any two opposite corners.
    ///
    /// In Python: `Rectangle`.
    #[track_caller]
    pub fn new(p1: Point, p2: Point) -> Rectangle {
        Rectangle(Handle::new(Form::Rectangle([p1.checked(), p2.checked()])))
    }

    corner_methods!();
    shape_methods!();
    rotation_methods!();
    color_methods!();
    width_methods!();
}

/// An ellipse.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::default();
/// Oval::new(Point::new(20, 60), Point::new(180, 140)).draw(&win).set_fill("light blue");
/// ```
pub struct Oval(pub(super) Handle);

impl Oval {
    /// Makes the oval that fits the rectangle with these opposite corners.
    ///
    /// In Python: `Oval`.
    #[track_caller]
    pub fn new(p1: Point, p2: Point) -> Oval {
        Oval(Handle::new(Form::Oval([p1.checked(), p2.checked()])))
    }

    corner_methods!();
    shape_methods!();
    rotation_methods!();
    color_methods!();
    width_methods!();
}

/// A circle. Where [`set_coords`](GraphWin::set_coords) stretches the window, it stretches too.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::default();
/// let ball = Circle::new(Point::new(100, 100), 12.5).draw(&win);
/// ball.set_fill("red");
/// ball.move_to(win.get_mouse());
/// ```
pub struct Circle(pub(super) Handle);

impl Circle {
    /// Makes a circle.
    ///
    /// In Python: `Circle`.
    #[track_caller]
    pub fn new(center: Point, radius: impl Number) -> Circle {
        Circle(Handle::new(Form::Circle {
            center: center.checked(),
            radius: finite("the radius", radius),
        }))
    }

    /// The radius, in the window's coordinates.
    #[doc(alias = "getRadius")]
    pub fn get_radius(&self) -> f64 {
        self.0.read(|figure| match figure.form {
            Form::Circle { radius, .. } => radius,
            _ => 0.0,
        })
    }

    /// Grows or shrinks this about its centre.
    #[track_caller]
    pub fn set_radius(&self, radius: impl Number) {
        let radius = finite("the radius", radius);
        self.0
            .animate(|figure| figure.form = Form::Circle { center: figure.form.center(), radius });
    }

    corner_methods!(getters);
    shape_methods!();
    rotation_methods!();
    color_methods!();
    width_methods!();
}

/// A closed shape with straight sides. Where it crosses itself, it is filled and empty by turns.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::default();
/// let corners = [win.get_mouse(), win.get_mouse(), win.get_mouse()];
/// Polygon::new(corners).draw(&win).set_fill("peach puff");
/// ```
pub struct Polygon(pub(super) Handle);

impl Polygon {
    /// Makes a polygon from an array, a slice or a `Vec` of corners. With none it shows nothing.
    ///
    /// In Python: `Polygon`.
    #[track_caller]
    pub fn new(points: impl Points) -> Polygon {
        Polygon(Handle::new(Form::Polygon(Point::all_checked(points))))
    }

    point_list_methods!();
    shape_methods!();
    rotation_methods!();
    color_methods!();
    width_methods!();
}

/// Straight lines from point to point, such as a graph or a pen's trail.
///
/// ```no_run
/// use graphwin::more::*;
///
/// let win = GraphWin::default();
/// let wave = (0..200).map(|x| Point::new(x, 100.0 + 40.0 * (x as f64 / 10.0).sin()));
/// Polyline::new(wave).draw(&win).set_fill("blue");
/// ```
pub struct Polyline(pub(super) Handle);

impl Polyline {
    /// Makes one from an array, a slice or a `Vec` of points. With fewer than two it shows nothing.
    #[track_caller]
    pub fn new(points: impl Points) -> Polyline {
        Polyline(Handle::new(Form::Polyline(Point::all_checked(points))))
    }

    point_list_methods!();
    shape_methods!();
    rotation_methods!();
    color_methods!(one color);
    width_methods!();
}
