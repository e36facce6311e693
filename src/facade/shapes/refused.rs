//! Calls that a student is likely to try, and for which rustc would suggest a wrong one. Each
//! needs a trait that nothing implements, so rustc gives that trait's message instead.

use crate::values::Point;

macro_rules! refused {
    ($needs:ident, $name:ident($($argument:ident)?) $(-> $result:ty)?) => {
        #[doc(hidden)]
        pub fn $name<'a>(&'a self $(, $argument: impl Sized)?) $(-> $result)?
        where
            &'a Self: $needs,
        {
            unreachable!()
        }
    };
}

#[diagnostic::on_unimplemented(
    message = "a Point is only a position; the thing that is drawn is a `Dot`",
    label = "call this on a Dot",
    note = "write `let dot = point.draw(&win);` and then `dot.set_fill(\"red\");`, or make one with `Dot::new(point)`"
)]
pub trait IsDot {}

impl Point {
    refused!(IsDot, set_fill(_color));
    refused!(IsDot, set_outline(_color));
    refused!(IsDot, undraw());
}

#[diagnostic::on_unimplemented(
    message = "of the shapes, only a Text, an Entry and an Image have `get_width` and `get_height`",
    label = "measure this by its edges",
    note = "write `shape.get_right() - shape.get_left()` or `(shape.get_bottom() - shape.get_top()).abs()`",
    note = "for the width of the outline, write `shape.get_outline_width()`"
)]
pub trait HasPixelSize {}
