//! The library through its public API, with no display.

mod additions;
mod button;
mod conformance;
mod edges;
mod entry;
mod errors;
mod extremes;
mod frames;
mod groups;
mod images;
mod input;
#[path = "../support/likeness.rs"]
mod likeness;
mod mouse;
mod overlaps;
mod own_names;
mod pacing;
mod repaint;
mod rotation;
mod scenes;
mod scripts;
mod shapes;
mod text;
mod timing;
mod unicode;

use graphwin::*;
use likeness::Pixel;

const WHITE: Pixel = (255, 255, 255);

fn p(x: impl Number, y: impl Number) -> Point {
    Point::new(x, y)
}

/// Draws on a white window, and gives the picture.
fn picture(width: i32, height: i32, draw: impl FnOnce(&GraphWin)) -> Image {
    testing::headless(|| {
        let win = GraphWin::new("test", width, height);
        win.set_background("white");
        draw(&win);
        win.snapshot()
    })
}

fn places(image: &Image) -> impl Iterator<Item = (i32, i32)> + use<> {
    let width = image.get_width();
    (0..image.get_height()).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn pixels(image: &Image) -> Vec<Pixel> {
    places(image).map(|(x, y)| image.get_pixel(x, y)).collect()
}

/// The first and last column and row of these places.
fn extent(places: impl Iterator<Item = (i32, i32)>) -> Option<[i32; 4]> {
    let boxes = places.map(|(x, y)| [x, y, x, y]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

/// The box around all that is not white.
fn ink(image: &Image) -> Option<[i32; 4]> {
    extent(places(image).filter(|&(x, y)| image.get_pixel(x, y) != WHITE))
}
