//! Text as a reader sees it.

use unicode_bidi::{Direction, get_base_direction};

/// A line takes its direction from its first letter.
pub(crate) fn runs_from_right(line: &str) -> bool {
    !line.is_ascii() && get_base_direction(line) == Direction::Rtl
}
