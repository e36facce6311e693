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

pub(super) const BLOCK_WIDTH: usize = 8;
const MOST_BLOCKS: usize = 64;

/// Every pixel of a small stencil, such as a letter's. Most are edges, and vector instructions
/// blend a block of those as quickly as one alone.
#[derive(Clone)]
pub(super) struct Blocks {
    /// In pixels, without the padding that fills a row's last block.
    pub width: usize,
    /// Row by row. Each is given for all four bytes of its pixel.
    pub alphas: Vec<[[u8; 4]; BLOCK_WIDTH]>,
}

/// Only the covered pixels, so that painting an outline costs its length and not its area.
#[derive(Clone, Default)]
pub(crate) struct Stencil {
    runs: Vec<Run>,
    edges: Vec<Edge>,
    /// For each row and one more, its first run and its first edge.
    row_starts: Vec<(u32, u32)>,
    pub(super) blocks: Option<Blocks>,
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

    /// A copy that takes no more room than it needs, with its `Blocks` if those would be quicker.
    pub fn finished(&self) -> Stencil {
        // Only an optimised build has vector instructions.
        let blocks = if cfg!(slow_build) { None } else { self.to_blocks() };
        Stencil { blocks, ..self.clone() }
    }

    pub(super) fn to_blocks(&self) -> Option<Blocks> {
        let height = Some(self.row_starts.len() - 1).filter(|it| *it <= MOST_BLOCKS)?;
        let ends = self.runs.iter().map(|run| run.x + run.length);
        let width = usize::from(ends.chain(self.edges.iter().map(|edge| edge.x + 1)).max()?);
        let per_row = width.div_ceil(BLOCK_WIDTH);
        if per_row * height > MOST_BLOCKS.min(self.edges.len() / 2 + 3 * self.runs.len()) {
            return None;
        }
        let mut alphas = vec![[[0; 4]; BLOCK_WIDTH]; per_row * height];
        let all = alphas.as_flattened_mut();
        let index = |x: u16, y: u16| usize::from(y) * per_row * BLOCK_WIDTH + usize::from(x);
        for &Run { x, y, length } in &self.runs {
            all[index(x, y)..index(x + length, y)].fill([u8::MAX; 4]);
        }
        self.edges.iter().for_each(|&Edge { x, y, alpha }| all[index(x, y)] = [alpha; 4]);
        Some(Blocks { width, alphas })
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
        let blocks = self.blocks.as_ref().map_or(0, |it| size_of_val(&*it.alphas));
        size_of_val(&*self.runs)
            + size_of_val(&*self.edges)
            + size_of_val(&*self.row_starts)
            + blocks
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
