//! Part of an oval.

use super::methods::*;
use crate::engine::scene::{Sweep, SweepStyle};

/// A slice of an oval, or an arc of it.
///
/// Angles are in degrees, anticlockwise on the screen from three o'clock. As in Tk, they stretch
/// with the oval, so 45 always points at a corner of its box. Its centre is that of the whole oval.
///
/// ```no_run
/// use graphwin::more::*;
///
/// let win = GraphWin::default();
/// Sector::new(Point::new(20, 20), Point::new(180, 180), 30, 300).draw(&win).set_fill("gold");
/// ```
#[doc(alias = "Arc")]
pub struct Sector(pub(super) Handle);

impl Sector {
    /// Makes the part of `Oval::new(p1, p2)` that begins at the angle `start` and spans `extent`
    /// degrees. A negative extent goes clockwise, and 360 is the whole oval.
    #[track_caller]
    pub fn new(p1: Point, p2: Point, start: impl Number, extent: impl Number) -> Sector {
        let (start, extent) = (finite("the start", start), finite("the extent", extent));
        let sweep = Sweep { start, extent, style: SweepStyle::Pie };
        Sector(Handle::new(Form::Sector([p1.checked(), p2.checked()], sweep)))
    }

    /// Joins the curve's ends to the centre (`"pie"`, as at first), to each other (`"chord"`), or
    /// not at all (`"arc"`). An arc has no inside, so only `set_outline` colours it.
    ///
    /// # Panics
    /// If it is none of those.
    #[track_caller]
    pub fn set_style(&self, style: impl AsRef<str>) {
        let style = SweepStyle::named(style.as_ref()).or_panic();
        self.set_sweep(Sweep { style, ..self.sweep() });
    }

    /// The name of the style.
    pub fn get_style(&self) -> &'static str {
        self.sweep().style.name()
    }

    /// Sets the angle at which it begins.
    #[track_caller]
    pub fn set_start(&self, degrees: impl Number) {
        self.set_sweep(Sweep { start: finite("the start", degrees), ..self.sweep() });
    }

    /// The angle at which it begins, before any turning.
    pub fn get_start(&self) -> f64 {
        self.sweep().start
    }

    /// Sets the angle that it spans.
    #[track_caller]
    pub fn set_extent(&self, degrees: impl Number) {
        self.set_sweep(Sweep { extent: finite("the extent", degrees), ..self.sweep() });
    }

    /// The angle that it spans.
    pub fn get_extent(&self) -> f64 {
        self.sweep().extent
    }

    corner_methods!();
    shape_methods!();
    rotation_methods!();
    color_methods!();
    width_methods!();

    fn sweep(&self) -> Sweep {
        self.0.read(|figure| match figure.form {
            Form::Sector(_, sweep) => sweep,
            _ => unreachable!("a Sector is only ever made from a sweep"),
        })
    }

    #[track_caller]
    fn set_sweep(&self, sweep: Sweep) {
        self.0.edit(|figure| figure.form = Form::Sector(figure.form.corners(), sweep));
    }
}
