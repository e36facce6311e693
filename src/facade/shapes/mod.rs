//! The public handles to things that can be drawn.

#[macro_use]
mod methods;
#[macro_use]
mod refused;

mod button;
mod entry;
mod group;
mod handle;
mod image;
mod outlined;
mod sector;
mod text;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::Location;
use std::sync::Arc;

use methods::*;

pub use self::button::Button;
pub use self::entry::Entry;
pub use self::group::Group;
pub use self::image::Image;
pub use self::outlined::{Circle, Dot, Line, Oval, Polygon, Polyline, Rectangle};
pub use self::sector::Sector;
pub use self::text::Text;
use crate::engine::hints::CopyWatch;

/// Any shape at all, so that different kinds can share one `Vec`.
///
/// `into()` makes one from a shape, or from a reference to a shape. It is the same shape, not a copy.
/// A style that does not apply, such as the fill of an Image, is ignored.
///
/// ```no_run
/// use graphwin::*;
///
/// let win = GraphWin::default();
/// let head = Circle::new(Point::new(100, 60), 20);
/// let name = Text::new(Point::new(100, 100), "Pete");
/// let parts: Vec<Shape> = vec![head.into(), Shape::from(&name)];
/// for part in &parts {
///     part.draw(&win);
///     part.move_by(10, 0);
/// }
/// name.set_text("Pete, moved");
/// ```
pub struct Shape(Handle);

impl Shape {
    shape_methods!();
    rotation_methods!();
    color_methods!();
    width_methods!();
}

macro_rules! into_shape {
    ($($kind:ident)*) => {$(
        impl From<$kind> for Shape {
            fn from(shape: $kind) -> Shape {
                Shape(shape.0)
            }
        }

        impl From<&$kind> for Shape {
            fn from(shape: &$kind) -> Shape {
                Shape(shape.0.share())
            }
        }
    )*};
}
into_shape!(Button Circle Dot Entry Image Line Oval Polygon Polyline Rectangle Sector Text);

/// A shape of any kind, a [`Group`], or a reference to one: what `overlaps` and `==` take.
///
/// You never have to name this trait, and it cannot be implemented outside the library.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shape",
    note = "for a type of your own, give the shape inside it; for a Point, write `shape.contains(point)`"
)]
pub trait AnyShape: sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        fn target(&self) -> super::Target<'_>;
    }
}

/// What an `AnyShape` stands for. It is `pub` only for the sealed trait that names it.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    Shape(&'a Handle),
    Group(&'a Group),
}

impl Target<'_> {
    /// It is the same for every handle to one thing.
    fn address(self) -> usize {
        match self {
            Target::Shape(handle) => handle.address(),
            Target::Group(group) => group.address(),
        }
    }

    #[track_caller]
    fn is(self, other: Target<'_>) -> bool {
        if let Some(ours) = self.copy_watch()
            && let Some(theirs) = other.copy_watch()
        {
            ours.note_comparison(&theirs, Location::caller());
            theirs.note_comparison(&ours, Location::caller());
        }
        self.address() == other.address()
    }

    /// A group and its clone are known by their first shapes.
    fn copy_watch(self) -> Option<Arc<CopyWatch>> {
        match self {
            Target::Shape(handle) => handle.copy_watch(),
            Target::Group(group) => group.first_shape()?.0.copy_watch(),
        }
    }

    fn shapes(self) -> Vec<Shape> {
        match self {
            Target::Shape(handle) => vec![Shape(handle.share())],
            Target::Group(group) => group.get_shapes(),
        }
    }

    /// The corners of the box around it that are at the top left and bottom right on the screen.
    fn edges(self) -> (Point, Point) {
        let (mut points, mut coords) = (Vec::new(), None);
        for Shape(handle) in self.shapes() {
            points.extend(handle.measure(|figure| figure.outermost(render::pixel_size(figure))));
            coords = coords.or(handle.coords());
        }
        coords.unwrap_or_default().in_screen_order(Point::extent(&points))
    }

    fn overlaps(self, shape: &Handle) -> bool {
        match self {
            Target::Shape(handle) => shape.overlaps(handle),
            Target::Group(group) => group.test_each(|part| shape.overlaps(&part.0)),
        }
    }
}

fn target_of(shape: &impl AnyShape) -> Target<'_> {
    shape.target()
}

macro_rules! single_shape {
    ($($kind:ident)*) => {$(
        impl sealed::Sealed for $kind {
            fn target(&self) -> Target<'_> {
                Target::Shape(&self.0)
            }
        }

        /// An independent copy that is not drawn. For a second name for the same shape, use `handle`.
        ///
        /// In Python: `clone`.
        impl Clone for $kind {
            #[track_caller]
            fn clone(&self) -> $kind {
                $kind(self.0.clone())
            }
        }

        /// Its kind and its values, as in Python: `Circle(Point(1.0, 2.0), 5)`.
        impl fmt::Display for $kind {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str(&self.0.read(|it| crate::engine::scene::describe(it, |exact| exact)))
            }
        }
    )*};
}
single_shape!(Button Circle Dot Entry Image Line Oval Polygon Polyline Rectangle Sector Shape Text);

macro_rules! any_shape {
    ($($kind:ident)*) => {$(
        impl AnyShape for $kind {}

        /// Whether both are the same shape, as in Python. A `handle()` is, and a `clone()` is not.
        impl<T: AnyShape> PartialEq<T> for $kind {
            #[track_caller]
            fn eq(&self, other: &T) -> bool {
                target_of(self).is(target_of(other))
            }

            #[expect(clippy::partialeq_ne_impl, reason = "the usual one would hide the caller's line")]
            #[track_caller]
            fn ne(&self, other: &T) -> bool {
                !self.eq(other)
            }
        }

        impl Eq for $kind {}

        impl Hash for $kind {
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                target_of(self).address().hash(hasher);
            }
        }

        impl fmt::Debug for $kind {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, out)
            }
        }
    )*};
}
any_shape!(Button Circle Dot Entry Group Image Line Oval Polygon Polyline Rectangle Sector Shape Text);

macro_rules! any_reference {
    ($($reference:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: AnyShape> AnyShape for $reference {}
        impl<T: AnyShape> sealed::Sealed for $reference {
            fn target(&self) -> Target<'_> {
                (**self).target()
            }
        }
    )*};
}
any_reference!(&T, &mut T);

impl From<Point> for Shape {
    #[track_caller]
    fn from(point: Point) -> Shape {
        Dot::new(point).into()
    }
}
