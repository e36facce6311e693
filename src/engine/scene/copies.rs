//! Notices a `clone()` that was meant to be a `handle()`, as when it was written on rustc's advice.
//!
//! The sign is a change to an undrawn shape whose twin is drawn. But a right program does that too,
//! before it draws, measures or copies the shape. So the hint waits until the shape is dropped
//! unused, or has been moved or reworded in frame after frame.

use std::cell::Cell;
use std::sync::{Arc, Mutex, Weak};

use super::{Figure, Form, Item, Presence, SharedItem};
use crate::values::{Caller, Point, hint, lock};

/// The same line may move or reword a copy in this many frames before it gets the hint.
const MOST_FRAMES: u32 = 3;

thread_local!(static FRAME_COUNT: Cell<u64> = const { Cell::new(0) });

/// This thread has shown a frame, waited, or checked for input.
pub(crate) fn count_frame() {
    FRAME_COUNT.set(FRAME_COUNT.get() + 1);
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    Place,
    /// Its colours, its opacity or its radius.
    Look,
    Words,
    Style,
}

/// Kept by an undrawn shape until it is put to use.
pub(super) struct CopyWatch {
    twin: Weak<Mutex<Item>>,
    kind: &'static str,
    /// Otherwise this is the original, of a single copy. That may be a stamp, so less is suspect.
    is_copy: bool,
    frame_copied: u64,
    unused: Option<UnusedChange>,
}

#[derive(Clone, Copy)]
struct UnusedChange {
    change: Change,
    caller: Caller,
    frame: u64,
    /// In how many frames this caller has made it.
    frames: u32,
    was_moved: bool,
    twins_center: Point,
}

impl Item {
    /// An undrawn copy of a shape.
    pub fn copy(original: &SharedItem) -> SharedItem {
        let mut first = lock(original);
        let kind = first.figure.form.kind();
        let watch = |twin: &SharedItem, is_copy| {
            let twin = Arc::downgrade(twin);
            Some(Box::new(CopyWatch {
                twin,
                kind,
                is_copy,
                frame_copied: FRAME_COUNT.get(),
                unused: None,
            }))
        };
        let copy = Item { copy_watch: watch(original, true), ..Item::new(first.figure.clone()) };
        let copy = Arc::new(Mutex::new(copy));
        first.note_use();
        if std::mem::replace(&mut first.was_copied, true) {
            first.stop_watching();
        } else if first.presence != Presence::Drawn && first.copy_watch.is_none() {
            first.copy_watch = watch(&copy, false);
        }
        copy
    }

    #[inline]
    pub fn note_change(&mut self, change: Change, caller: Caller) {
        if let Some(watch) = &mut self.copy_watch {
            watch.note_change(change, caller, FRAME_COUNT.get());
        }
    }

    /// It has been measured, so any changes to it had a purpose.
    #[inline]
    pub fn note_use(&mut self) {
        if let Some(watch) = &self.copy_watch
            && watch.unused.is_some()
        {
            self.stop_watching();
        }
    }

    pub(super) fn stop_watching(&mut self) {
        if let Some(mut watch) = self.copy_watch.take() {
            watch.unused = None;
        }
    }

    /// Its words have been read. Nobody can have typed in an Entry that was never drawn.
    pub fn note_reading(&self, caller: Caller) {
        if let (Some(watch), Form::Entry { editor, .. }) = (&self.copy_watch, &self.figure.form) {
            let differs =
                |twin: &Figure| twin.form.lettering().is_some_and(|it| it.0 != editor.text());
            if watch.look_at_drawn_twin(differs) == Some(true) {
                watch.hint(caller, "reads");
            }
        }
    }
}

impl CopyWatch {
    fn look_at_drawn_twin<T>(&self, look: impl FnOnce(&Figure) -> T) -> Option<T> {
        let twin = self.twin.upgrade()?;
        // Our own item is locked, so waiting here could deadlock.
        let twin = twin.try_lock().ok()?;
        (twin.presence == Presence::Drawn).then(|| look(&twin.figure))
    }

    fn note_change(&mut self, change: Change, caller: Caller, frame: u64) {
        let Some(twins_center) = self.look_at_drawn_twin(Figure::center) else { return };
        let was_moved = change == Change::Place;
        let new = UnusedChange { change, caller, frame, frames: 1, was_moved, twins_center };
        let unused = self.unused.get_or_insert(new);
        let is_setup = unused.frame == self.frame_copied && frame != self.frame_copied;
        if unused.caller == caller {
            unused.frames += u32::from(std::mem::replace(&mut unused.frame, frame) != frame);
        } else if is_setup || unused.change == Change::Style && change != Change::Style {
            *unused = new;
        }
        unused.was_moved |= was_moved;
        if unused.frames >= MOST_FRAMES && unused.change != Change::Style {
            let caller = unused.caller;
            self.hint(caller, "changes");
        }
    }

    fn hint(&self, caller: Caller, verb: &str) {
        hint(caller, || {
            format!(
                "this {verb} an undrawn {}, not the one in the window: clone() made them two \
                 separate shapes. For a second name for the same shape, write handle() instead",
                self.kind
            )
        });
    }

    /// `frame` is the present one.
    fn is_wasted(&self, unused: UnusedChange, frame: u64) -> bool {
        let is_reworded = unused.change == Change::Words && !unused.was_moved;
        // A trial move may go unmeasured if there is nothing to hit. Then the twin makes it too.
        let twin_moved =
            self.look_at_drawn_twin(Figure::center).is_some_and(|it| it != unused.twins_center);
        if !self.is_copy {
            is_reworded && unused.frame != self.frame_copied
        } else if unused.frame == self.frame_copied && frame != unused.frame {
            // A copy that is kept past the frame that made it may be drawn later: only new words get a hint.
            is_reworded && !std::thread::panicking()
        } else {
            !(unused.was_moved && twin_moved)
        }
    }
}

impl Drop for CopyWatch {
    fn drop(&mut self) {
        if let Some(unused) =
            self.unused.filter(|unused| self.is_wasted(*unused, FRAME_COUNT.get()))
        {
            self.hint(unused.caller, "changes");
        }
    }
}
