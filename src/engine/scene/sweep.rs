//! Which part of an oval a Sector is.

use crate::values::{Angle, Ellipse, Error, Point, choose};

/// In degrees, anticlockwise from three o'clock. As in Tk, they are those of a circle that is then
/// stretched, so 45 always points at a corner of the oval's box.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub start: f64,
    pub extent: f64,
    pub style: SweepStyle,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SweepStyle {
    Pie,
    Chord,
    Arc,
}

impl SweepStyle {
    /// In the order of the variants, and then Tk's own word.
    const NAMES: [(&str, SweepStyle); 4] = [
        ("pie", SweepStyle::Pie),
        ("chord", SweepStyle::Chord),
        ("arc", SweepStyle::Arc),
        ("pieslice", SweepStyle::Pie),
    ];

    pub fn named(name: &str) -> Result<SweepStyle, Error> {
        choose("style", name, &SweepStyle::NAMES)
    }

    pub fn name(self) -> &'static str {
        SweepStyle::NAMES[self as usize].0
    }
}

impl Sweep {
    /// More than a whole turn starts again from nothing. A pie chart's only slice, which rounding
    /// may make a hair more than 360, does not.
    fn span(self) -> f64 {
        if (self.extent.abs() - 360.0).abs() < 1e-6 { 360.0 } else { self.extent % 360.0 }
    }

    /// Its corners, as for `Ellipse::arc`. They make a polygon unless the style is `Arc`.
    pub fn outline(self, oval: Ellipse, frame: (Point, Point), error: f64) -> Vec<Point> {
        self.with_tip(oval, oval.arc(self.start, self.span(), frame, error))
    }

    pub fn outermost(self, oval: Ellipse) -> Vec<Point> {
        self.with_tip(oval, oval.outermost(self.start, self.span()))
    }

    fn with_tip(self, oval: Ellipse, mut arc: Vec<Point>) -> Vec<Point> {
        arc.extend((self.style == SweepStyle::Pie && self.span() != 360.0).then_some(oval.center));
        arc
    }

    /// Whether a pie or a chord of the unit circle holds a point of that circle's inside.
    pub fn covers(self, unit: Point) -> bool {
        let half = self.span() / 2.0;
        let along = unit.turned_back(Angle::ZERO.plus(self.start).plus(half).direction()).x;
        let distance = if self.style == SweepStyle::Pie { unit.x.hypot(unit.y) } else { 1.0 };
        along >= distance * half.to_radians().cos() - 1e-12
    }
}
