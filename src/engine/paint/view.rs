//! Logical pixels and device pixels.

use crate::values::{Rect, floor};

/// A window's size in device pixels, and how many of those make a logical pixel.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub scale: f64,
    pub bounds: Rect,
}

impl View {
    pub fn new((width, height): (i32, i32), scale: f64) -> View {
        let side = |logical: i32| ((f64::from(logical) * scale).round() as i32).max(1);
        View { scale, bounds: Rect::new(0, 0, side(width), side(height)) }
    }

    /// The first device pixel of a logical one.
    #[inline]
    pub fn device(self, logical: f64) -> f64 {
        floor(logical * self.scale + 0.5)
    }

    /// The logical pixel that a device pixel belongs to: the inverse of `device`.
    #[inline]
    pub fn logical(self, device: i32) -> i32 {
        ((f64::from(device) + 0.5) / self.scale).ceil() as i32 - 1
    }

    /// A line's width in device pixels. It is the same wherever the line lies.
    #[inline]
    pub fn thickness(self, logical: i32) -> i32 {
        (self.device(logical.into()) as i32).max(1)
    }

    #[inline]
    pub fn rect(self, logical: Rect) -> Rect {
        if self.scale == 1.0 {
            return logical;
        }
        let Rect { left, top, right, bottom } = logical;
        let edge = |at: i32| self.device(at.into());
        Rect::clamped(edge(left), edge(top), edge(right), edge(bottom))
    }

    #[inline]
    pub fn logical_around(self, device: Rect) -> Rect {
        let Rect { left, top, right, bottom } = device;
        let cell = |at| self.logical(at);
        Rect::new(cell(left), cell(top), cell(right) + 1, cell(bottom) + 1)
    }
}
