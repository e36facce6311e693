//! Text as a reader sees it.

use unicode_bidi::{Direction, get_base_direction};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// A line takes its direction from its first letter.
pub(crate) fn runs_from_right(line: &str) -> bool {
    !line.is_ascii() && get_base_direction(line) == Direction::Rtl
}

/// What one font keeps at such a code means nothing in another.
pub(crate) fn is_meaningless(letter: char) -> bool {
    matches!(letter.general_category(), GeneralCategory::Unassigned | GeneralCategory::PrivateUse)
}
