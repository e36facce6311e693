//! Plain values that the rest of the library passes around.

mod angle;
pub(crate) mod asset;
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
mod serialize;
mod size;
mod spelling;
pub(crate) mod text_file;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use angle::Angle;
pub(crate) use characters::{is_meaningless, runs_from_right};
pub use color::{Color, IntoColor, color_rgb};
pub(crate) use coords::Coords;
pub(crate) use ellipse::Ellipse;
pub use error::{Error, ErrorKind};
pub(crate) use error::{OrPanic, end_program, on_quiet_end};
pub(crate) use font::{Align, Face, Font, FontStyle, Layout};
pub use key::{IntoKey, Key};
pub use number::Number;
pub(crate) use number::{Countable, finite, floor, in_range, whole};
pub use point::Point;
pub(crate) use quoting::quoted;
pub(crate) use rect::Rect;
pub(crate) use size::{MAX_SIDE, checked_size};
pub(crate) use spelling::{choose, excerpt, nearest};

/// Locks a mutex even after a panic: windows must still close while the program unwinds.
#[inline]
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
