//! The public handles to things that can be drawn.

#[macro_use]
mod methods;

mod codec;
mod entry;
mod handle;
mod image;
mod outlined;
mod text;

use handle::Handle;

pub use self::entry::Entry;
pub use self::image::Image;
pub use self::outlined::{Circle, Dot, Line, Oval, Polygon, Rectangle};
pub use self::text::Text;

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
#[derive(Clone, Debug)]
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
into_shape!(Circle Dot Entry Image Line Oval Polygon Rectangle Text);

impl From<crate::values::Point> for Shape {
    #[track_caller]
    fn from(point: crate::values::Point) -> Shape {
        Dot::new(point).into()
    }
}
