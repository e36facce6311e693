//! A figure, with what the library knows of its life.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::Figure;
use crate::engine::hints::{Caller, CopyWatch};
use crate::engine::pacing::Allowance;

/// A figure that a program's handle and a scene both hold. Lock it after the scene, never before.
pub(crate) type SharedItem = Arc<Mutex<Item>>;

pub(crate) struct Item {
    pub figure: Figure,
    /// Whether a frame has shown the figure as it is. While not, the scene already expects a
    /// change and need not be told of more, which makes long runs of changes cheap.
    pub shown: bool,
    /// The window that it is drawn in must hear of each change even so.
    pub tells_every_change: bool,
    presence: Presence,
    /// The call that last drew it.
    pub drawn_at: Option<Caller>,
    pub allowance: Allowance,
    /// With autoflush off, how often it has been moved or recoloured since a frame showed it.
    pub unshown_changes: u32,
    pub copy_watch: Option<Arc<CopyWatch>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Presence {
    Undrawn,
    Drawn {
        autoflush: bool,
    },
    /// It was drawn in a window that the player closed.
    Abandoned,
}

impl Item {
    pub fn new(figure: Figure) -> Item {
        Item {
            figure,
            shown: false,
            tells_every_change: false,
            presence: Presence::Undrawn,
            drawn_at: None,
            allowance: Allowance::default(),
            unshown_changes: 0,
            copy_watch: None,
        }
    }

    #[inline]
    pub fn shared(self) -> SharedItem {
        Arc::new(Mutex::new(self))
    }

    /// An undrawn copy.
    pub fn copy(&mut self, cloned_at: Caller) -> Item {
        let (kind, is_drawn) = (self.figure.form.kind(), self.is_drawn());
        let new = || CopyWatch::new(kind, is_drawn, self.drawn_at.is_some());
        let copy_watch = Some(self.copy_watch.get_or_insert_with(new).of_clone(cloned_at));
        Item { copy_watch, ..Item::new(self.figure.clone()) }
    }

    #[inline]
    pub fn presence(&self) -> Presence {
        self.presence
    }

    pub fn is_drawn(&self) -> bool {
        matches!(self.presence, Presence::Drawn { .. })
    }

    pub fn set_presence(&mut self, presence: Presence) {
        self.presence = presence;
        self.copy_watch.as_ref().inspect(|watch| watch.is_drawn.store(self.is_drawn(), Relaxed));
    }
}
