//! Whether a drawn figure makes any difference to the picture, and if not, why not.

use super::Renderer;
use super::layers::Layers;
use crate::engine::lock;
use crate::engine::paint::Bitmap;
use crate::engine::scene::{Depth, Figure, Form, Scene};
use crate::values::{Coords, Point, Rect};

/// How many of the figures above a covered one are tried, to find the one to blame.
const MOST_COVERS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unseen {
    /// By the figure at this depth, alone or with others.
    Covered(Depth),
    /// It has the colour of what lies behind it.
    BlendsIn,
    NoColor,
    NoWords,
    NoSize,
    NoWidth,
    NoHeight,
    OffWindow,
}

/// How two pictures of one area differ.
struct Difference {
    pixels: usize,
    /// In any one pixel's red, green or blue.
    greatest: u8,
}

impl Difference {
    fn between(first: &[u32], second: &[u32]) -> Difference {
        let mut difference = Difference { pixels: 0, greatest: 0 };
        for (one, other) in first.iter().zip(second).filter(|(one, other)| one != other) {
            let parts = one.to_le_bytes().into_iter().zip(other.to_le_bytes());
            let greatest = parts.map(|(one, other)| one.abs_diff(other)).max().unwrap_or(0);
            difference.pixels += 1;
            difference.greatest = difference.greatest.max(greatest);
        }
        difference
    }
}

/// Judges the figures of a scene that does not change.
pub(crate) struct Examiner<'a> {
    scene: &'a Scene,
    renderer: Renderer,
}

impl<'a> Examiner<'a> {
    pub fn new(scene: &'a Scene) -> Examiner<'a> {
        Examiner { scene, renderer: Renderer::prepared(scene, 1.0, false) }
    }

    /// `None` if the figure at this depth can be seen.
    pub fn examine(&mut self, depth: Depth) -> Option<Unseen> {
        let figure = lock(self.scene.items.get(&depth)?).figure.clone();
        let coords = self.scene.coords;
        let hull = figure.hull(coords, super::pixel_size(&figure));
        let area = self.renderer.display_list.items().get(&depth)?.bounds;
        let is_outside = !Rect::holding(&hull).inset(-1).touches(self.renderer.view.bounds);
        if area.is_empty() && is_outside {
            return Some(Unseen::OffWindow);
        } else if let Some(lack) = lack_of(&figure, coords) {
            return Some(lack);
        } else if area.is_empty() {
            return Some(Unseen::OffWindow);
        }
        let with_all = self.effect_of(depth, area, Depth::MAX);
        // A smooth edge shows faintly round an equal shape on top of it, and by no more than this.
        if with_all.greatest > 64 {
            return None;
        }
        let uncovered = self.effect_of(depth, area, depth);
        let is_only_fringe =
            with_all.greatest <= uncovered.greatest / 3 && with_all.pixels < uncovered.pixels / 2;
        if uncovered.pixels == 0 {
            return Some(if self.paints(depth, area) {
                Unseen::BlendsIn
            } else {
                Unseen::OffWindow
            });
        }
        let is_covered = with_all.pixels == 0 || is_only_fringe;
        is_covered.then(|| self.cover_of(depth, area)).flatten().map(Unseen::Covered)
    }

    /// What one figure changes in the picture of all that lies up to `top`.
    fn effect_of(&mut self, depth: Depth, area: Rect, top: Depth) -> Difference {
        let background = self.renderer.background;
        let with = self.picture(area, background, |it| it <= top);
        Difference::between(&with, &self.picture(area, background, |it| it <= top && it != depth))
    }

    /// Whether it puts any paint in `area`. Its box may reach into the window when it does not.
    fn paints(&mut self, depth: Depth, area: Rect) -> bool {
        [0, 0xff_ffff].into_iter().any(|ground| {
            self.picture(area, ground, |it| it == depth) != self.picture(area, ground, |_| false)
        })
    }

    /// The figure above that hides the most of this one.
    fn cover_of(&mut self, depth: Depth, area: Rect) -> Option<Depth> {
        let items = self.renderer.display_list.search().up_to(area, self.scene.top());
        let above: Vec<Depth> = items.iter().map(|(it, _)| *it).filter(|it| *it > depth).collect();
        let background = self.renderer.background;
        above.into_iter().take(MOST_COVERS).min_by_key(|&cover| {
            let with = self.picture(area, background, |it| it <= depth || it == cover);
            let without = self.picture(area, background, |it| it < depth || it == cover);
            Difference::between(&with, &without).pixels
        })
    }

    fn picture(
        &mut self,
        area: Rect,
        background: u32,
        is_shown: impl Fn(Depth) -> bool,
    ) -> Vec<u32> {
        let Renderer { display_list, painters, canvas, view, .. } = &mut self.renderer;
        let mut items = display_list.search().up_to(area, self.scene.top());
        items.retain(|(depth, _)| is_shown(*depth));
        let layers = Layers::from_background(area, items, background, &self.scene.plots, *view);
        painters.paint(&[layers], canvas);
        canvas.whole().copy_of(area)
    }
}

/// What a figure lacks, wherever it is. A box of no width is still drawn, as a line.
fn lack_of(figure: &Figure, coords: Coords) -> Option<Unseen> {
    let [first, second] = figure.form.corners().map(|corner| coords.to_exact(corner));
    let Point { x, y } = first.minus(second);
    let size = match (x.abs() < 0.5, y.abs() < 0.5) {
        (true, true) => Some(Unseen::NoSize),
        (true, false) => Some(Unseen::NoWidth),
        (false, true) => Some(Unseen::NoHeight),
        (false, false) => None,
    };
    let size = match &figure.form {
        Form::Text { text, .. } => text.trim().is_empty().then_some(Unseen::NoWords),
        Form::Dot(_) | Form::Entry { .. } | Form::Image { .. } => None,
        Form::Line(..) | Form::Polyline(_) => size.filter(|it| *it == Unseen::NoSize),
        _ => size,
    };
    let has_color = match &figure.form {
        Form::Image { bitmap, .. } => bitmap.pixels().iter().any(|it| *it < Bitmap::CLEAR),
        Form::Entry { .. } | Form::Button(..) => true,
        Form::Polygon(_) => figure.fill.pixel().or(figure.outline.pixel()).is_some(),
        _ => figure.fill.pixel().is_some() || figure.outline.pixel().is_some() && figure.width > 0,
    };
    size.or((!has_color || figure.opacity == 0.0).then_some(Unseen::NoColor))
}
