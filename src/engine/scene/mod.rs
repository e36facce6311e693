//! What is drawn in one window, in stacking order, and what has changed since the last frame.

mod button;
mod editor;
mod event;
mod figure;
mod hit;
mod input;
mod item;
mod overlap;
mod plots;
mod printing;
mod rotation;
mod solid;
mod sweep;

use std::collections::{BTreeMap, BTreeSet};

use button::Mouse;
pub(crate) use button::{Label, Light};
pub(crate) use editor::{Clipboard, Composition, Editor};
pub(crate) use event::{Click, Event, Keystroke};
pub(crate) use figure::{Arrow, Figure, Form};
pub(crate) use input::{Input, Source};
pub(crate) use item::{Item, Presence, SharedItem};
pub(crate) use overlap::{Bounds, any_touch};
pub(crate) use plots::Plots;
pub(crate) use printing::describe;
use rotation::Rotation;
pub(crate) use sweep::{Sweep, SweepStyle};

use super::lock;
use crate::values::{Color, Coords, Rect};

/// A place in the stack: higher lies on top. A window never uses one twice.
pub(crate) type Depth = u64;

/// Shapes are stacked up from here, and lowered down from here.
const FIRST_DEPTH: Depth = 1 << 38;
/// Entries are stacked around a depth this much higher, which keeps them above every shape.
pub(crate) const ENTRY_DEPTHS: Depth = 1 << 40;

pub(crate) const DEFAULT_BACKGROUND: u32 = 0xd9d9d9;

/// What the next frame must look at again.
#[derive(Default)]
pub(crate) struct Changes {
    pub everything: bool,
    pub depths: Vec<Depth>,
    /// In logical pixels.
    pub plotted: Rect,
}

pub(crate) struct Scene {
    pub size: (i32, i32),
    pub background: Color,
    pub coords: Coords,
    autoflush: bool,
    pub items: BTreeMap<Depth, SharedItem>,
    pub plots: Plots,
    pub mouse: Mouse,
    /// The depths of the Buttons.
    buttons: BTreeSet<Depth>,
    /// As of the last `relight`.
    pub lit: Option<(Depth, Light)>,
    /// The Entry that takes the keys.
    focus: Option<Depth>,
    caret_shown: bool,
    /// With the Entry that had the focus when it was made.
    composition: Option<(Depth, Composition)>,
    top: Depth,
    bottom: Depth,
    changes: Changes,
}

impl Scene {
    pub fn new(size: (i32, i32)) -> Scene {
        Scene {
            size,
            background: Color::from_pixel(DEFAULT_BACKGROUND),
            coords: Coords::Pixels,
            autoflush: true,
            items: BTreeMap::new(),
            plots: Plots::new(size),
            mouse: Mouse::default(),
            buttons: BTreeSet::new(),
            lit: None,
            focus: None,
            caret_shown: false,
            composition: None,
            top: FIRST_DEPTH,
            bottom: FIRST_DEPTH,
            changes: Changes { everything: true, ..Changes::default() },
        }
    }

    /// A copy of what is drawn, which can be studied while the program goes on.
    pub fn snapshot(&self) -> Scene {
        let copy = |(depth, item): (&Depth, &SharedItem)| {
            let item = lock(item);
            let mut copy = Item::new(item.figure.clone());
            copy.drawn_at = item.drawn_at;
            (*depth, copy.shared())
        };
        Scene {
            background: self.background,
            coords: self.coords,
            items: self.items.iter().map(copy).collect(),
            plots: self.plots.clone(),
            top: self.top,
            ..Scene::new(self.size)
        }
    }

    pub fn background_pixel(&self) -> u32 {
        self.background.pixel().unwrap_or(DEFAULT_BACKGROUND)
    }

    /// No shape lies above this depth.
    pub fn top(&self) -> Depth {
        self.top
    }

    pub fn add(&mut self, item: SharedItem) -> Depth {
        self.top += 1;
        let depth = self.insert(self.top, item);
        if depth >= ENTRY_DEPTHS {
            self.set_focus(depth);
        }
        depth
    }

    /// Gives its depth, which for an Entry is higher.
    fn insert(&mut self, mut depth: Depth, item: SharedItem) -> Depth {
        let mut state = lock(&item);
        state.figure.coords = self.coords;
        state.set_presence(Presence::Drawn { autoflush: self.autoflush });
        match state.figure.form {
            Form::Button(..) => drop(self.buttons.insert(depth)),
            Form::Entry { .. } => depth += ENTRY_DEPTHS,
            _ => {}
        }
        drop(state);
        self.items.insert(depth, item);
        self.touch(depth);
        depth
    }

    pub fn remove(&mut self, depth: Depth) -> Option<SharedItem> {
        let item = self.items.remove(&depth)?;
        lock(&item).set_presence(Presence::Undrawn);
        self.buttons.remove(&depth);
        self.touch(depth);
        self.focus.take_if(|focus| *focus == depth);
        Some(item)
    }

    /// Moves an item to the top or the bottom, and gives its new depth.
    pub fn restack(&mut self, depth: Depth, to_top: bool) -> Option<Depth> {
        let had_focus = self.focus == Some(depth);
        let item = self.remove(depth)?;
        (self.top, self.bottom) = (self.top + u64::from(to_top), self.bottom - u64::from(!to_top));
        let new_depth = self.insert(if to_top { self.top } else { self.bottom }, item);
        if had_focus {
            self.focus = Some(new_depth);
        }
        Some(new_depth)
    }

    pub fn set_coords(&mut self, coords: Coords) {
        self.coords = coords;
        for item in self.items.values() {
            lock(item).figure.coords = coords;
        }
        self.touch_everything();
    }

    #[inline]
    pub fn autoflush(&self) -> bool {
        self.autoflush
    }

    pub fn set_autoflush(&mut self, on: bool) {
        if std::mem::replace(&mut self.autoflush, on) != on {
            for item in self.items.values() {
                lock(item).set_presence(Presence::Drawn { autoflush: on });
            }
        }
    }

    pub fn clear(&mut self) {
        self.clear_leaving(Presence::Undrawn);
    }

    pub fn clear_leaving(&mut self, presence: Presence) {
        for item in std::mem::take(&mut self.items).values() {
            lock(item).set_presence(presence);
        }
        self.buttons.clear();
        self.plots = Plots::new(self.size);
        self.focus = None;
        self.touch_everything();
    }

    /// What is drawn, from the bottom up, with each Button as its two parts.
    pub fn map_figures<T>(&self, mut look: impl FnMut(Depth, &Figure) -> T) -> Vec<T> {
        let mut seen = Vec::new();
        for (&depth, item) in &self.items {
            let figure = &lock(item).figure;
            match figure.button_parts(None, self.background_pixel()) {
                Some(parts) => seen.extend(parts.iter().map(|part| look(depth, part))),
                None => seen.push(look(depth, figure)),
            }
        }
        seen
    }

    #[inline]
    pub fn plot(&mut self, x: i32, y: i32, pixel: u32) {
        if self.plots.set(x, y, self.top, pixel) {
            self.changes.plotted = self.changes.plotted.union(Rect::sized(x, y, 1, 1));
        }
    }

    pub fn focus(&self) -> Option<Depth> {
        self.focus
    }

    pub fn set_focus(&mut self, depth: Depth) {
        if self.items.contains_key(&depth) {
            self.touch_focus();
            self.focus = Some(depth);
            self.touch_focus();
        }
    }

    pub fn caret_shown(&self) -> bool {
        self.caret_shown
    }

    pub fn show_caret(&mut self, shown: bool) {
        self.caret_shown = shown;
        self.touch_focus();
    }

    pub fn composition(&self) -> Option<&Composition> {
        let (depth, composition) = self.composition.as_ref()?;
        (self.focus == Some(*depth)).then_some(composition)
    }

    pub fn compose(&mut self, composition: Composition) {
        self.composition = self.focus.zip(Some(composition).filter(|it| !it.text.is_empty()));
        self.touch_focus();
    }

    /// The Entries, from the bottom up.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (Depth, &SharedItem)> {
        self.items.range(ENTRY_DEPTHS..).map(|(depth, item)| (*depth, item))
    }

    /// Changes the figure at a depth, if it is still drawn.
    pub fn edit<T>(&mut self, depth: Depth, change: impl FnOnce(&mut Figure) -> T) -> Option<T> {
        let result = change(&mut lock(self.items.get(&depth)?).figure);
        self.touch(depth);
        Some(result)
    }

    pub fn touch(&mut self, depth: Depth) {
        // Without this limit, a window that is never shown would remember every change.
        if self.changes.depths.len() > 2 * self.items.len() + 1024 {
            self.touch_everything();
        } else if !self.changes.everything {
            self.changes.depths.push(depth);
        }
    }

    pub fn touch_everything(&mut self) {
        self.changes.everything = true;
        self.changes.depths.clear();
    }

    fn touch_focus(&mut self) {
        if let Some(depth) = self.focus {
            self.touch(depth);
        }
    }

    pub fn has_changes(&self) -> bool {
        let Changes { everything, depths, plotted } = &self.changes;
        *everything || !depths.is_empty() || !plotted.is_empty()
    }

    pub fn take_changes(&mut self) -> Changes {
        self.relight();
        std::mem::take(&mut self.changes)
    }
}
