//! Turns a scene into pixels, repainting only what has changed.

mod cache;
mod canvas;
mod color_glyphs;
mod damage;
mod display_list;
pub(crate) mod entry;
mod fallback;
mod figures;
mod fonts;
mod geometry;
mod line;
mod loaded_fonts;
mod outline;
mod shaping;
mod stencil;
mod system_fonts;
#[cfg(test)]
mod tests;
mod text;
mod text_line;
mod turned;

use std::collections::BTreeMap;

pub(crate) use canvas::Canvas;
pub(crate) use damage::Damage;
pub(crate) use display_list::ShownText;
use display_list::{DisplayItem, DrawOp};
use geometry::View;
pub(crate) use loaded_fonts::load as load_font;
use stencil::Stencils;

use crate::scene::{
    DEFAULT_BACKGROUND, Depth, ENTRY_DEPTHS, Figure, Form, Light, Scene, SharedItem,
};
use crate::values::{Rect, lock};

/// The size in logical pixels of a Text, an Entry or an Image.
pub(crate) fn pixel_size(figure: &Figure) -> (i32, i32) {
    match &figure.form {
        Form::Text { text, font, layout, .. } => text::measure(text, *font, *layout),
        Form::Entry { editor, .. } => entry::size(editor),
        Form::Image { bitmap, .. } => (bitmap.width, bitmap.height),
        _ => (0, 0),
    }
}

/// Paints a scene from nothing, and leaves it as it is.
pub(crate) fn fresh_picture(scene: &Scene, scale: f64, with_caret: bool) -> Canvas {
    let mut renderer = Renderer::new(scene.size, scale);
    renderer.background = scene.background.pixel().unwrap_or(DEFAULT_BACKGROUND);
    renderer.lit = scene.lit_button();
    for (&depth, item) in &scene.items {
        let display_item = renderer.prepare(scene, depth, item, &lock(item).figure, with_caret);
        renderer.display_list.insert(depth, display_item);
    }
    renderer.painted_top = scene.top();
    renderer.repaint(scene, renderer.view.bounds);
    renderer.canvas
}

/// One window's picture, with what it takes to keep it up to date.
pub(crate) struct Renderer {
    view: View,
    canvas: Canvas,
    display_list: BTreeMap<Depth, DisplayItem>,
    stencils: Stencils,
    /// As of the last frame.
    background: u32,
    lit: Option<(Depth, Light)>,
    /// Shapes above this depth have not been painted yet.
    painted_top: Depth,
}

impl Renderer {
    pub fn new(size: (i32, i32), scale: f64) -> Renderer {
        let view = View::new(size, scale);
        Renderer {
            view,
            canvas: Canvas::new(view.bounds.right, view.bounds.bottom, DEFAULT_BACKGROUND),
            display_list: BTreeMap::new(),
            stencils: Stencils::default(),
            background: DEFAULT_BACKGROUND,
            lit: None,
            painted_top: 0,
        }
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
        let mut changes = scene.take_changes();
        self.lit = scene.lit;
        let mut damage = Damage::default();
        if changes.everything {
            self.background = scene.background.pixel().unwrap_or(DEFAULT_BACKGROUND);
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
        for depth in changes.depths {
            self.refresh(scene, depth, &mut damage);
        }
        for &area in damage.areas() {
            self.repaint(scene, area);
        }
        self.paint_new_shapes(&mut damage);
        self.painted_top = scene.top();
        damage
    }

    /// The texts whose words are `wanted` and of which something can be seen, from the bottom up.
    pub fn visible_texts(
        &mut self,
        scene: &Scene,
        wanted: impl Fn(&str) -> bool,
    ) -> Vec<(Depth, ShownText)> {
        let texts = self
            .display_list
            .iter()
            .filter_map(|(depth, it)| Some((*depth, it.shown_text.as_deref()?)));
        let texts: Vec<_> = texts
            .filter(|(_, it)| wanted(&it.text))
            .map(|(depth, it)| (depth, it.clone()))
            .collect();
        texts.into_iter().filter(|(depth, it)| self.shows(scene, *depth, it.first_op)).collect()
    }

    /// Whether the picture would be different without the last operations of the item at this depth.
    pub fn shows(&mut self, scene: &Scene, depth: Depth, first_op: usize) -> bool {
        let Some(area) = self.display_list.get(&depth).map(|it| it.bounds) else { return false };
        let on_screen = self.canvas.copy_of(area);
        // Plots and Images are painted as they are now, which may not have been flushed.
        self.repaint(scene, area);
        let with = self.canvas.copy_of(area);
        let ops = self.display_list.get_mut(&depth).map(|it| it.ops.split_off(first_op));
        self.repaint(scene, area);
        self.display_list.entry(depth).and_modify(|it| it.ops.extend(ops.unwrap_or_default()));
        let differs = self.canvas.copy_of(area) != with;
        self.canvas.put_back(area, &on_screen);
        differs && (with == on_screen || on_screen.iter().any(|pixel| *pixel != on_screen[0]))
    }

    fn prepare(
        &mut self,
        scene: &Scene,
        depth: Depth,
        item: &SharedItem,
        figure: &Figure,
        with_caret: bool,
    ) -> DisplayItem {
        let focus = (scene.focus() == Some(depth)).then(|| entry::Focus {
            with_caret,
            composition: scene.composition().filter(|_| with_caret),
        });
        let light = self.lit.filter(|(lit, _)| *lit == depth).map(|(_, light)| light);
        let parts = figure.button_parts(light, self.background);
        let mut display_item = DisplayItem::new();
        display_item.alpha = (figure.opacity * 255.0 + 0.5) as u8;
        for part in parts.as_ref().map_or(std::slice::from_ref(figure), |parts| parts) {
            figures::draw(
                &mut display_item,
                (part, item),
                scene.coords,
                self.view,
                focus,
                &mut self.stencils,
            );
        }
        display_item
    }

    fn refresh(&mut self, scene: &Scene, depth: Depth, damage: &mut Damage) {
        let Some(item) = scene.items.get(&depth) else {
            if let Some(old) = self.display_list.remove(&depth) {
                damage.add(old.bounds);
            }
            return;
        };
        let mut state = lock(item);
        state.shown = true;
        let new = self.prepare(scene, depth, item, &state.figure, scene.caret_shown());
        let old = self.display_list.get(&depth);
        let mut changed_pixels = None;
        if let Form::Image { changed, .. } = &mut state.figure.form {
            let changed = std::mem::take(changed);
            changed_pixels = old.and_then(|old| new.changed_part(old, changed, self.view));
        }
        if let Some(area) = changed_pixels {
            damage.add(area);
        } else if depth <= self.painted_top || depth >= ENTRY_DEPTHS {
            damage.add(old.map_or(Rect::EMPTY, |old| old.bounds));
            damage.add(new.bounds);
        }
        self.display_list.insert(depth, new);
    }

    fn repaint(&mut self, scene: &Scene, area: Rect) {
        let Renderer { view, canvas, display_list, stencils, background, painted_top, .. } = self;
        canvas.fill(area, *background);
        let plots = scene.plots.runs_in(view.logical_around(area));
        let mut plots = plots.iter().peekable();
        let mut paint_plots_under = |depth: Depth, canvas: &mut Canvas| {
            while let Some(run) = plots.next_if(|run| run.depth < depth) {
                canvas.fill(view.rect(run.area).intersection(area), run.pixel);
            }
        };
        for (&depth, display_item) in display_list.iter() {
            if display_item.bounds.touches(area) && (depth <= *painted_top || depth >= ENTRY_DEPTHS)
            {
                paint_plots_under(depth, canvas);
                paint(display_item, area, *view, canvas, stencils);
            }
        }
        paint_plots_under(Depth::MAX, canvas);
    }

    fn paint_new_shapes(&mut self, damage: &mut Damage) {
        let Renderer { view, canvas, display_list, stencils, painted_top, .. } = self;
        let mut covered = Rect::EMPTY;
        for (&depth, display_item) in display_list.range(*painted_top + 1..) {
            // An Entry is opaque here, so painting it once more only restores what was covered.
            if depth < ENTRY_DEPTHS || display_item.bounds.touches(covered) {
                paint(display_item, view.bounds, *view, canvas, stencils);
                covered = covered.union(display_item.bounds);
                damage.add(display_item.bounds);
            }
        }
    }
}

fn paint(
    display_item: &DisplayItem,
    area: Rect,
    view: View,
    canvas: &mut Canvas,
    stencils: &mut Stencils,
) {
    let clip = area.intersection(display_item.bounds);
    if clip.is_empty() {
        return;
    }
    let before = (display_item.alpha < u8::MAX).then(|| canvas.copy_of(clip));
    for op in &display_item.ops {
        match op {
            DrawOp::Solid { area, pixel } => canvas.fill(area.intersection(clip), *pixel),
            DrawOp::Frame { area, thickness, pixel } => {
                canvas.frame(*area, *thickness, clip, *pixel)
            }
            DrawOp::Stencil { key, area, window, pixel } => {
                let clip = clip.intersection(*window);
                if area.touches(clip) {
                    canvas.stamp(stencils.get(key), (area.left, area.top), clip, *pixel);
                }
            }
            DrawOp::ColorGlyph { bitmap, area, window } => {
                let clip = clip.intersection(*window).intersection(*area);
                if !clip.is_empty() {
                    canvas.overlay(bitmap, *area, View { scale: 1.0, ..view }, clip);
                }
            }
            DrawOp::Picture { item, place } => {
                if let Form::Image { bitmap, .. } = &lock(item).figure.form {
                    canvas.overlay(bitmap, *place, view, clip);
                }
            }
            DrawOp::TurnedPicture { item, mapping } => {
                if let Form::Image { bitmap, .. } = &lock(item).figure.form {
                    mapping.paint(bitmap, clip, canvas);
                }
            }
            DrawOp::TurnedBitmap { bitmap, mapping } => mapping.paint(bitmap, clip, canvas),
        }
    }
    if let Some(before) = before {
        canvas.fade(clip, &before, display_item.alpha.into());
    }
}
