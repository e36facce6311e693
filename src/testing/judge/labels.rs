//! Finds the Entry that belongs to a label.

use super::check::WindowCheck;
use super::page::Page;
use crate::testing::script::{Direction, Kind, Shapes};
use crate::values::Point;

/// A label whose centre is closer than this, up or down, is in its Entry's row, however near it is.
const SAME_ROW: f64 = 12.0;
/// How far an Entry counts as being from its label, if it has none.
const NO_LABEL: f64 = 60.0;

impl WindowCheck<'_> {
    /// A label may lie between two. So the side is chosen on which all the Entries have words nearest.
    pub fn entry_of(&self, label: &str) -> Result<Point, String> {
        let wanted = Shapes { kind: Kind::Class("Entry"), is_visible: true, ..Shapes::default() };
        let entries = Vec::from_iter(self.find(&wanted).iter().map(|it| it.center));
        let mut texts = self.program.texts(self.window.id).to_vec();
        texts.retain(|text| entries.iter().all(|it| it.distance_to(text.center) > 2.0));
        let page = Page::of_window(&texts);
        let line = page.find(label, true).or(page.find(label, false));
        let label = line.ok_or_else(|| self.texts_shown())?.center;
        let cost = |entry: Point| {
            let (side, distance) = placing(label, entry);
            let of_other = |other: &Point| {
                let all = page.lines.iter().map(|line| placing(line.center, *other));
                all.filter(|it| it.0 == side).map(|it| it.1).fold(NO_LABEL, f64::min)
            };
            let others = entries.iter().filter(|it| **it != entry && self.program.is_running());
            distance + others.map(of_other).sum::<f64>()
        };
        let best = entries.iter().map(|it| (cost(*it), *it)).min_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|it| it.1).ok_or_else(|| self.nearest(&wanted))
    }
}

/// On which side of an Entry some words are, and how far. Words are wide, so a distance along a row
/// counts for less, and so do the two sides on which labels usually stand.
fn placing(words: Point, entry: Point) -> (Direction, f64) {
    let (Point { x, y }, distance) = (words.minus(entry), words.distance_to(entry));
    match y.abs() < SAME_ROW.max(x.abs() / 6.0) {
        true if x < 0.0 => (Direction::Left, y.abs() - x / 5.0),
        true => (Direction::Right, y.abs() + x / 4.0),
        false if y < 0.0 => (Direction::Up, distance),
        false => (Direction::Down, distance * 1.25),
    }
}
