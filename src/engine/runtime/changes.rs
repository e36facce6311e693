//! A shape reports each change here, and this tells all that listen: its window, the rules for
//! pacing, resting and ending, and the hints.

use std::panic::Location;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::{Runtime, resting};
use crate::engine::driver::Activity;
use crate::engine::hints::{Caller, busy_frames};
use crate::engine::scene::{Depth, Figure, Item, Presence, Scene, SharedItem};
use crate::engine::window_state::SharedWindow;
use crate::engine::{lock, pacing};

/// With autoflush off, a shape that changes this often with no frame may be one that never shows.
const MANY_UNSHOWN_CHANGES: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change {
    /// Its place, form, colours or opacity.
    Look,
    /// Its words, or how it is drawn.
    Style,
    /// One pixel of an Image.
    Pixel,
}

/// A shape as the program holds it: a shared figure, and the place where it is drawn.
pub(crate) struct SharedShape {
    pub item: SharedItem,
    pub placement: Mutex<Option<Placement>>,
}

/// Where a shape was last drawn. It is drawn still if that scene holds this depth.
pub(crate) struct Placement {
    pub runtime: Arc<Runtime>,
    pub window: Arc<SharedWindow>,
    pub depth: Depth,
}

impl SharedShape {
    /// `set` says whether it made a difference. Programs set every cell's colour and every label's
    /// words in every frame, and most stay as they were.
    // If it were generic, it would be compiled with the student's code, and so not optimised.
    #[track_caller]
    pub fn set(&self, change: Change, set: &mut dyn FnMut(&mut Figure) -> bool) {
        Runtime::note_call();
        let mut item = lock(&self.item);
        let differs = set(&mut item.figure);
        self.report(item, change, differs, Location::caller());
    }

    /// Acts on the scene that this shape was last drawn in.
    pub fn in_scene(&self, act: impl FnOnce(&mut Scene, &mut Depth)) {
        Runtime::note_call();
        if let Some(Placement { runtime, window, depth }) = &mut *lock(&self.placement) {
            runtime.edit(window, |state| act(&mut state.scene, depth));
        }
    }

    fn report(&self, mut item: MutexGuard<Item>, change: Change, differs: bool, caller: Caller) {
        let (presence, was_shown) = (item.presence(), item.shown);
        item.shown &= !differs;
        item.unshown_changes = if was_shown { 0 } else { item.unshown_changes.saturating_add(1) };
        let is_long_unshown = item.unshown_changes >= MANY_UNSHOWN_CHANGES;
        let is_news = differs && was_shown || item.tells_every_change;
        let copy_watch = if presence == Presence::Undrawn { item.copy_watch.clone() } else { None };
        drop(item);
        if is_news {
            self.in_scene(|scene, depth| scene.touch(*depth));
        }
        match (presence, change) {
            (Presence::Abandoned, Change::Look | Change::Style) => {
                return Runtime::current().note_unseen("drawing");
            }
            (Presence::Drawn { autoflush: true }, Change::Look) => self.pace(differs, caller),
            (Presence::Drawn { .. }, Change::Look) if is_long_unshown => {
                Runtime::current().note_gap();
            }
            _ => {}
        }
        if differs {
            resting::note_activity();
        }
        let now = || Runtime::current().driver.now();
        // A loop that pauses with std's sleep makes no other call. Setting every pixel of an image
        // may rightly take a long time.
        if copy_watch.is_some_and(|it| it.note_change(caller, now)) && change != Change::Pixel {
            Runtime::current().give_due_hints(Duration::ZERO);
        }
    }

    fn pace(&self, differs: bool, caller: Caller) {
        let runtime = Runtime::current();
        runtime.note_gap();
        if lock(&self.item).allowance.spend(differs) {
            busy_frames::note_held_up(caller);
            runtime.driver.observe(Activity::Step);
            pacing::note_step(runtime.driver.pacing_time());
        }
    }
}
