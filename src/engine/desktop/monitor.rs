//! The arithmetic of fitting a window on a monitor. Sizes and places are in the desktop's logical
//! pixels.

use crate::values::Rect;

/// The fewest device pixels that a window's own pixel is drawn with.
const LEAST_SCALE: f64 = 0.5;
/// A reduced scale is a multiple of this.
const SCALE_STEP: f64 = 1.0 / 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Monitor {
    /// What task bars and menu bars leave free.
    area: Rect,
    pub scale: f64,
}

impl Monitor {
    /// `area` is in device pixels.
    pub fn new(area: Rect, scale: f64) -> Monitor {
        let [left, top, right, bottom] =
            [area.left, area.top, area.right, area.bottom].map(|at| f64::from(at) / scale);
        Monitor {
            area: Rect::clamped(left.ceil(), top.ceil(), right.floor(), bottom.floor()),
            scale,
        }
    }

    /// The monitor that a place is on, or closest to. Logical areas overlap where scales differ, and
    /// there the one with this `scale` is meant.
    pub fn nearest(monitors: &[Monitor], (x, y): (i32, i32), scale: f64) -> Option<Monitor> {
        let beyond = |at: i32, low: i32, high: i32| (low - at).max(at - (high - 1)).max(0);
        monitors.iter().copied().min_by_key(|Monitor { area, scale: its_scale }| {
            let distance = beyond(x, area.left, area.right) + beyond(y, area.top, area.bottom);
            (distance, *its_scale != scale)
        })
    }

    /// By how much a picture must shrink to fit inside a `frame` here: 1 if it fits as it is.
    pub fn zoom(self, size: (i32, i32), frame: (i32, i32)) -> f64 {
        let share = |room: i32, side: i32| f64::from(room) / f64::from(side);
        let across = share(self.area.width() - frame.0, size.0);
        let fitting = across.min(share(self.area.height() - frame.1, size.1));
        if fitting >= 1.0 {
            return 1.0;
        }
        let scale = (fitting * self.scale / SCALE_STEP).floor() * SCALE_STEP;
        (scale.max(LEAST_SCALE) / self.scale).min(1.0)
    }

    /// The nearest corner to `wanted` that shows a whole window, or at least its top left.
    pub fn place(self, wanted: (i32, i32), outer_size: (i32, i32)) -> (i32, i32) {
        let Rect { left, top, right, bottom } = self.area;
        (wanted.0.min(right - outer_size.0).max(left), wanted.1.min(bottom - outer_size.1).max(top))
    }
}

/// Wayland and macOS want whole logical pixels, so up to one of those is left over.
pub(super) fn zoomed(size: (i32, i32), zoom: f64) -> (i32, i32) {
    let side = |length: i32| ((f64::from(length) * zoom - 1e-6).ceil() as i32).max(1);
    (side(size.0), side(size.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: (i32, i32) = (16, 40);

    fn laptop(scale: f64) -> Monitor {
        Monitor::new(Rect::new(0, 0, 1366, 728), scale)
    }

    #[test]
    fn a_window_shrinks_only_if_it_must_and_never_below_half() {
        assert_eq!(laptop(1.0).zoom((1350, 688), FRAME), 1.0);
        assert_eq!(laptop(1.0).zoom((1350, 689), FRAME), 15.0 / 16.0);
        assert_eq!(laptop(2.0).zoom((400, 500), FRAME) * 2.0, 1.25);
        assert_eq!(laptop(2.0).zoom((8192, 8192), FRAME) * 2.0, 0.5);
    }

    #[test]
    fn whatever_can_fit_is_wholly_on_the_monitor() {
        for scale in [1.0, 1.25, 1.5, 1.75, 2.0] {
            let monitor = laptop(scale);
            for size in (1..60).map(|step| (41 * step, 1200 - 19 * step)) {
                let inner = zoomed(size, monitor.zoom(size, FRAME));
                let outer = (inner.0 + FRAME.0, inner.1 + FRAME.1);
                for wanted in [(-16000, -16000), (80, 80), (16000, 16000)] {
                    let (x, y) = monitor.place(wanted, outer);
                    let far = [x + outer.0, y + outer.1].map(|at| f64::from(at) * scale);
                    let fits = x >= 0 && y >= 0 && far[0] <= 1366.0 && far[1] <= 728.0;
                    assert!(fits, "{size:?} at {scale}");
                }
            }
        }
    }

    #[test]
    fn a_window_moves_no_further_than_it_must_and_keeps_its_title_bar() {
        assert_eq!(laptop(1.0).place((80, 90), (300, 200)), (80, 90));
        assert_eq!(laptop(1.0).place((1300, 90), (300, 200)), (1066, 90));
        assert_eq!(laptop(1.0).place((80, 90), (4000, 4000)), (0, 0));
    }

    #[test]
    fn a_place_belongs_to_the_nearest_monitor() {
        let left = Monitor::new(Rect::new(-1920, 0, 0, 1080), 1.0);
        let sharp = Monitor::new(Rect::new(1366, 0, 5206, 2160), 2.0);
        let all = [laptop(1.0), left, sharp];
        assert_eq!(Monitor::nearest(&all, (-1, 5), 1.0), Some(left));
        assert_eq!(Monitor::nearest(&all, (0, -500), 1.0), Some(laptop(1.0)));
        assert_eq!(Monitor::nearest(&all, (1000, 5), 1.0), Some(laptop(1.0)));
        assert_eq!(Monitor::nearest(&all, (1000, 5), 2.0), Some(sharp));
        assert_eq!(Monitor::nearest(&[], (0, 0), 1.0), None);
    }
}
