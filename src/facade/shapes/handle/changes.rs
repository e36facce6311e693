//! Changing a shape, and all who must hear of it: its window, the program's pace, and the hints.

use std::panic::Location;
use std::sync::{Arc, MutexGuard};
use std::time::Duration;

use super::Handle;
use crate::engine::driver::Activity;
use crate::engine::hints::CopyWatch;
use crate::engine::pacing::{self, Animation};
use crate::engine::runtime::{self, Runtime};
use crate::engine::scene::{Figure, Item, Presence};
use crate::values::lock;

/// With autoflush off, a shape that is animated this often with no frame may be one that never shows.
const MANY_UNSHOWN_CHANGES: u32 = 8;

#[derive(Clone, Copy)]
pub(crate) enum Change {
    Place,
    /// Its colours, its opacity or its radius.
    Look,
    Words,
    Style,
}

/// What the runtime must do about a change, once the shape is unlocked.
enum Timing {
    Nothing,
    HoldUp,
    NoteSleep(Duration),
}

impl Handle {
    /// Changes its style.
    #[inline]
    #[track_caller]
    pub(crate) fn edit<T>(&self, change: impl FnOnce(&mut Figure) -> T) -> T {
        self.change(Change::Style, change)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn change<T>(&self, kind: Change, change: impl FnOnce(&mut Figure) -> T) -> T {
        Runtime::note_call();
        let mut item = lock(&self.item);
        let result = change(&mut item.figure);
        self.report(item, kind, true);
        result
    }

    /// Like `change`, where `set` says whether it made a difference. Programs set every cell's
    /// colour and every label's words in every frame, and most stay as they were.
    #[inline]
    #[track_caller]
    pub(crate) fn set(&self, kind: Change, set: impl FnOnce(&mut Figure) -> bool) {
        Runtime::note_call();
        let mut item = lock(&self.item);
        let differs = set(&mut item.figure);
        self.report(item, kind, differs);
    }

    #[track_caller]
    fn report(&self, mut item: MutexGuard<Item>, kind: Change, differs: bool) {
        let unused = item.copy_watch.clone();
        let timing = match (item.presence(), kind) {
            (Presence::Drawn { .. }, Change::Place) => time_change(&mut item, Animation::Move),
            (Presence::Drawn { .. }, Change::Look) => {
                time_change(&mut item, Animation::NewLook { differs })
            }
            _ => Timing::Nothing,
        };
        let is_news =
            differs && std::mem::replace(&mut item.shown, false) || item.tells_every_change;
        let is_unseen_move =
            matches!((item.presence(), kind), (Presence::Abandoned, Change::Place));
        drop(item);
        if differs {
            runtime::note_activity();
        }
        if is_news {
            self.in_scene(|scene, depth| scene.touch(*depth));
        }
        Handle::note_unused(unused, kind);
        match timing {
            Timing::Nothing => {}
            Timing::HoldUp => Runtime::current().driver.observe(Activity::Rushed),
            Timing::NoteSleep(time) => Runtime::current().note_sleep(time),
        }
        if is_unseen_move && let Some(runtime) = self.runtime() {
            runtime.end_if_running_unseen("moving its shapes");
        }
    }

    #[track_caller]
    pub(super) fn note_unused(watch: Option<Arc<CopyWatch>>, kind: Change) {
        let (now, caller) = (|| Runtime::current().driver.now(), Location::caller());
        if watch.is_some_and(|it| it.note_change(caller, now)) && !matches!(kind, Change::Style) {
            Runtime::current().give_due_hints(Duration::ZERO);
        }
    }
}

#[inline]
fn time_change(item: &mut Item, animation: Animation) -> Timing {
    if item.presence() == (Presence::Drawn { autoflush: true }) {
        let must_wait = pacing::note_change(&mut item.repeats, animation);
        return if must_wait { Timing::HoldUp } else { Timing::Nothing };
    }
    item.unshown_changes = if item.shown { 0 } else { item.unshown_changes.saturating_add(1) };
    if item.unshown_changes < MANY_UNSHOWN_CHANGES {
        return Timing::Nothing;
    }
    pacing::take_own_sleep().map_or(Timing::Nothing, Timing::NoteSleep)
}
