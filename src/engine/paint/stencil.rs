//! Which pixels a figure or a glyph covers, and by how much.

/// Wholly covered pixels in one row.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub x: u16,
    pub y: u16,
    pub length: u16,
}

/// One pixel outside any run.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub x: u16,
    pub y: u16,
    pub alpha: u8,
}

/// Only the covered pixels, so that painting an outline costs its length and not its area.
#[derive(Clone, Default)]
pub(crate) struct Stencil {
    runs: Vec<Run>,
    edges: Vec<Edge>,
    /// For each row and one more, its first run and its first edge.
    row_starts: Vec<(u32, u32)>,
}

impl Stencil {
    pub fn clear(&mut self) {
        self.runs.clear();
        self.edges.clear();
        self.row_starts.clear();
        self.end_row();
    }

    /// Covers some columns of the current row.
    #[inline(always)]
    pub(super) fn add(&mut self, mut x: usize, end: usize, alpha: u8) {
        if alpha == 0 {
            return;
        }
        let y = self.row_starts.len() as u16 - 1;
        if alpha == u8::MAX && end > x + 3 {
            return self.runs.push(Run { x: x as u16, y, length: (end - x) as u16 });
        }
        while x < end {
            self.edges.push(Edge { x: x as u16, y, alpha });
            x += 1;
        }
    }

    pub(super) fn end_row(&mut self) {
        self.row_starts.push((self.runs.len() as u32, self.edges.len() as u32));
    }

    /// Adds rows that have one byte for each pixel.
    pub fn add_rows(&mut self, alphas: &[u8], width: usize) {
        for row in alphas.chunks_exact(width.max(1)) {
            let mut x = 0;
            while x < width {
                let end = end_of_stretch(row, x);
                self.add(x, end, row[x]);
                x = end;
            }
            self.end_row();
        }
    }

    /// What lies from row `top` up to row `bottom`; either may be outside the stencil.
    #[inline]
    pub(super) fn rows(&self, top: i32, bottom: i32) -> (&[Run], &[Edge]) {
        let last = self.row_starts.len() as i32 - 1;
        let [from, to] = [
            self.row_starts[top.clamp(0, last) as usize],
            self.row_starts[bottom.clamp(0, last) as usize],
        ];
        (&self.runs[from.0 as usize..to.0 as usize], &self.edges[from.1 as usize..to.1 as usize])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.runs) + size_of_val(&*self.edges) + size_of_val(&*self.row_starts)
    }
}

/// Where the bytes from `start` on stop being all the same. Most of a figure's box is long
/// stretches, inside it or outside, so they are compared eight at a time.
#[inline(always)]
fn end_of_stretch(row: &[u8], start: usize) -> usize {
    let (alpha, mut x) = (row[start], start + 1);
    while let Some(eight) = row[x..].first_chunk() {
        let difference = u64::from_le_bytes(*eight) ^ u64::from_le_bytes([alpha; 8]);
        if difference != 0 {
            return x + difference.trailing_zeros() as usize / 8;
        }
        x += 8;
    }
    while x < row.len() && row[x] == alpha {
        x += 1;
    }
    x
}
