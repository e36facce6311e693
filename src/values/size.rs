//! How large a window or an image may be.

use super::number::unchecked;
use super::{Error, Number};

/// The longest side of a window or an image, in pixels.
pub(crate) const MAX_SIDE: i32 = 8192;

pub(crate) fn checked_size(
    what: &str,
    width: impl Number,
    height: impl Number,
) -> Result<(i32, i32), Error> {
    let (width, height) = (unchecked(width), unchecked(height));
    let allowed = 1.0..=f64::from(MAX_SIDE);
    if allowed.contains(&width.round()) && allowed.contains(&height.round()) {
        return Ok((width.round() as i32, height.round() as i32));
    }
    let [width, height] = [width, height].map(|side| format!("{side:?}"));
    Err(Error::invalid(format!(
        "{what} cannot be {} by {} pixels; each side must be from 1 to {MAX_SIDE}",
        width.trim_end_matches(".0"),
        height.trim_end_matches(".0"),
    )))
}
