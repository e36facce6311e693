//! The drawing operations that paint each figure, all in device pixels.

use super::stencils::StencilKey;
use crate::engine::lock;
use crate::engine::paint::{Bitmap, Line, Mapping, View};
use crate::engine::scene::{Figure, Form, SharedItem};
use crate::values::{Angle, Color, Coords, Font, Layout, Point, Rect};

pub(super) struct DrawOp {
    /// It touches nothing outside this.
    pub area: Rect,
    pub paint: Paint,
}

pub(super) enum Paint {
    /// All of the area.
    Solid { pixel: u32 },
    /// A border just inside it.
    Frame { thickness: i32, pixel: u32 },
    /// One slanted line.
    Line { line: Line, pixel: u32 },
    /// The area begins `skipped` columns and rows into the stencil.
    Stencil { key: StencilKey, skipped: (i32, i32), pixel: u32 },
    /// The pixels of an Image, which covers the logical pixels `place`.
    Picture { item: SharedItem, place: Rect },
    /// A turned Image or Text, or a glyph in colours of its own.
    Mapped { bitmap: Bitmap, mapping: Mapping },
}

/// One figure, ready to paint.
pub(super) struct DisplayItem {
    /// The part of the window that the operations can touch.
    pub bounds: Rect,
    pub ops: Vec<DrawOp>,
    /// Of 255. The operations are faded together, so a fill does not show through its outline.
    pub alpha: u8,
    pub shown_text: Option<Box<ShownText>>,
}

/// The words of a Text or an Entry as the last frame showed them, and their centre in logical pixels.
#[derive(Clone)]
pub(crate) struct ShownText {
    pub text: String,
    pub center: Point,
    /// The operations from this one on paint it.
    pub(super) first_op: usize,
    /// For an upright Text that lies wholly in the window, whose glyphs can be moved as they are.
    pub(super) setting: Option<Setting>,
}

/// All but its words that decides a Text's glyphs. Places are in logical pixels.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub style: (Font, Layout, Color),
    pub anchor: Point,
    /// Holds all the ink.
    pub reach: Rect,
}

impl DisplayItem {
    pub fn new() -> DisplayItem {
        DisplayItem { bounds: Rect::EMPTY, ops: Vec::new(), alpha: u8::MAX, shown_text: None }
    }

    /// Makes it blank, but keeps its memory.
    pub fn clear(&mut self) {
        self.ops.clear();
        (self.bounds, self.shown_text) = (Rect::EMPTY, None);
    }

    /// Whether it is sure to hide all that lies under it in `area`.
    pub fn hides(&self, area: Rect, view: View) -> bool {
        if self.alpha < u8::MAX || !self.bounds.encloses(area) {
            return false;
        }
        match self.ops.first() {
            Some(DrawOp { area: solid, paint: Paint::Solid { .. } }) => solid.encloses(area),
            Some(DrawOp { paint: Paint::Picture { item, place }, .. }) => {
                let Form::Image { bitmap, .. } = &lock(item).figure.form else { return false };
                let part = view.logical_around(area).intersection(*place);
                !part.is_empty() && bitmap.hides(part.shifted(-place.left, -place.top))
            }
            _ => false,
        }
    }

    pub fn begin_text(&mut self, text: &str, center: Point, setting: Option<Setting>) {
        let (text, first_op) = (text.to_string(), self.ops.len());
        self.shown_text = Some(Box::new(ShownText { text, center, first_op, setting }));
    }

    /// Moves a Text's glyphs, which is much quicker than setting them again. False if more than its
    /// place has changed, or the pixels would differ.
    pub fn move_text(&mut self, figure: &Figure, coords: Coords, view: View) -> bool {
        let Form::Text { anchor, text, font, layout } = &figure.form else { return false };
        let Some(shown) = self.shown_text.as_deref_mut() else { return false };
        let Some(setting) = &mut shown.setting else { return false };
        let anchor = coords.to_pixel(figure.placing(coords).apply(*anchor));
        let step = anchor.minus(setting.anchor);
        let reach = setting.reach.moved(step);
        let is_only_moved = figure.rotation.angle == Angle::ZERO
            && setting.style == (*font, *layout, figure.fill)
            && shown.text == *text;
        // A tall pile of accents reaches further than any line was thought to.
        let stays_whole = view.rect(setting.reach).encloses(self.bounds)
            && view.bounds.encloses(view.rect(reach));
        if !is_only_moved || !stays_whole || view.scale.fract() != 0.0 {
            return false;
        }
        (setting.anchor, setting.reach, shown.center) = (anchor, reach, shown.center.plus(step));
        let (dx, dy) = ((step.x * view.scale) as i32, (step.y * view.scale) as i32);
        self.bounds = self.bounds.shifted(dx, dy);
        for op in &mut self.ops {
            op.area = op.area.shifted(dx, dy);
        }
        true
    }

    #[inline]
    pub fn add(&mut self, area: Rect, paint: Paint, view: View) {
        if area.touches(view.bounds) {
            self.bounds = self.bounds.union(area.intersection(view.bounds));
            if self.ops.capacity() == 0 {
                self.ops.reserve_exact(2);
            }
            self.ops.push(DrawOp { area, paint });
        }
    }

    pub fn fill(&mut self, area: Rect, color: Color, view: View) {
        if let Some(pixel) = color.pixel() {
            self.add(area, Paint::Solid { pixel }, view);
        }
    }

    /// For an upright Image, its place and its alpha.
    pub fn picture(&self) -> Option<(Rect, u8)> {
        match self.ops.as_slice() {
            [DrawOp { paint: Paint::Picture { place, .. }, .. }] => Some((*place, self.alpha)),
            _ => None,
        }
    }
}
