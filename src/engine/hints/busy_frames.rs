//! The hint for an animation that pauses, and is held up as well for its many changes to one shape.

use std::cell::Cell;
use std::time::Duration;

use super::{Caller, hint_about, place_of};

/// This many pauses with no input between them are an animation's frames.
const MANY_FRAMES: u32 = 10;
/// A gap between two changes that is as long as this ends a frame too.
pub(crate) const LONG_GAP: Duration = Duration::from_millis(10);

thread_local! {
    /// Where the program was last held up in this frame.
    static HELD_AT: Cell<Option<Caller>> = const { Cell::new(None) };
    /// Since it last read any input.
    static HELD_FRAMES: Cell<u32> = const { Cell::new(0) };
}

pub(crate) fn note_held_up(caller: Caller) {
    HELD_AT.set(Some(caller));
}

pub(crate) fn note_input() {
    HELD_FRAMES.set(0);
}

pub(crate) fn note_end_of_frame() {
    let Some(caller) = HELD_AT.take() else { return };
    HELD_FRAMES.set(HELD_FRAMES.get().saturating_add(1));
    if HELD_FRAMES.get() == MANY_FRAMES {
        hint_about("busy frames", || {
            format!(
                "{}: this changes one shape many times in each frame, and those changes take a \
                 millisecond each, so that they are seen. For full speed, call \
                 `win.set_autoflush(false);` first, and `update();` after each frame",
                place_of(caller)
            )
        });
    }
}
