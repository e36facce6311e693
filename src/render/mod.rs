//! Turns a scene into pixels, repainting only what has changed.

mod cache;
mod color_glyphs;
mod display_list;
pub(crate) mod entry;
mod fallback;
mod figures;
mod fonts;
mod geometry;
mod loaded_fonts;
mod outline;
mod shaping;
mod stack;
mod stencils;
mod system_fonts;
#[cfg(test)]
mod tests;
mod text;
mod text_line;
mod turned;

pub(crate) use display_list::ShownText;
use display_list::{DisplayItem, DrawOp};
use graphwin_paint::View;
pub(crate) use graphwin_paint::{Canvas, Damage};
pub(crate) use loaded_fonts::load as load_font;
use stack::Stack;
use stencils::Stencils;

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
        renderer.prepare(scene, depth, item, &lock(item).figure, with_caret);
    }
    renderer.painted_top = scene.top();
    renderer.repaint(scene, renderer.view.bounds);
    renderer.canvas
}

/// One window's picture, with what it takes to keep it up to date.
pub(crate) struct Renderer {
    view: View,
    canvas: Canvas,
    display_list: Stack,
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
            display_list: Stack::new(view.bounds),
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
            .items()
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
        let Some(area) = self.display_list.items().get(&depth).map(|it| it.bounds) else {
            return false;
        };
        let on_screen = self.canvas.copy_of(area);
        // Plots and Images are painted as they are now, which may not have been flushed.
        self.repaint(scene, area);
        let with = self.canvas.copy_of(area);
        let ops = self.display_list.edit(depth, |it| it.ops.split_off(first_op));
        self.repaint(scene, area);
        self.display_list.edit(depth, |it| it.ops.extend(ops));
        let differs = self.canvas.copy_of(area) != with;
        self.canvas.put_back(area, &on_screen);
        differs && (with == on_screen || on_screen.iter().any(|pixel| *pixel != on_screen[0]))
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
        let (view, stencils) = (self.view, &mut self.stencils);
        self.display_list.edit(depth, |display_item| {
            let (old_bounds, old_picture) = (display_item.bounds, display_item.picture());
            display_item.clear();
            display_item.alpha = (figure.opacity * 255.0 + 0.5) as u8;
            for part in parts.as_ref().map_or(std::slice::from_ref(figure), |parts| parts) {
                figures::draw(display_item, (part, item), scene.coords, view, focus, stencils);
            }
            match (&figure.form, old_picture) {
                (Form::Image { changed, .. }, Some((place, _)))
                    if display_item.picture() == old_picture =>
                {
                    let (left, top) = (place.left + changed.left, place.top + changed.top);
                    let changed = Rect::sized(left, top, changed.width(), changed.height());
                    [view.rect(changed).intersection(old_bounds), Rect::EMPTY]
                }
                _ => [old_bounds, display_item.bounds],
            }
        })
    }

    fn refresh(&mut self, scene: &Scene, depth: Depth, damage: &mut Damage) {
        let Some(item) = scene.items.get(&depth) else {
            if let Some(old) = self.display_list.remove(depth) {
                damage.add(old.bounds);
            }
            return;
        };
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

    fn repaint(&mut self, scene: &Scene, area: Rect) {
        let Renderer { view, canvas, display_list, stencils, background, painted_top, .. } = self;
        let mut items = display_list.touching(area);
        items.retain(|(depth, _)| *depth <= *painted_top || *depth >= ENTRY_DEPTHS);
        let cover = items.iter().rposition(|(_, it)| it.hides(area, *view));
        if cover.is_none() {
            canvas.fill(area, *background);
        }
        let plots = scene.plots.runs_in(view.logical_around(area));
        let mut plots = plots.as_slice();
        let mut paint_plots_under = |depth: Depth, canvas: &mut Canvas| {
            while let [run, rest @ ..] = plots
                && run.depth < depth
            {
                canvas.fill(view.rect(run.area).intersection(area), run.pixel);
                plots = rest;
            }
        };
        for &(depth, display_item) in &items[cover.unwrap_or(0)..] {
            paint_plots_under(depth, canvas);
            paint(display_item, area, *view, canvas, stencils);
        }
        paint_plots_under(Depth::MAX, canvas);
    }

    fn paint_new_shapes(&mut self, damage: &mut Damage) {
        let Renderer { view, canvas, display_list, stencils, painted_top, .. } = self;
        let mut covered = Rect::EMPTY;
        for (&depth, display_item) in display_list.items().range(*painted_top + 1..) {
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
