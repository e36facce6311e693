//! What `graphics.py` lacks. `use graphwin::more::*;` gives all of this, and all of the root.

mod font;

pub use self::font::load_font;
pub use crate::*;
