//! Whether a player can see a figure, for scripts and the inspector alike: the picture is painted
//! with it and without it.

use super::{Renderer, ShownText};
use crate::engine::scene::{Depth, Scene};
use crate::values::Rect;

/// A smooth edge shows round an equal shape on top of it, with a third of its strength at most.
const FRINGE: u8 = 3;
/// How many of the figures above a covered one are tried, to find the one to blame.
const MOST_COVERS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hidden {
    /// Nothing of it is in the window.
    Outside,
    /// It has the colour of what lies behind it.
    BlendsIn,
    /// Only a fringe shows, or of words, less than half.
    Covered,
}

/// Some items that lie in one place, from their `first_op` on.
#[derive(Clone, Copy)]
struct Subject<'a> {
    depths: &'a [Depth],
    first_op: usize,
    /// Of the highest.
    top: Depth,
    area: Rect,
    is_words: bool,
}

/// What a subject changes in a picture.
struct Effect {
    pixels: usize,
    /// In any one pixel's red, green or blue.
    greatest: u8,
}

impl Renderer {
    /// In the last frame, from the bottom up.
    pub fn visible_texts(&mut self, scene: &Scene) -> Vec<(Depth, ShownText)> {
        let items = self.display_list.items().iter();
        let texts: Vec<_> = items
            .filter_map(|(depth, it)| Some((*depth, it.shown_text.as_deref()?.clone())))
            .collect();
        texts.into_iter().filter(|(depth, it)| self.shows(scene, &[*depth], it.first_op)).collect()
    }

    /// Whether the last frame shows the items at these depths, from their `first_op` on.
    pub fn shows(&mut self, scene: &Scene, depths: &[Depth], first_op: usize) -> bool {
        let Some(subject) = self.subject(depths, first_op) else { return false };
        let on_screen = self.canvas.whole().copy_of(subject.area);
        // Plots and Images are painted as they are now, which may not have been flushed.
        let is_flushed = on_screen.iter().any(|pixel| *pixel != on_screen[0])
            || self.picture(scene, subject.area, |_| true) == on_screen;
        let shows = is_flushed && self.judge(scene, subject).is_none();
        self.canvas.whole().put_back(subject.area, &on_screen);
        shows
    }

    /// `None` if the figure can be seen. This spoils the picture.
    pub fn why_hidden(&mut self, scene: &Scene, depth: Depth) -> Option<Hidden> {
        let depths = [depth];
        let Some(subject) = self.subject(&depths, 0) else { return Some(Hidden::Outside) };
        let (hidden, background) = (self.judge(scene, subject)?, self.background);
        // Its box may reach into the window when it does not.
        let paints = [0, 0xff_ffff].into_iter().any(|ground| {
            self.background = ground;
            self.effect(scene, subject, |it| it == depth).pixels > 0
        });
        self.background = background;
        Some(if paints { hidden } else { Hidden::Outside })
    }

    /// The figure above that hides the most of this one.
    pub fn cover_of(&mut self, scene: &Scene, depth: Depth) -> Option<Depth> {
        let depths = [depth];
        let subject = self.subject(&depths, 0)?;
        let covers = self.above(subject).into_iter().take(MOST_COVERS);
        covers.min_by_key(|&cover| {
            self.effect(scene, subject, |it| it <= depth || it == cover).pixels
        })
    }

    fn subject<'a>(&self, depths: &'a [Depth], first_op: usize) -> Option<Subject<'a>> {
        let top = *depths.iter().max()?;
        let item = self.display_list.items().get(&top).filter(|it| !it.bounds.is_empty())?;
        let is_words = item.shown_text.as_ref().is_some_and(|it| it.first_op == first_op);
        Some(Subject { depths, first_op, top, area: item.bounds, is_words })
    }

    fn judge(&mut self, scene: &Scene, subject: Subject) -> Option<Hidden> {
        let shown = self.effect(scene, subject, |_| true);
        let is_clear = shown.greatest > u8::MAX / FRINGE && !subject.is_words;
        if is_clear || self.above(subject).is_empty() {
            return (shown.pixels == 0).then_some(Hidden::BlendsIn);
        }
        let uncovered = self.effect(scene, subject, |it| it <= subject.top);
        let is_faint = shown.greatest <= uncovered.greatest / FRINGE;
        let is_covered = 2 * shown.pixels < uncovered.pixels && (is_faint || subject.is_words);
        if uncovered.pixels == 0 {
            Some(Hidden::BlendsIn)
        } else {
            is_covered.then_some(Hidden::Covered)
        }
    }

    fn above(&self, subject: Subject) -> Vec<Depth> {
        let near = self.display_list.up_to(subject.area, self.painted_top);
        near.iter().map(|(depth, _)| *depth).filter(|depth| *depth > subject.top).collect()
    }

    fn effect(
        &mut self,
        scene: &Scene,
        subject: Subject,
        is_shown: impl Fn(Depth) -> bool,
    ) -> Effect {
        let with = self.picture(scene, subject.area, &is_shown);
        let take_ops = |depth: &Depth| {
            self.display_list.items().get(depth)?;
            Some((*depth, self.display_list.edit(*depth, |it| it.ops.split_off(subject.first_op))))
        };
        let taken: Vec<_> = subject.depths.iter().filter_map(take_ops).collect();
        let without = self.picture(scene, subject.area, &is_shown);
        for (depth, ops) in taken {
            self.display_list.edit(depth, |it| it.ops.extend(ops));
        }
        let mut effect = Effect { pixels: 0, greatest: 0 };
        for (one, other) in with.iter().zip(without).filter(|(one, other)| *one != other) {
            let parts = one.to_le_bytes().into_iter().zip(other.to_le_bytes());
            effect.greatest = parts.fold(effect.greatest, |most, (a, b)| most.max(a.abs_diff(b)));
            effect.pixels += 1;
        }
        effect
    }

    fn picture(&mut self, scene: &Scene, area: Rect, is_shown: impl Fn(Depth) -> bool) -> Vec<u32> {
        self.repaint(scene, area, is_shown);
        self.canvas.whole().copy_of(area)
    }
}
