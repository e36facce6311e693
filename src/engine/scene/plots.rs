//! Plotted pixels. A later plot hides an earlier one in the same place wholly, so one colour and
//! one depth for each pixel hold any number of plots, in their true order among the shapes.

use super::Depth;
use crate::values::Rect;

#[derive(Clone)]
pub(crate) struct Plots {
    bounds: Rect,
    /// `depth << 24 | 0xRRGGBB` for each logical pixel, or 0. Empty until the first plot.
    cells: Vec<u64>,
}

/// Neighbouring plots in one row, with the same colour and depth.
pub(crate) struct PlotRun {
    /// They lie just above the shape at this depth.
    pub depth: Depth,
    pub pixel: u32,
    pub area: Rect,
}

impl Plots {
    pub fn new((width, height): (i32, i32)) -> Plots {
        Plots { bounds: Rect::new(0, 0, width, height), cells: Vec::new() }
    }

    /// Says whether the place is inside the window.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, depth: Depth, pixel: u32) -> bool {
        if !self.bounds.contains(x, y) {
            return false;
        }
        if self.cells.is_empty() {
            self.cells = vec![0; (self.bounds.right * self.bounds.bottom) as usize];
        }
        self.cells[(y * self.bounds.right + x) as usize] = depth << 24 | u64::from(pixel);
        true
    }

    /// The plots in an area, lowest first.
    pub fn runs_in(&self, area: Rect) -> Vec<PlotRun> {
        let area = area.intersection(self.bounds);
        let mut runs = Vec::new();
        if self.cells.is_empty() || area.is_empty() {
            return runs;
        }
        for y in area.top..area.bottom {
            let row = &self.cells[(y * self.bounds.right) as usize..];
            let mut x = area.left;
            while x < area.right {
                let (left, cell) = (x, row[x as usize]);
                while x < area.right && row[x as usize] == cell {
                    x += 1;
                }
                if cell != 0 {
                    let (depth, pixel) = (cell >> 24, cell as u32 & 0xff_ffff);
                    runs.push(PlotRun { depth, pixel, area: Rect::new(left, y, x, y + 1) });
                }
            }
        }
        runs.sort_unstable_by_key(|run| run.depth);
        runs
    }
}
