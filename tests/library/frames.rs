//! Animated files, and changing an Image's picture.

use graphwin::*;

use crate::{p, picture, pixels};

const RED: (u8, u8, u8) = (255, 0, 0);
const BLUE: (u8, u8, u8) = (0, 0, 255);

fn sample(name: &str) -> String {
    format!("{}/tests/data/images/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn square(side: i32, color: &str) -> Image {
    let dot = Image::new(p(0, 0), 1, 1);
    dot.set_pixel(0, 0, color);
    dot.scaled(side)
}

/// Pillow made each: on a clear ground 6 by 2, a red column stands at x = 0, then 1, then 2, beside
/// a blue one that stays at x = 5.
#[test]
fn each_frame_of_a_gif_a_png_and_a_webp_is_a_whole_picture() {
    for name in ["walk.gif", "walk.png", "walk.webp"] {
        let frames = Image::open_frames(p(3, 4), sample(name)).unwrap();
        assert_eq!(frames.len(), 3, "{name}");
        for (place, frame) in (0..).zip(&frames) {
            let solid: Vec<i32> = (0..6).filter(|x| frame.get_alpha(x, 1) > 0).collect();
            assert_eq!((solid, frame.get_anchor()), (vec![place, 5], p(3, 4)), "{name}");
            assert_eq!([frame.get_pixel(place, 1), frame.get_pixel(5, 1)], [RED, BLUE], "{name}");
        }
    }
}

#[test]
fn a_png_may_have_16_bits_a_channel() {
    let frames = Image::open_frames(p(0, 0), sample("deep-colour.png")).unwrap();
    assert_eq!(Vec::from_iter(frames.iter().map(|it| it.get_pixel(0, 0))), [RED, BLUE]);
}

/// After a still picture that is no frame come a row of 10, a 20 that is then taken back, a 30 that
/// is then cleared, a clear pixel that is laid over the first, and one that replaces the last.
#[test]
fn the_frames_of_a_png_are_laid_over_each_other_as_it_says() {
    let frames = Image::open_frames(p(0, 0), sample("deep-grey.png")).unwrap();
    let grey =
        |frame: &Image, x| if frame.get_alpha(x, 0) > 0 { frame.get_pixel(x, 0).1 } else { 0 };
    assert_eq!(
        Vec::from_iter(frames.iter().map(|frame| [0, 1, 2, 3].map(|x| grey(frame, x)))),
        [[10, 10, 10, 10], [10, 20, 10, 10], [10, 10, 30, 10], [10, 10, 0, 10], [10, 10, 0, 0]]
    );
}

/// Four by two greys of 9, and then a square of 1, 2, 3 and 4 in their middle.
#[test]
fn an_interlaced_png_may_change_only_a_part() {
    let frames = Image::open_frames(p(0, 0), sample("interlaced.png")).unwrap();
    let greys = Vec::from_iter(pixels(&frames[1]).iter().map(|pixel| pixel.0));
    assert_eq!(greys, [9, 1, 2, 9, 9, 3, 4, 9]);
}

#[test]
fn a_still_picture_is_one_frame() {
    for name in ["solid.gif", "solid.jpg", "solid.bmp"] {
        let [frame] = &Image::open_frames(p(0, 0), sample(name)).unwrap()[..] else {
            panic!("{name}")
        };
        assert_eq!(
            frame.get_pixel(0, 0),
            Image::open(p(0, 0), sample(name)).unwrap().get_pixel(0, 0)
        );
    }
}

#[test]
fn an_animation_that_is_too_long_or_cut_short_is_refused_by_name() {
    let header = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff";
    let frame = b",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0";
    let long = [&header[..], &frame.repeat(10_001), b";"].concat();
    let large = [b"GIF89a\0\x04\0\x04", &header[10..], &frame.repeat(65), b";"].concat();
    let whole = std::fs::read(sample("walk.png")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (bytes, cause) in [
        (&long[..], "10001 frames of 1 by 1"),
        (&large, "65 frames of 1024 by 1024"),
        (&whole[..whole.len() - 30], "cut short"),
    ] {
        std::fs::write(folder.path().join("film"), bytes).unwrap();
        let message =
            Image::open_frames(p(0, 0), folder.path().join("film")).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains("film"), "{message}");
    }
}

#[test]
fn a_new_picture_keeps_the_place_the_angle_and_the_stacking_order() {
    let (sprite, other) = (square(20, "red"), square(40, "blue"));
    let seen = picture(100, 100, |win| {
        sprite.draw(win).move_to(p(50, 50));
        sprite.rotate(45);
        Circle::new(p(50, 50), 5).draw(win).set_fill("red");
        sprite.set_picture(&other);
        other.set_pixel(20, 5, "red");
    });
    assert_eq!(
        (sprite.get_anchor(), sprite.get_angle(), sprite.get_width()),
        (p(50, 50), 45.0, 40)
    );
    assert_eq!(
        [(50, 50), (50, 26), (32, 32)].map(|(x, y)| seen.get_pixel(x, y)),
        [RED, BLUE, (255, 255, 255)]
    );
    assert_eq!(sprite.get_pixel(20, 5), BLUE, "it has pixels of its own");
}
