//! One picture of all the windows, side by side, and what changes in it.

use std::time::Duration;

use crate::engine::paint::Canvas;
use crate::engine::window_state::WindowId;
use crate::values::{MAX_SIDE, Rect};

pub(super) const PAPER: u32 = 0xffffff;
const BORDER: u32 = 0x808080;
const GAP: i32 = 10;
/// Windows that lie further right than this are cut off.
const WIDEST: i32 = MAX_SIDE + 2;
/// A program that ends closes its windows one by one, and the last frame must still show them all.
const LINGER: Duration = Duration::from_millis(200);
/// No colour, since those have no high byte.
pub(super) const UNCHANGED: u32 = u32::MAX;

/// The part of the sheet that differs from the last frame.
pub(super) struct Change {
    pub area: Rect,
    /// Row by row, with `UNCHANGED` where the last frame is right.
    pub pixels: Vec<u32>,
}

struct Slot {
    window: WindowId,
    /// With its border.
    area: Rect,
    closed_at: Option<Duration>,
}

#[derive(Default)]
pub(super) struct Sheet {
    slots: Vec<Slot>,
    /// It only grows.
    shown: Canvas,
}

impl Sheet {
    pub fn size(&self) -> (i32, i32) {
        (self.shown.width, self.shown.height)
    }

    pub fn update(&mut self, pictures: Vec<(WindowId, Canvas)>, time: Duration) -> Option<Change> {
        self.arrange(&pictures, time);
        let all = self.slots.iter().fold(self.shown.bounds(), |all, it| all.union(it.area));
        if all.is_empty() {
            return None;
        }
        let mut sheet = Canvas::new(all.right.min(WIDEST), all.bottom, PAPER);
        for slot in &self.slots {
            let area = slot.area.intersection(sheet.bounds());
            let inside = slot.area.inset(1).intersection(area);
            if inside.is_empty() {
                continue;
            }
            sheet.whole().fill(area, BORDER);
            let (source, part) = match pictures.iter().find(|(id, _)| *id == slot.window) {
                Some((_, picture)) => (picture, Rect::sized(0, 0, inside.width(), inside.height())),
                None => (&self.shown, inside),
            };
            let rows: Vec<&[u32]> = (part.top..part.bottom).map(|y| source.row(part, y)).collect();
            sheet.whole().put_back(inside, &rows.concat());
        }
        let change = change_between(&self.shown, &sheet);
        self.shown = sheet;
        change
    }

    /// A window keeps its place, and a new one takes the first gap that it fits.
    fn arrange(&mut self, pictures: &[(WindowId, Canvas)], time: Duration) {
        let is_placed = |slots: &[Slot], id: &WindowId| slots.iter().any(|it| it.window == *id);
        let has_new = pictures.iter().any(|(id, _)| !is_placed(&self.slots, id));
        self.slots.retain_mut(|slot| {
            pictures.iter().any(|(id, _)| *id == slot.window)
                || !has_new && time < *slot.closed_at.get_or_insert(time) + LINGER
        });
        for (window, picture) in pictures {
            if !is_placed(&self.slots, window) {
                let mut area = Rect::sized(0, 0, picture.width + 2, picture.height + 2);
                while let Some(taken) =
                    self.slots.iter().find(|it| it.area.inset(-GAP).touches(area))
                {
                    area = Rect::sized(taken.area.right + GAP, 0, area.width(), area.height());
                }
                self.slots.push(Slot { window: *window, area, closed_at: None });
            }
        }
    }
}

fn change_between(old: &Canvas, new: &Canvas) -> Option<Change> {
    if old.bounds() != new.bounds() {
        return Some(Change { area: new.bounds(), pixels: new.pixels.clone() });
    }
    let mut area = Rect::EMPTY;
    for y in 0..new.height {
        let (before, after) = (old.row(new.bounds(), y), new.row(new.bounds(), y));
        if before != after {
            let differs = |(before, after)| before != after;
            let left = before.iter().zip(after).position(differs)? as i32;
            let right = before.iter().zip(after).rposition(differs)? as i32;
            area = area.union(Rect::new(left, y, right + 1, y + 1));
        }
    }
    let pairs = (area.top..area.bottom).flat_map(|y| old.row(area, y).iter().zip(new.row(area, y)));
    let pixels = pairs.map(|(before, after)| if before == after { UNCHANGED } else { *after });
    (!area.is_empty()).then(|| Change { area, pixels: pixels.collect() })
}
