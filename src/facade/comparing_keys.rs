//! `key == 'q'` and `key == "Left"`. The hints hear of each such test.
#![expect(clippy::partialeq_ne_impl, reason = "the usual `ne` would hide the caller's line")]

use std::panic::Location;

use crate::engine::hints;
use crate::values::{Error, Key};

#[track_caller]
fn is(key: Key, wanted: Result<Key, Error>) -> bool {
    hints::note_key_test(key, &wanted, Location::caller());
    wanted == Ok(key)
}

impl PartialEq<&str> for Key {
    /// An unknown name gets a hint, since the comparison could never be true.
    #[track_caller]
    fn eq(&self, name: &&str) -> bool {
        // An empty name is how Python says "no key".
        !name.is_empty() && is(*self, name.parse())
    }

    #[track_caller]
    fn ne(&self, name: &&str) -> bool {
        !self.eq(name)
    }
}

impl PartialEq<char> for Key {
    #[track_caller]
    fn eq(&self, letter: &char) -> bool {
        is(*self, Ok(Key::Char(*letter)))
    }

    #[track_caller]
    fn ne(&self, letter: &char) -> bool {
        !self.eq(letter)
    }
}
