//! Notices a `clone()` that was meant to be a `handle()`, as when it was written on rustc's advice.
//!
//! The rule: when only one of a shape and its clone has been drawn, a change to the other gets a
//! hint unless that one is put to use within half a second.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use super::{Item, Presence, SharedItem};
use crate::values::{Caller, hint, lock, place_of};

const TIME_TO_USE: Duration = Duration::from_millis(500);

type WeakItem = Weak<Mutex<Item>>;

thread_local! {
    /// The shapes whose changes are unused, each with the time when it gets the hint. Oldest first.
    static WAITING: RefCell<VecDeque<(Duration, WeakItem)>> = const { RefCell::new(VecDeque::new()) };
}

/// Kept by a shape that has never been drawn, and is a clone or has one.
#[derive(Default)]
pub(super) struct CopyWatch {
    kind: &'static str,
    /// What this is a clone of.
    original: Option<Twin>,
    /// The shape that the program may take this one for.
    twin: Option<Twin>,
    has_drawn_clone: bool,
    unused_change: Option<Caller>,
    was_measured: bool,
}

#[derive(Clone)]
struct Twin {
    item: WeakItem,
    cloned_at: Caller,
}

/// Gives the hint for each change that will still be unused at this time.
pub(crate) fn review_copies(time: impl Fn() -> Duration) {
    let next = |waiting: &RefCell<VecDeque<(Duration, WeakItem)>>| {
        let is_due = waiting.borrow().front()?.0 <= time();
        is_due.then(|| waiting.borrow_mut().pop_front())?
    };
    while let Ok(Some((_, item))) = WAITING.try_with(next) {
        if let Some(item) = item.upgrade()
            && let Some(watch) = &lock(&item).copy_watch
            && let Some(caller) = watch.unused_change
        {
            watch.hint(caller, "changes");
        }
    }
}

/// Starts the time in which this shape's change must be used.
pub(crate) fn await_use(item: &SharedItem, now: Duration) {
    let entry = (now.saturating_add(TIME_TO_USE), Arc::downgrade(item));
    let _ = WAITING.try_with(|waiting| waiting.borrow_mut().push_back(entry));
}

/// What a change means to the rule.
#[derive(Clone, Copy)]
pub(crate) enum Unused {
    No,
    /// It is this shape's first unused change.
    First,
    Again,
}

impl Item {
    /// An undrawn copy of a shape.
    pub fn copy(shared: &SharedItem, cloned_at: Caller) -> SharedItem {
        let item = lock(shared);
        let original = Twin { item: Arc::downgrade(shared), cloned_at };
        let inherited = item.copy_watch.as_ref().and_then(|watch| watch.twin.clone());
        let mut watch = CopyWatch::of(&item);
        (watch.twin, watch.original) = (inherited.or(Some(original.clone())), Some(original));
        Arc::new(Mutex::new(Item { copy_watch: Some(watch), ..Item::new(item.figure.clone()) }))
    }

    /// Whether it is an undrawn clone, or has one.
    pub fn is_watched(&self) -> bool {
        self.copy_watch.is_some()
    }

    /// Drawing a clone uses it, and its original too.
    pub fn note_drawn(shared: &SharedItem) {
        let Some(Twin { item: original, cloned_at }) = lock(shared).stop_watching() else { return };
        let Some(original) = original.upgrade() else { return };
        let mut original = lock(&original);
        if !original.was_ever_drawn() {
            let new = CopyWatch::of(&original);
            let watch = original.copy_watch.get_or_insert(new);
            // With several clones drawn it is a stamp, and stands for none of them.
            let is_stamp = std::mem::replace(&mut watch.has_drawn_clone, true);
            watch.twin = (!is_stamp).then(|| Twin { item: Arc::downgrade(shared), cloned_at });
            watch.unused_change = None;
        }
    }

    /// It has been put to use. Gives what it is a clone of.
    fn stop_watching(&mut self) -> Option<Twin> {
        let mut watch = self.copy_watch.take()?;
        watch.unused_change = None;
        watch.original.take()
    }

    /// Its pixels have gone into a file or another image.
    pub fn note_use(&mut self) {
        self.stop_watching();
    }

    /// A copy that is changed, measured and thrown away was a trial.
    pub fn note_measured(&mut self) {
        if let Some(watch) = &mut self.copy_watch {
            watch.was_measured = true;
        }
    }

    #[inline]
    pub fn note_change(&mut self, caller: Caller) -> Unused {
        let Some(watch) = &mut self.copy_watch else { return Unused::No };
        if !watch.is_twin_drawn() {
            return Unused::No;
        }
        watch.was_measured = false;
        if watch.unused_change.replace(caller).is_some() { Unused::Again } else { Unused::First }
    }

    /// It is an Entry, and nobody can have typed in it.
    pub fn note_reading(&self, caller: Caller) {
        if let Some(watch) = self.copy_watch.as_ref().filter(|watch| watch.is_twin_drawn()) {
            watch.hint(caller, "reads");
        }
    }
}

impl CopyWatch {
    fn of(item: &Item) -> Box<CopyWatch> {
        let mut watch = Box::<CopyWatch>::default();
        watch.kind = item.figure.form.kind();
        watch
    }

    fn is_twin_drawn(&self) -> bool {
        let Some(twin) = self.twin.as_ref().and_then(|twin| twin.item.upgrade()) else {
            return false;
        };
        // Our own item is locked, so waiting could deadlock. One that is busy is being painted.
        twin.try_lock().map_or(true, |twin| twin.presence == Presence::Drawn)
    }

    fn hint(&self, caller: Caller, verb: &str) {
        let Some(Twin { cloned_at, .. }) = self.twin else { return };
        let kind = self.kind;
        if is_in_std(cloned_at) {
            hint(caller, || {
                format!(
                    "this {verb} a {kind} that is not drawn: clone() on a list made separate copies of \
                 its shapes. Lend the list instead, as in &shapes"
                )
            });
        } else {
            hint(cloned_at, || {
                format!(
                    "this clone() made two separate shapes, and {} {verb} the {kind} that is not \
                 drawn. For a second name for the same shape, write handle() instead",
                    place_of(caller)
                )
            });
        }
    }
}

/// A list is cloned by code in the standard library, which does not pass on the program's line.
fn is_in_std(place: Caller) -> bool {
    ["/rustc/", "/rust/deps/", "rustlib"].iter().any(|part| place.file().contains(part))
}

impl Drop for CopyWatch {
    fn drop(&mut self) {
        if let Some(caller) = self.unused_change.filter(|_| !self.was_measured) {
            self.hint(caller, "changes");
        }
    }
}
