//! What `graphics.py` lacks. `use graphwin::more::*;` gives all of this, and all of the root.

mod font;
mod random;
#[cfg(feature = "sound")]
mod sound;

pub use self::font::load_font;
pub use self::random::{choice, randint, shuffle, uniform};
#[cfg(feature = "sound")]
pub use self::sound::{Sound, beep};
pub use crate::shapes::{AnyShape, Button, Polyline, Sector};
pub use crate::*;
