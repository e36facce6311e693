//! Plain values that the rest of the library passes around.

mod angle;
mod characters;
mod color;
mod coords;
mod ellipse;
mod error;
mod font;
mod key;
mod number;
mod point;
mod quoting;
mod rect;
mod size;
mod spelling;

pub(crate) use angle::Angle;
pub(crate) use characters::{is_meaningless, runs_from_right};
pub use color::{Color, IntoColor, color_rgb};
pub(crate) use coords::Coords;
pub(crate) use ellipse::Ellipse;
pub(crate) use error::OrPanic;
pub use error::{Error, ErrorKind};
pub(crate) use font::{Align, Face, Font, FontStyle, Layout};
pub use key::{IntoKey, Key};
pub use number::Number;
pub(crate) use number::{Countable, finite, floor, in_range, whole};
pub use point::{Point, Points};
pub(crate) use quoting::quoted;
pub(crate) use rect::Rect;
pub(crate) use size::{MAX_SIDE, checked_size};
pub(crate) use spelling::{choose, excerpt, nearest, shortened_to};
