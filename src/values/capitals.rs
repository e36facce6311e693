//! The hint for a capital letter that a program tests only in lower case, as under Caps Lock.

use std::cell::Cell;

use super::{Caller, hint_about, place_of};

thread_local! {
    /// A capital that has failed a test for its lower case. The next test may yet be for the capital.
    static MISSED: Cell<Option<(char, Caller)>> = const { Cell::new(None) };
    static LAST_MATCHED: Cell<Option<char>> = const { Cell::new(None) };
}

/// The program is comparing a key that typed one character with another.
pub(super) fn note_comparison(typed: char, wanted: char, caller: Caller) {
    if typed == wanted {
        LAST_MATCHED.set(Some(typed));
        MISSED.set(MISSED.get().filter(|(missed, _)| *missed != typed));
    } else if typed.to_lowercase().eq([wanted]) && LAST_MATCHED.get() != Some(typed) {
        MISSED.set(Some((typed, caller)));
    }
}

/// The program has finished with the last key.
pub(crate) fn review_capitals() {
    if let Some((capital, caller)) = MISSED.take() {
        hint_about("capitals", || {
            let (place, small) = (place_of(caller), capital.to_lowercase());
            format!(
                "{place}: the key was '{capital}', as it is with Caps Lock or Shift, but this \
                 tests only for '{small}'. To take both, write key == '{small}' || key == '{capital}'"
            )
        });
    }
}
