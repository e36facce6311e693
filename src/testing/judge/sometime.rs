//! Judges what a window has shown since the last input, however briefly.

use super::check::WindowCheck;
use super::finder::When;
use crate::testing::protocol::{History, Shape, ShapeState};
use crate::testing::script::{Direction, Framing, Shapes};

impl WindowCheck<'_> {
    pub fn was_seen(&self, wanted: &Shapes, direction: Option<Direction>) -> bool {
        let history = self.program.history(self.window.id);
        let states = self.matching_states(&history, wanted);
        let Some(direction) = direction else { return !states.is_empty() };
        // A program may draw a shape afresh for each step, and the others again with it.
        let at_start = || history.iter().take_while(|state| state.frames.start == 0);
        let is_step = |shape: &&Shape| {
            self.program.is_running()
                && shape.framing(self.window.size) != Framing::Outside
                && at_start().all(|old| old.shape.center != shape.center)
        };
        let progress = |shape: &Shape| match direction {
            Direction::Up => -shape.center.y,
            Direction::Down => shape.center.y,
            Direction::Left => -shape.center.x,
            Direction::Right => shape.center.x,
        };
        let places: Vec<f64> =
            states.iter().map(|it| &it.shape).filter(is_step).map(progress).collect();
        let steps = |sign: f64| places.windows(2).filter(|it| sign * (it[1] - it[0]) > 0.0).count();
        steps(1.0) >= 2 && steps(1.0) > steps(-1.0)
    }

    pub fn changes_seen(&self, wanted: &Shapes) -> String {
        let history = self.program.history(self.window.id);
        let mut changes = self.matching_states(&history, wanted);
        changes.retain(|state| state.frames.start > 0);
        if changes.is_empty() {
            let is_of_kind =
                |it: &&ShapeState| it.frames.start > 0 && wanted.kind.may_be(it.shape.kind);
            changes = history.iter().filter(is_of_kind).collect();
        }
        match &changes[..] {
            [] => {
                format!("no {} has changed on the screen since the last input", wanted.kind.noun())
            }
            [only] => format!("the one change that was seen: {}", only.shape.described()),
            [first, .., last] => {
                let (count, first, last) =
                    (changes.len(), first.shape.described(), last.shape.described());
                format!("{count} changes were seen, from {first} to {last}")
            }
        }
    }

    /// Those that fitted at some moment, oldest first.
    fn matching_states<'a>(&self, history: &'a History, wanted: &Shapes) -> Vec<&'a ShapeState> {
        let (mut has_matched, mut places) = (vec![false; history.len()], Vec::<usize>::new());
        let (is_related, mut next) = (wanted.depends_on_others(), 0);
        let frames = history.chunk_by(|a, b| a.frames.start == b.frames.start);
        for new in frames.take_while(|_| self.program.is_running()) {
            // A shape that is described by another is judged in the whole picture of its moment.
            places.retain(|at| is_related && history[*at].frames.contains(&new[0].frames.start));
            places.extend(next..next + new.len());
            next += new.len();
            let shapes: Vec<Shape> = places.iter().map(|at| history[*at].shape.clone()).collect();
            for at in self.finder(&shapes, When::Earlier).places_of(wanted) {
                has_matched[places[at]] = true;
            }
        }
        history.iter().zip(has_matched).filter_map(|(state, it)| it.then_some(state)).collect()
    }
}
