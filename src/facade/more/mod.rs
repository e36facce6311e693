//! What `graphics.py` lacks. `use graphwin::more::*;` gives all of this, and all of the root.
//!
//! These names are kept out of the root, so that a program with a `Button` or an `input` of its own
//! still compiles. Turning, fading, `overlaps` and the rest are methods of the shapes themselves.
//! `Sound` and `beep` need the crate's feature `sound`.

mod console;
mod font;
mod random;
#[cfg(feature = "silent-sound")]
mod sound;

pub use self::console::input;
pub use self::font::load_font;
pub use self::random::{choice, randint, shuffle, uniform};
#[cfg(feature = "silent-sound")]
pub use self::sound::{Sound, beep};
pub use crate::facade::shapes::{AnyShape, Button, Group, Polyline, Sector};
#[doc(no_inline)]
pub use crate::*;
