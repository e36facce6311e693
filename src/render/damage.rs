//! The parts of a picture that have changed.

use crate::values::Rect;

/// Each area costs a pass over the scene, so more than this are merged into one.
const MOST_AREAS: usize = 12;

#[derive(Clone, Default)]
pub(crate) struct Damage {
    areas: Vec<Rect>,
}

impl Damage {
    pub fn add(&mut self, area: Rect) {
        if area.is_empty() {
            return;
        }
        if let Some(near) = self.areas.iter_mut().find(|known| known.touches(area)) {
            *near = near.union(area);
        } else if self.areas.len() < MOST_AREAS {
            self.areas.push(area);
        } else {
            let all = self.areas.drain(..).fold(area, Rect::union);
            self.areas.push(all);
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
