//! What a player can see in the last frame, for scripts and tests.

use super::{Renderer, ShownText};
use crate::engine::scene::{Depth, Scene};
use crate::values::Rect;

impl Renderer {
    /// From the bottom up.
    pub fn visible_texts(&mut self, scene: &Scene) -> Vec<(Depth, ShownText)> {
        let items = self.display_list.items().iter();
        let texts: Vec<_> = items
            .filter_map(|(depth, it)| Some((*depth, it.shown_text.as_deref()?.clone())))
            .collect();
        texts.into_iter().filter(|(depth, it)| self.shows(scene, &[*depth], it.first_op)).collect()
    }

    /// Whether the picture would be different without the items at these depths, which lie in one
    /// place, from their `first_op` on. Of words, at least half must show.
    pub fn shows(&mut self, scene: &Scene, depths: &[Depth], first_op: usize) -> bool {
        let top = depths.iter().copied().max().unwrap_or_default();
        let Some(item) = self.display_list.items().get(&top) else { return false };
        let area = item.bounds;
        let is_words = item.shown_text.as_ref().is_some_and(|it| it.first_op == first_op);
        let near = self.display_list.search().up_to(area, self.painted_top);
        let may_be_covered = is_words && near.last().is_some_and(|(depth, _)| *depth > top);

        let on_screen = self.canvas.whole().copy_of(area);
        // Plots and Images are painted as they are now, which may not have been flushed.
        let paint = |renderer: &mut Renderer| {
            let uncovered = may_be_covered.then(|| renderer.picture_up_to(scene, area, top));
            (renderer.picture_up_to(scene, area, Depth::MAX), uncovered.unwrap_or_default())
        };
        let (with, uncovered_with) = paint(self);
        let take_ops = |depth: &Depth| {
            self.display_list.items().get(depth)?;
            Some((*depth, self.display_list.edit(*depth, |it| it.ops.split_off(first_op))))
        };
        let taken: Vec<_> = depths.iter().filter_map(take_ops).collect();
        let (without, uncovered_without) = paint(self);
        for (depth, ops) in taken {
            self.display_list.edit(depth, |it| it.ops.extend(ops));
        }
        self.canvas.whole().put_back(area, &on_screen);

        let is_mostly_shown = !may_be_covered
            || 2 * count_differences(&with, &without)
                >= count_differences(&uncovered_with, &uncovered_without);
        let is_flushed = with == on_screen || on_screen.iter().any(|pixel| *pixel != on_screen[0]);
        with != without && is_mostly_shown && is_flushed
    }

    fn picture_up_to(&mut self, scene: &Scene, area: Rect, top: Depth) -> Vec<u32> {
        self.repaint(scene, area, top);
        self.canvas.whole().copy_of(area)
    }
}

fn count_differences(first: &[u32], second: &[u32]) -> usize {
    first.iter().zip(second).filter(|(one, other)| one != other).count()
}
