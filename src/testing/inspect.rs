//! What a player would see in a window.

use std::sync::MutexGuard;

use super::Drawn;
use crate::render::ShownText;
use crate::shapes::Image;
use crate::values::{Color, Point};
use crate::window_state::{SharedWindow, WindowState};

/// Headless windows are painted only when somebody looks.
fn on_screen(window: &SharedWindow) -> MutexGuard<'_, WindowState> {
    let mut state = window.lock();
    if state.autoflush && state.scene.has_changes() {
        state.render();
    }
    state
}

pub(super) fn shapes(window: &SharedWindow) -> Vec<Drawn> {
    let scene = &window.lock().scene;
    scene.map_figures(|figure| Drawn::of(figure, scene.coords))
}

/// The Texts and Entries whose words are `wanted` and that show, from the bottom up. A Text does
/// not show if it is outside the window, wholly covered, or the colour of what lies behind it.
pub(super) fn lettering(window: &SharedWindow, wanted: impl Fn(&str) -> bool) -> Vec<ShownText> {
    let WindowState { scene, renderer, .. } = &mut *on_screen(window);
    renderer.as_mut().map_or_else(Vec::new, |renderer| renderer.visible_texts(scene, wanted))
}

pub(super) fn texts(window: &SharedWindow) -> Vec<String> {
    lettering(window, |_| true).into_iter().map(|shown_text| shown_text.text).collect()
}

/// The pixel at the centre of the first visible Text that reads exactly so, or of such an Entry.
pub(super) fn place_of(window: &SharedWindow, label: &str) -> Option<Point> {
    Some(lettering(window, |text| text == label).first()?.center)
}

pub(super) fn pixel(window: &SharedWindow, at: Point) -> Option<Color> {
    let state = on_screen(window);
    let (picture, x, y) = (state.picture()?, at.x.floor() as i32, at.y.floor() as i32);
    let index = picture.bounds().contains(x, y).then(|| (y * picture.width + x) as usize)?;
    Some(Color::from_pixel(picture.pixels[index]))
}

pub(super) fn screenshot(window: &SharedWindow) -> Option<Image> {
    Some(Image::of_window(on_screen(window).picture()?.to_bitmap()))
}
