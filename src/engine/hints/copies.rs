//! The hint for a `clone()` that was meant to be a `handle()`, as when rustc advised it.
//!
//! When only one of a shape and its clone has been drawn, a change to the other gets a hint, unless
//! that one is put to use within half a second. So does comparing the two.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use super::{Caller, hint, hint_about, place_of};
use crate::engine::lock;

const TIME_TO_USE: Duration = Duration::from_millis(500);

thread_local! {
    /// The shapes whose changes are unused, each with the time when it gets the hint. Oldest first.
    static WAITING: RefCell<VecDeque<(Duration, Weak<CopyWatch>)>> = RefCell::default();
}

/// Kept by a shape that is a clone, or has one.
pub(crate) struct CopyWatch {
    kind: &'static str,
    pub is_drawn: AtomicBool,
    /// `None` once it has been drawn.
    undrawn: Mutex<Option<Undrawn>>,
}

#[derive(Default)]
struct Undrawn {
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
    watch: Weak<CopyWatch>,
    cloned_at: Caller,
}

#[derive(Clone, Copy)]
enum Mistake {
    Change,
    Reading,
    Comparison,
}

/// Gives the hint for each change that will still be unused at this time.
pub(super) fn review(time: impl Fn() -> Duration) {
    let next = |waiting: &RefCell<VecDeque<(Duration, Weak<CopyWatch>)>>| {
        let is_due = waiting.borrow().front()?.0 <= time();
        is_due.then(|| waiting.borrow_mut().pop_front())?
    };
    while let Ok(Some((_, watch))) = WAITING.try_with(next) {
        watch.upgrade().inspect(|watch| watch.hint_if_unused());
    }
}

impl CopyWatch {
    pub fn new(kind: &'static str, is_drawn: bool, was_ever_drawn: bool) -> Arc<CopyWatch> {
        let undrawn = Mutex::new((!was_ever_drawn).then(Undrawn::default));
        Arc::new(CopyWatch { kind, is_drawn: is_drawn.into(), undrawn })
    }

    /// The watch for a new clone of this shape.
    pub fn of_clone(self: &Arc<Self>, cloned_at: Caller) -> Arc<CopyWatch> {
        let original = Some(Twin { watch: Arc::downgrade(self), cloned_at });
        let twin = self.with(|it| it.twin.clone()).flatten().or(original.clone());
        let watch = CopyWatch::new(self.kind, false, false);
        watch.with(|it| (it.twin, it.original) = (twin, original));
        watch
    }

    /// Drawing a clone uses it, and its original too.
    pub fn note_drawn(self: &Arc<Self>) {
        let original = lock(&self.undrawn).take().and_then(|it| it.original);
        let Some(Twin { watch: original, cloned_at }) = original else { return };
        let Some(original) = original.upgrade() else { return };
        original.with(|it| {
            // With several clones drawn it is a stamp, and stands for none of them.
            let is_stamp = std::mem::replace(&mut it.has_drawn_clone, true);
            it.twin = (!is_stamp).then(|| Twin { watch: Arc::downgrade(self), cloned_at });
            it.unused_change = None;
        });
    }

    /// Its pixels have gone into a file or another image.
    pub fn note_use(&self) {
        self.with(std::mem::take);
    }

    /// A copy that is changed, measured and thrown away was a trial.
    pub fn note_measured(&self) {
        self.with(|it| it.was_measured = true);
    }

    /// Says whether the change is one that must be used. `now` reads the program's clock.
    pub fn note_change(self: &Arc<Self>, caller: Caller, now: impl Fn() -> Duration) -> bool {
        if !self.is_twin_drawn() {
            return false;
        }
        self.with(|it| it.was_measured = false);
        if self.with(|it| it.unused_change.replace(caller)) == Some(None) {
            let entry = (now().saturating_add(TIME_TO_USE), Arc::downgrade(self));
            let _ = WAITING.try_with(|waiting| waiting.borrow_mut().push_back(entry));
        }
        true
    }

    /// It is an Entry, and nobody can have typed in it.
    pub fn note_reading(&self, caller: Caller) {
        if self.is_twin_drawn() {
            self.hint(caller, Mistake::Reading);
        }
    }

    /// The program tests whether these are the same shape.
    pub fn note_comparison(&self, other: &Arc<CopyWatch>, caller: Caller) {
        let twin = self.with(|it| Some(it.twin.as_ref()?.watch.as_ptr())).flatten();
        if twin == Some(Arc::as_ptr(other)) {
            self.hint(caller, Mistake::Comparison);
        }
    }

    fn with<T>(&self, act: impl FnOnce(&mut Undrawn) -> T) -> Option<T> {
        lock(&self.undrawn).as_mut().map(act)
    }

    fn is_twin_drawn(&self) -> bool {
        let twin = self.with(|it| it.twin.as_ref()?.watch.upgrade()).flatten();
        twin.is_some_and(|twin| twin.is_drawn.load(Relaxed))
    }

    fn hint_if_unused(&self) {
        self.with(|it| it.unused_change)
            .flatten()
            .inspect(|caller| self.hint(caller, Mistake::Change));
    }

    fn hint(&self, caller: Caller, mistake: Mistake) {
        let Some(Some(Twin { cloned_at, .. })) = self.with(|it| it.twin.clone()) else { return };
        let effect = || match (mistake, place_of(caller), self.kind) {
            (Mistake::Change, place, kind) => {
                format!("{place} changes the {kind} that is not drawn")
            }
            (Mistake::Reading, place, kind) => {
                format!("{place} reads the {kind} that is not drawn")
            }
            (Mistake::Comparison, _, kind) => format!("a {kind} is never equal to its clone"),
        };
        if is_in_std(cloned_at) {
            hint_about("cloned list", || {
                format!(
                    "{}: clone() on a list, or to_vec(), made separate copies of its shapes, and \
                     {}. Make a list with `vec![first, second]`, and loop over `&shapes`. To \
                     remove some, undraw them in that loop, and after it write \
                     `shapes.retain(|shape| shape.is_drawn());`",
                    place_of(caller),
                    effect()
                )
            });
        } else {
            hint(cloned_at, || {
                format!(
                    "this clone() made two separate shapes, and {}. For a second name for the same \
                     shape, write `.handle()` instead",
                    effect()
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
        if self.with(|it| it.was_measured) == Some(false) {
            self.hint_if_unused();
        }
    }
}
