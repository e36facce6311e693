//! The marks that a figure leaves on the canvas, all in device pixels.

use super::geometry::View;
use super::stencil::Pattern;
use crate::scene::SharedItem;
use crate::values::{Color, Point, Rect};

pub(super) enum Mark {
    Solid {
        area: Rect,
        pixel: u32,
    },
    /// A border just inside `area`.
    Frame {
        area: Rect,
        thickness: i32,
        pixel: u32,
    },
    /// Only the part inside `window` is painted.
    Stencil {
        pattern: Pattern,
        area: Rect,
        window: Rect,
        pixel: u32,
    },
    /// The pixels of an Image, which covers the logical pixels `place`.
    Picture {
        item: SharedItem,
        place: Rect,
    },
}

/// One figure, ready to paint.
pub(super) struct Drawing {
    /// The part of the window that the marks can touch.
    pub bounds: Rect,
    pub marks: Vec<Mark>,
    pub caption: Option<Box<Caption>>,
}

/// The words of a Text or an Entry as the last frame showed them, and their centre in logical pixels.
#[derive(Clone)]
pub(crate) struct Caption {
    pub text: String,
    pub center: Point,
}

impl Drawing {
    pub fn new() -> Drawing {
        Drawing { bounds: Rect::EMPTY, marks: Vec::with_capacity(2), caption: None }
    }

    pub fn add(&mut self, mark: Mark, view: View) {
        let area = match &mark {
            Mark::Solid { area, .. } | Mark::Frame { area, .. } => *area,
            Mark::Stencil { area, window, .. } => area.intersection(*window),
            Mark::Picture { place, .. } => view.rect(*place),
        };
        if area.touches(view.bounds) {
            self.bounds = self.bounds.union(area.intersection(view.bounds));
            self.marks.push(mark);
        }
    }

    pub fn fill(&mut self, area: Rect, color: Color, view: View) {
        if let Some(pixel) = color.pixel() {
            self.add(Mark::Solid { area, pixel }, view);
        }
    }

    /// For an Image that has not moved since `old`: the area of its `changed` pixels.
    pub fn changed_part(&self, old: &Drawing, changed: Rect, view: View) -> Option<Rect> {
        match (self.marks.as_slice(), old.marks.as_slice()) {
            ([Mark::Picture { place, .. }], [Mark::Picture { place: was, .. }]) if place == was => {
                let (left, top) = (place.left + changed.left, place.top + changed.top);
                let changed = Rect::sized(left, top, changed.width(), changed.height());
                Some(view.rect(changed).intersection(self.bounds))
            }
            _ => None,
        }
    }
}
