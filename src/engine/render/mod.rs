//! Turns a scene into pixels, repainting only what has changed.

mod display_list;
pub(crate) mod entry;
mod figures;
mod geometry;
mod layers;
mod outline;
mod painters;
mod sharing;
mod stack;
mod stencils;
#[cfg(test)]
mod tests;
mod text;
mod turned;
mod visibility;

use std::time::Instant;

pub(crate) use display_list::ShownText;
pub(crate) use painters::Threads;
pub(crate) use visibility::Hidden;

use super::hints::FrameWatch;
use super::lock;
use super::paint::{Canvas, Damage, View};
use super::scene::{
    DEFAULT_BACKGROUND, Depth, ENTRY_DEPTHS, Figure, Form, Light, Scene, SharedItem,
};
use crate::values::Rect;
use layers::Layers;
use painters::Painters;
use stack::Stack;

/// The size in logical pixels of a Text, an Entry or an Image.
pub(crate) fn pixel_size(figure: &Figure) -> (i32, i32) {
    match &figure.form {
        Form::Text { text, font, layout, .. } => text::Block::new(text, *font, *layout).size(),
        Form::Entry { editor, .. } => entry::size(editor),
        Form::Image { bitmap, .. } => (bitmap.width, bitmap.height),
        _ => (0, 0),
    }
}

/// Paints a scene from nothing, and leaves it as it is.
pub(crate) fn fresh_picture(scene: &Scene, scale: f64, with_caret: bool) -> Canvas {
    let mut renderer = Renderer::prepared(scene, scale, with_caret);
    renderer.repaint(scene, renderer.view.bounds, |_| true);
    renderer.canvas
}

/// One window's picture, with what it takes to keep it up to date.
pub(crate) struct Renderer {
    view: View,
    canvas: Canvas,
    display_list: Stack,
    painters: Painters,
    /// Only for a window that somebody sees.
    frame_watch: Option<FrameWatch>,
    /// As of the last frame.
    background: u32,
    lit: Option<(Depth, Light)>,
    /// Shapes above this depth have not been painted yet.
    painted_top: Depth,
}

impl Renderer {
    pub fn new(size: (i32, i32), scale: f64, threads: Threads) -> Renderer {
        let view = View::new(size, scale);
        Renderer {
            view,
            canvas: Canvas::new(view.bounds.right, view.bounds.bottom, DEFAULT_BACKGROUND),
            display_list: Stack::new(view.bounds),
            painters: Painters::new(threads),
            frame_watch: matches!(threads, Threads::Two).then(FrameWatch::default),
            background: DEFAULT_BACKGROUND,
            lit: None,
            painted_top: 0,
        }
    }

    /// Ready to paint any part of a scene, which it leaves as it is.
    pub fn prepared(scene: &Scene, scale: f64, with_caret: bool) -> Renderer {
        let mut renderer = Renderer::new(scene.size, scale, Threads::One);
        renderer.background = scene.background_pixel();
        renderer.lit = scene.lit_button();
        for (&depth, item) in &scene.items {
            renderer.prepare(scene, depth, item, &lock(item).figure, with_caret);
        }
        renderer.painted_top = scene.top();
        renderer
    }

    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// Whether `update` has ever been called.
    pub fn has_frame(&self) -> bool {
        self.painted_top > 0
    }

    /// Brings the picture up to date, and says which parts of it changed.
    pub fn update(&mut self, scene: &mut Scene) -> Damage {
        let began = Instant::now();
        let mut changes = scene.take_changes();
        self.lit = scene.lit;
        let mut damage = Damage::default();
        if changes.everything {
            self.background = scene.background_pixel();
            self.display_list.clear();
            changes.depths = scene.items.keys().copied().collect();
            damage.add(self.view.bounds);
        }
        // New shapes can go straight on top of the old picture, unless plots lie among them or
        // they would show through an Entry.
        let has_faded_entry = scene.entries().any(|(_, item)| lock(item).figure.opacity < 1.0);
        if changes.everything || !changes.plotted.is_empty() || has_faded_entry {
            self.painted_top = scene.top();
            damage.add(self.view.rect(changes.plotted));
        }
        changes.depths.sort_unstable();
        changes.depths.dedup();
        // The next item is often the next that has changed, and then needs no search.
        let mut onward = scene.items.range(..).peekable();
        for depth in changes.depths {
            if onward.peek().is_some_and(|(next, _)| **next < depth) {
                onward = scene.items.range(depth..).peekable();
            }
            match onward.next_if(|(next, _)| **next == depth) {
                Some((_, item)) => self.refresh(scene, depth, item, &mut damage),
                None => damage.add(self.display_list.remove(depth)),
            }
        }
        self.paint_frame(scene, &mut damage);
        self.painted_top = scene.top();
        if let Some(watch) = &mut self.frame_watch {
            watch.note_frame(began);
        }
        damage
    }

    /// Makes the display item for a figure, and gives the areas that may look different for it.
    fn prepare(
        &mut self,
        scene: &Scene,
        depth: Depth,
        item: &SharedItem,
        figure: &Figure,
        with_caret: bool,
    ) -> [Rect; 2] {
        let focus = (scene.focus() == Some(depth)).then(|| entry::Focus {
            with_caret,
            composition: scene.composition().filter(|_| with_caret),
        });
        let light = self.lit.filter(|(lit, _)| *lit == depth).map(|(_, light)| light);
        let parts = figure.button_parts(light, self.background);
        let (view, stencils) = (self.view, self.painters.stencils());
        self.display_list.edit(depth, |display_item| {
            let (old_bounds, old_picture) = (display_item.bounds, display_item.picture());
            display_item.alpha = (figure.opacity * 255.0 + 0.5) as u8;
            if display_item.move_text(figure, scene.coords, view) {
                return [old_bounds, display_item.bounds];
            }
            display_item.clear();
            for part in parts.as_ref().map_or(std::slice::from_ref(figure), |parts| parts) {
                figures::draw(display_item, (part, item), scene.coords, view, focus, stencils);
            }
            match (&figure.form, old_picture) {
                (Form::Image { changed, .. }, Some((place, _)))
                    if display_item.picture() == old_picture =>
                {
                    let changed = changed.shifted(place.left, place.top);
                    [view.rect(changed).intersection(old_bounds), Rect::EMPTY]
                }
                _ => [old_bounds, display_item.bounds],
            }
        })
    }

    fn refresh(&mut self, scene: &Scene, depth: Depth, item: &SharedItem, damage: &mut Damage) {
        let mut state = lock(item);
        state.shown = true;
        let [old, new] = self.prepare(scene, depth, item, &state.figure, scene.caret_shown());
        if let Form::Image { changed, .. } = &mut state.figure.form {
            *changed = Rect::EMPTY;
        }
        if depth <= self.painted_top || depth >= ENTRY_DEPTHS {
            damage.add(old);
            damage.add(new);
        }
    }

    fn repaint(&mut self, scene: &Scene, area: Rect, is_shown: impl Fn(Depth) -> bool) {
        let mut items = self.display_list.up_to(area, self.painted_top);
        items.retain(|(depth, _)| is_shown(*depth));
        let layers =
            [Layers::from_background(area, items, self.background, &scene.plots, self.view)];
        self.painters.paint(&layers, &mut self.canvas);
    }

    /// Repaints the damage, and then adds the new shapes to the picture and to it.
    fn paint_frame(&mut self, scene: &Scene, damage: &mut Damage) {
        let mut all: Vec<_> = damage
            .areas()
            .iter()
            .map(|&area| {
                let items = self.display_list.up_to(area, self.painted_top);
                Layers::from_background(area, items, self.background, &scene.plots, self.view)
            })
            .collect();
        let (mut covered, mut new) = (Rect::EMPTY, Vec::new());
        for (&depth, item) in self.display_list.items().range(self.painted_top + 1..) {
            // An Entry is opaque here, so painting it once more only restores what was covered.
            if depth < ENTRY_DEPTHS || item.bounds.touches(covered) {
                new.push((depth, item));
                covered = covered.union(item.bounds);
                damage.add(item.bounds);
            }
        }
        all.push(Layers::on_top(covered, new, self.view));
        self.painters.paint(&all, &mut self.canvas);
    }
}
