//! Filters a picture: `cargo run --example photo_filter -- cat.jpg`. Shows `Image`.

use graphwin::*;

const MIDDLE: Point = Point { x: 200.0, y: 150.0 };

fn main() -> Result<(), Error> {
    let original = match std::env::args_os().nth(1) {
        Some(path) => Image::open(MIDDLE, path)?,
        None => sunset(),
    };
    let (width, height) = (original.get_width() as f64, original.get_height() as f64);
    let fit = f64::min(400.0 / width, 300.0 / height).min(1.0);
    let original = original.resized((width * fit).ceil(), (height * fit).ceil());

    let win = GraphWin::new("Photo Filter", 400, 330);
    let help = "G: grey    N: negative    O: original    S: save";
    let status = Text::new(Point::new(200, 315), help).draw(&win);
    let mut photo = original.clone().draw(&win);

    while let Ok(key) = win.try_get_key() {
        status.set_text(help);
        match key {
            Key::Char('g') => filter(&photo, grey),
            Key::Char('n') => filter(&photo, negative),
            Key::Char('o') => {
                photo.undraw();
                photo = original.clone().draw(&win);
            }
            Key::Char('s') => {
                photo.save("filtered.png")?;
                status.set_text("Saved as filtered.png");
            }
            _ => {}
        }
    }
    Ok(())
}

/// Replaces each pixel by what `change` makes of its red, green and blue.
fn filter(photo: &Image, change: fn(u8, u8, u8) -> Color) {
    for y in 0..photo.get_height() {
        for x in 0..photo.get_width() {
            let (red, green, blue) = photo.get_pixel(x, y);
            photo.set_pixel(x, y, change(red, green, blue));
        }
    }
}

fn grey(red: u8, green: u8, blue: u8) -> Color {
    // The eye finds green the brightest, and blue the dimmest.
    let level = (299 * red as u32 + 587 * green as u32 + 114 * blue as u32) / 1000;
    color_rgb(level, level, level)
}

fn negative(red: u8, green: u8, blue: u8) -> Color {
    color_rgb(255 - red, 255 - green, 255 - blue)
}

/// A picture to use when none is given.
fn sunset() -> Image {
    let picture = Image::new(MIDDLE, 400, 300);
    for y in 0..300 {
        for x in 0..400 {
            let hilltop = 220.0 + 25.0 * (x as f64 / 60.0).sin();
            let color = if y as f64 > hilltop {
                color_rgb(20, 80, 40)
            } else if Point::new(x, y).distance_to(Point::new(270, 160)) < 50.0 {
                color_rgb(255, 220, 60)
            } else {
                color_rgb(y + 10, 40 + y / 3, 160 - y / 3)
            };
            picture.set_pixel(x, y, color);
        }
    }
    picture
}
