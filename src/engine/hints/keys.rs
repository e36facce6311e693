//! The hints for a key's name that is misspelt, and for a capital letter that the program tests
//! only in lower case, as under Caps Lock.

use std::cell::Cell;

use super::{Caller, hint, hint_about, place_of};
use crate::values::{Error, Key};

thread_local! {
    /// A capital that has failed a test for its lower case. The next test may yet be for the capital.
    static MISSED: Cell<Option<(char, Caller)>> = const { Cell::new(None) };
    static LAST_MATCHED: Cell<Option<char>> = const { Cell::new(None) };
}

/// The program is comparing a key with a letter or a name, which may be that of no key.
pub(crate) fn note_key_test(key: Key, wanted: &Result<Key, Error>, caller: Caller) {
    match (key, wanted) {
        (_, Err(error)) => hint(caller, || format!("no key can equal this: {error}")),
        (Key::Char(typed), Ok(wanted)) if key == *wanted => {
            LAST_MATCHED.set(Some(typed));
            MISSED.set(MISSED.get().filter(|(missed, _)| *missed != typed));
        }
        (Key::Char(typed), Ok(wanted)) if key.lowercase() == *wanted => {
            MISSED.set((LAST_MATCHED.get() != Some(typed)).then_some((typed, caller)));
        }
        _ => {}
    }
}

/// The program has finished with the last key.
pub(super) fn review() {
    if let Some((capital, caller)) = MISSED.take() {
        hint_about("capitals", || {
            let (place, small) = (place_of(caller), capital.to_lowercase());
            format!(
                "{place}: the key was '{capital}', as it is with Caps Lock or Shift, but this \
                 tests only for '{small}'. To take both, write `key == '{small}' || key == '{capital}'`"
            )
        });
    }
}
