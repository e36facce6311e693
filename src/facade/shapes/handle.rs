//! What every public shape is inside.

use std::panic::Location;
use std::sync::Arc;

use crate::engine::hints::CopyWatch;
use crate::engine::runtime::{Change, Placement, Runtime, SharedShape};
use crate::engine::scene::{self, Bounds, Depth, Figure, Form, Item, Presence};
use crate::engine::{lock, render};
use crate::facade::window::GraphWin;
use crate::values::{Coords, Point};

/// It is `pub` only for the sealed trait that names it.
pub struct Handle(Arc<SharedShape>);

impl Handle {
    pub(super) fn new(form: Form) -> Handle {
        Handle::of(Item::new(Figure::new(form)))
    }

    fn of(item: Item) -> Handle {
        Handle(Arc::new(SharedShape { item: item.shared(), placement: None.into() }))
    }

    /// Another handle to the same shape.
    pub(super) fn share(&self) -> Handle {
        Handle(self.0.clone())
    }

    /// Changes its place, its form or its opacity.
    #[inline(always)]
    #[track_caller]
    pub(super) fn animate(&self, change: impl FnMut(&mut Figure)) {
        self.set(Change::Look, always(change));
    }

    /// Changes its style.
    #[track_caller]
    pub(super) fn edit<T>(&self, change: impl FnMut(&mut Figure) -> T) {
        self.set(Change::Style, always(change));
    }

    /// `set` says whether it made a difference.
    #[inline(always)]
    #[track_caller]
    pub(super) fn set(&self, change: Change, mut set: impl FnMut(&mut Figure) -> bool) {
        self.0.set(change, &mut set);
    }

    #[inline]
    pub(super) fn read<T>(&self, look: impl FnOnce(&Figure) -> T) -> T {
        Runtime::note_call();
        look(&lock(&self.0.item).figure)
    }

    /// Like `read`, for a question that a program may ask of a trial copy.
    pub(super) fn measure<T>(&self, look: impl FnOnce(&Figure) -> T) -> T {
        Runtime::note_call();
        let item = lock(&self.0.item);
        item.copy_watch.as_deref().inspect(|watch| watch.note_measured());
        look(&item.figure)
    }

    pub(super) fn copy_watch(&self) -> Option<Arc<CopyWatch>> {
        lock(&self.0.item).copy_watch.clone()
    }

    #[track_caller]
    pub(super) fn words(&self) -> String {
        let (words, is_entry) = self.read(|figure| {
            let words = figure.form.lettering().unwrap_or_default().0.to_string();
            (words, matches!(figure.form, Form::Entry { .. }))
        });
        if is_entry {
            let caller = Location::caller();
            self.copy_watch().inspect(|watch| watch.note_reading(caller));
            let is_abandoned = lock(&self.0.item).presence() == Presence::Abandoned;
            Runtime::current().note_entry_read(is_abandoned);
        }
        words
    }

    pub(super) fn focus(&self) {
        self.0.in_scene(|scene, depth| scene.set_focus(*depth));
    }

    pub(super) fn is_drawn(&self) -> bool {
        lock(&self.0.item).is_drawn()
    }

    #[track_caller]
    pub(super) fn draw(&self, win: &GraphWin) {
        Runtime::note_call();
        let mut item = lock(&self.0.item);
        if item.is_drawn() {
            let (kind, Point { x, y }) = (item.figure.form.kind(), item.figure.center());
            drop(item);
            panic!(
                "the {kind} at ({x}, {y}) is already drawn; check is_drawn() or call undraw() first, \
                 or draw a clone() for a second one"
            );
        }
        item.tells_every_change = win.0.runtime.driver.needs_every_change();
        let was_drawn_before = item.drawn_at.replace(Location::caller()).is_some();
        item.copy_watch.iter().for_each(CopyWatch::note_drawn);
        drop(item);
        let Some(depth) = win.draw_with(|state| state.scene.add(self.0.item.clone())) else {
            return lock(&self.0.item).set_presence(Presence::Abandoned);
        };
        *lock(&self.0.placement) =
            Some(Placement { runtime: win.0.runtime.clone(), window: win.0.window.clone(), depth });
        // Drawing a shape again is one more way to animate it.
        if was_drawn_before {
            self.animate(|_| ());
        }
    }

    #[track_caller]
    pub(super) fn undraw(&self) {
        let placement = lock(&self.0.placement).take();
        match placement {
            Some(it) => drop(it.runtime.edit(&it.window, |state| state.scene.remove(it.depth))),
            // It may be a clone that the program takes for the drawn shape.
            None => self.set(Change::Style, |_| false),
        }
    }

    pub(super) fn restack(&self, to_top: bool) {
        self.0.in_scene(|scene, depth| *depth = scene.restack(*depth, to_top).unwrap_or(*depth));
    }

    pub(super) fn contains(&self, point: Point) -> bool {
        let coords = self.coords().unwrap_or_default();
        self.measure(|figure| figure.contains(point, coords, render::pixel_size(figure)))
    }

    /// A shape that is not drawn is taken to be in the other's window.
    pub(super) fn overlaps(&self, other: &Handle) -> bool {
        let (ours, theirs) = (self.coords(), other.coords());
        let (ours, theirs) =
            (ours.or(theirs).unwrap_or_default(), theirs.or(ours).unwrap_or_default());
        // One shape is locked at a time, since the two may be the same.
        let ((our_size, our_bounds), (their_size, their_bounds)) =
            (self.solid_bounds(ours), other.solid_bounds(theirs));
        let solid = |shape: &Handle, coords: Coords, size, near| {
            shape.read(|figure| figure.solid(coords, size, near))
        };
        our_bounds.meets(&their_bounds)
            && scene::any_touch(
                &solid(self, ours, our_size, their_bounds),
                &solid(other, theirs, their_size, our_bounds),
            )
    }

    fn solid_bounds(&self, coords: Coords) -> ((i32, i32), Bounds) {
        self.measure(|figure| {
            let size = render::pixel_size(figure);
            (size, figure.solid_bounds(coords, size))
        })
    }

    /// Points whose box is the shape's, in the window's coordinates.
    pub(super) fn hull(&self) -> Vec<Point> {
        self.read(|figure| {
            let hull = figure.hull(figure.coords, render::pixel_size(figure));
            hull.into_iter().map(|pixel| figure.coords.to_world(pixel)).collect()
        })
    }

    pub(super) fn can_turn(&self) -> bool {
        self.read(Figure::can_turn)
    }

    /// Where a point in this shape's window goes when it is turned about another.
    pub(super) fn carry(&self, point: Point, pivot: Point, degrees: f64) -> Point {
        let mut dot = Figure { coords: self.read(|it| it.coords), ..Figure::new(Form::Dot(point)) };
        dot.rotate(Some(pivot), degrees);
        dot.center()
    }

    pub(super) fn depth(&self) -> Option<Depth> {
        lock(&self.0.placement).as_ref().map(|placement| placement.depth)
    }

    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0.item).addr()
    }

    pub(super) fn coords(&self) -> Option<Coords> {
        let item = lock(&self.0.item);
        item.is_drawn().then_some(item.figure.coords)
    }
}

#[inline(always)]
fn always<T>(mut change: impl FnMut(&mut Figure) -> T) -> impl FnMut(&mut Figure) -> bool {
    move |figure| {
        change(figure);
        true
    }
}

/// An independent copy that is not drawn.
impl Clone for Handle {
    #[track_caller]
    fn clone(&self) -> Handle {
        Runtime::note_call();
        Handle::of(lock(&self.0.item).copy(Location::caller()))
    }
}
