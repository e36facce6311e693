//! What a player would see in a window.

use std::sync::MutexGuard;

use crate::engine::render::{self, ShownText};
use crate::engine::scene::Depth;
use crate::engine::window_state::{SharedWindow, WindowState};
use crate::facade::shapes::Image;
use crate::testing::protocol::shape::Drawn;
use crate::values::{Color, Point, lock};

/// Headless windows are painted only when somebody looks.
fn on_screen(window: &SharedWindow) -> MutexGuard<'_, WindowState> {
    let mut state = window.lock();
    if state.autoflush && state.scene.has_changes() {
        state.render();
    }
    state
}

pub(crate) fn shapes(window: &SharedWindow) -> Vec<Drawn> {
    let scene = &window.lock().scene;
    scene.map_figures(|_, figure| Drawn::of(figure, scene.coords))
}

/// The Texts and Entries whose words are `wanted` and that show, from the bottom up. A Text does
/// not show if it is outside the window, wholly covered, or the colour of what lies behind it.
pub(crate) fn lettering(window: &SharedWindow, wanted: impl Fn(&str) -> bool) -> Vec<Lettering> {
    let WindowState { scene, renderer, .. } = &mut *on_screen(window);
    let texts = renderer.as_mut().map_or_else(Vec::new, |it| it.visible_texts(scene, wanted));
    let with_height = |(depth, ShownText { text, center, .. }): (Depth, ShownText)| {
        let item = scene.items.get(&depth).filter(|_| text.contains('\n'));
        let height = item.map_or(0, |item| render::pixel_size(&lock(item).figure).1).into();
        Lettering { text, center, height }
    };
    texts.into_iter().map(with_height).collect()
}

pub(crate) struct Lettering {
    pub text: String,
    pub center: Point,
    /// Measured only if it has several lines.
    pub height: f64,
}

/// Whether the picture would be different without the shape at this depth.
pub(crate) fn is_visible(window: &SharedWindow, depth: Depth) -> bool {
    let WindowState { scene, renderer, .. } = &mut *on_screen(window);
    renderer.as_mut().is_some_and(|renderer| renderer.shows(scene, depth, 0))
}

/// The colour that covers most of the window, and the one that was set if any of it shows.
pub(crate) fn backgrounds(window: &SharedWindow) -> Vec<Color> {
    let state = on_screen(window);
    let mut counts = std::collections::BTreeMap::<u32, usize>::new();
    for run in state.picture().iter().flat_map(|picture| picture.pixels.chunk_by(u32::eq)) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let commonest = counts.iter().max_by_key(|(_, count)| **count).map(|(pixel, _)| *pixel);
    let set = state.scene.background.pixel().filter(|pixel| counts.contains_key(pixel));
    set.into_iter().chain(commonest).map(Color::from_pixel).collect()
}

pub(crate) fn texts(window: &SharedWindow) -> Vec<String> {
    lettering(window, |_| true).into_iter().map(|shown_text| shown_text.text).collect()
}

/// The pixel at the centre of the first visible Text that reads exactly so, or of such an Entry.
pub(crate) fn place_of(window: &SharedWindow, label: &str) -> Option<Point> {
    Some(lettering(window, |text| text == label).first()?.center)
}

pub(crate) fn pixel(window: &SharedWindow, at: Point) -> Option<Color> {
    let state = on_screen(window);
    let (picture, x, y) = (state.picture()?, at.x.floor() as i32, at.y.floor() as i32);
    let index = picture.bounds().contains(x, y).then(|| (y * picture.width + x) as usize)?;
    Some(Color::from_pixel(picture.pixels[index]))
}

pub(crate) fn screenshot(window: &SharedWindow) -> Option<Image> {
    Some(Image::of_window(on_screen(window).picture()?.to_bitmap()))
}
