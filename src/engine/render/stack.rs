//! A window's display items by depth, and an index of where they lie, so that repainting a part
//! of the window costs only what is there.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::display_list::DisplayItem;
use crate::engine::scene::{Depth, ENTRY_DEPTHS};
use crate::values::Rect;

/// The window is cut into this many cells each way, at most.
const CELLS: i32 = 16;

/// The items whose middle lies in one part of the window.
#[derive(Clone, Default)]
struct Cell {
    /// Holds all their bounds.
    reach: Rect,
    /// An item that moves or goes leaves its entry here, until a search meets it.
    entries: Vec<(Rect, Depth)>,
}

struct Index {
    cells: Vec<Cell>,
    /// Turns a position into a cell's row or column.
    shift: u32,
    entry_count: usize,
}

impl Index {
    #[inline]
    fn add(&mut self, bounds: Rect, depth: Depth) {
        if !bounds.is_empty() {
            let column = ((bounds.left + bounds.right) / 2) >> self.shift;
            let row = ((bounds.top + bounds.bottom) / 2) >> self.shift;
            let cell = &mut self.cells[(row * CELLS + column) as usize];
            cell.reach = cell.reach.union(bounds);
            cell.entries.push((bounds, depth));
            self.entry_count += 1;
        }
    }

    fn clear(&mut self) {
        self.entry_count = 0;
        for cell in &mut self.cells {
            cell.reach = Rect::EMPTY;
            cell.entries.clear();
        }
    }
}

pub(super) struct Stack {
    items: BTreeMap<Depth, DisplayItem>,
    /// Searching tidies it, but leaves the items alone, so several results can be held at once.
    index: RefCell<Index>,
}

impl Stack {
    pub fn new(window: Rect) -> Stack {
        let side = (window.right.max(window.bottom) / CELLS + 1) as u32;
        let cells = vec![Cell::default(); (CELLS * CELLS) as usize];
        let index = Index { cells, shift: side.next_power_of_two().ilog2(), entry_count: 0 };
        Stack { items: BTreeMap::new(), index: index.into() }
    }

    pub fn items(&self) -> &BTreeMap<Depth, DisplayItem> {
        &self.items
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.index.get_mut().clear();
    }

    /// Gives the area that the item covered.
    pub fn remove(&mut self, depth: Depth) -> Rect {
        self.items.remove(&depth).map_or(Rect::EMPTY, |item| item.bounds)
    }

    /// Changes the item at a depth, which starts blank if there is none.
    pub fn edit<T>(&mut self, depth: Depth, change: impl FnOnce(&mut DisplayItem) -> T) -> T {
        let item = self.items.entry(depth).or_insert_with(DisplayItem::new);
        let (old_bounds, index) = (item.bounds, self.index.get_mut());
        let result = change(item);
        if item.bounds != old_bounds {
            index.add(item.bounds, depth);
        }
        if index.entry_count > 4 * self.items.len() + 256 {
            index.clear();
            self.items.iter().for_each(|(depth, item)| index.add(item.bounds, *depth));
        }
        result
    }

    /// The items that touch an area, from the bottom up, but for shapes that lie above `top`.
    pub fn up_to(&self, area: Rect, top: Depth) -> Vec<(Depth, &DisplayItem)> {
        let mut found = self.touching(area);
        let count_below = |end: Depth| found.partition_point(|(depth, _)| *depth < end);
        let new = count_below(top + 1)..count_below(ENTRY_DEPTHS);
        found.drain(new);
        found
    }

    fn touching(&self, area: Rect) -> Vec<(Depth, &DisplayItem)> {
        let (items, Index { cells, entry_count, .. }) =
            (&self.items, &mut *self.index.borrow_mut());
        let mut near: Vec<_> = cells.iter_mut().filter(|cell| cell.reach.touches(area)).collect();
        let mut found = Vec::new();
        // Going through them all is quicker than looking many up.
        if near.iter().map(|cell| cell.entries.len()).sum::<usize>() > 64 + *entry_count / 4 {
            let all = items.iter().map(|(depth, item)| (*depth, item));
            found.extend(all.filter(|(_, item)| item.bounds.touches(area)));
            return found;
        }
        for Cell { reach, entries } in &mut near {
            *reach = Rect::EMPTY;
            entries.retain(|&(bounds, depth)| {
                if bounds.touches(area) {
                    let Some(item) = items.get(&depth).filter(|it| it.bounds == bounds) else {
                        *entry_count -= 1;
                        return false;
                    };
                    found.push((depth, item));
                }
                *reach = reach.union(bounds);
                true
            });
        }
        found.sort_unstable_by_key(|(depth, _)| *depth);
        found.dedup_by_key(|(depth, _)| *depth);
        found
    }
}
