//! The parts of a picture that have changed.

use crate::values::Rect;

/// Each area costs a search of the scene and a request to the screen, so more are merged.
const MOST_AREAS: usize = 16;

/// No two of its areas overlap.
#[derive(Clone, Default)]
pub(crate) struct Damage {
    areas: Vec<Rect>,
}

fn pixel_count(area: Rect) -> i64 {
    area.width() as i64 * area.height() as i64
}

impl Damage {
    pub fn add(&mut self, mut area: Rect) {
        if area.is_empty() {
            return;
        }
        let mut known = self.areas.as_slice();
        while let [rest @ .., last] = known {
            if last.encloses(area) {
                return;
            }
            known = rest;
        }
        while let Some(other) = self.partner(area) {
            area = area.union(self.areas.swap_remove(other));
        }
        self.areas.push(area);
    }

    /// The area to merge with: one that overlaps, or when there is no room, the one that grows least.
    fn partner(&self, area: Rect) -> Option<usize> {
        let areas = self.areas.as_slice();
        let growth = |at: &usize| pixel_count(areas[*at].union(area)) - pixel_count(areas[*at]);
        match areas.iter().position(|known| known.touches(area)) {
            None if areas.len() == MOST_AREAS => (0..MOST_AREAS).min_by_key(growth),
            found => found,
        }
    }

    pub fn merge(&mut self, other: &Damage) {
        for &area in &other.areas {
            self.add(area);
        }
    }

    pub fn areas(&self) -> &[Rect] {
        &self.areas
    }

    pub fn is_empty(&self) -> bool {
        self.areas.is_empty()
    }
}
