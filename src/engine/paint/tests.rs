//! The quick ways of painting beside plain ones.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::pixels::blend;
use super::{Bitmap, Canvas, Stencil, View, resized};
use crate::values::Rect;

/// Mostly opaque, as in a sprite.
fn any_pixel(dice: &mut Xoshiro256PlusPlus) -> u32 {
    let any: u32 = dice.random();
    [any, any | Bitmap::CLEAR, any >> 8][dice.random_range(0..6_usize).min(2)]
}

#[test]
fn clones_of_a_bitmap_share_pixels_until_one_is_changed() {
    let first = Bitmap::transparent(4, 4);
    let mut second = first.clone();
    assert!(std::ptr::eq(first.pixels(), second.pixels()));
    second.set(0, 0, 0x123456);
    assert_eq!((first.pixels()[0], second.pixels()[0]), (Bitmap::CLEAR, 0x123456));
}

#[test]
fn an_image_is_painted_alike_however_its_pixels_were_set() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut bitmap = Bitmap::transparent(9, 2);
    for _ in 0..2000 {
        bitmap.set(dice.random_range(0..9), dice.random_range(0..2), any_pixel(&mut dice));
        let scale = [0.5, 1.0, 1.25, 2.0][dice.random_range(0..4_usize)];
        let view = View::new((9, 2), scale);
        let Rect { right, bottom, .. } = view.bounds;
        let left = dice.random_range(0..right);
        let clip = Rect::new(left, 0, dice.random_range(left..right) + 1, bottom);
        let mut canvas = Canvas::new(right, bottom, 0x123456);
        canvas.whole().overlay(&bitmap, bitmap.bounds(), view, clip);
        for (at, painted) in (0..).zip(canvas.pixels) {
            let (x, y) = (at % right, at / right);
            let over =
                bitmap.pixels()[bitmap.index(view.logical(x).min(8), view.logical(y).min(1))];
            let alpha = if clip.contains(x, y) { Bitmap::alpha(over) } else { 0 };
            assert_eq!(painted, blend(0x123456, over, alpha));
        }
    }
}

/// How much of the old pixel `at` lies in the stretch that the new pixel `new_at` averages.
fn overlap(at: i32, new_at: i32, (old, new): (i32, i32)) -> f64 {
    let step = f64::from(old) / f64::from(new);
    let (middle, reach) = ((f64::from(new_at) + 0.5) * step, step.max(1.0) / 2.0);
    ((middle + reach).min((at + 1).into()) - (middle - reach).max(at.into())).max(0.0)
}

#[test]
fn a_resized_pixel_is_the_average_of_those_under_it() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..200 {
        let [width, height, new_width, new_height] = [(); 4].map(|()| dice.random_range(1..16));
        let pixels = (0..width * height).map(|_| any_pixel(&mut dice)).collect();
        let old = Bitmap::new(width, height, pixels);
        for (new_at, new) in (0..).zip(resized(&old, new_width, new_height).pixels()) {
            let (mut area, mut sums) = (0.0, [0.0; 4]);
            for (at, pixel) in (0..).zip(old.pixels()) {
                let part = overlap(at % width, new_at % new_width, (width, new_width))
                    * overlap(at / width, new_at / new_width, (height, new_height));
                let [alpha, red, green, blue] =
                    (pixel ^ Bitmap::CLEAR).to_be_bytes().map(f64::from);
                for (sum, amount) in sums.iter_mut().zip([1.0, red, green, blue]) {
                    *sum += amount * alpha * part;
                }
                area += part;
            }
            let [alpha, colors @ ..] = (new ^ Bitmap::CLEAR).to_be_bytes().map(f64::from);
            assert!((alpha - sums[0] / area).abs() < 0.51);
            for (color, sum) in colors.into_iter().zip(&sums[1..]) {
                assert!(alpha == 0.0 || (color - sum / sums[0]).abs() < 0.51);
            }
        }
    }
}

#[test]
fn a_bitmap_that_has_changed_is_resized_afresh() {
    let mut bitmap = Bitmap::new(1, 1, vec![0xff0000]);
    assert_eq!(resized(&bitmap, 2, 1).pixels(), [0xff0000; 2]);
    bitmap.set(0, 0, 0x0000ff);
    let mut made = resized(&bitmap, 2, 1);
    assert_eq!(made.pixels(), [0x0000ff; 2]);
    made.set(0, 0, 0);
    assert_eq!(resized(&bitmap, 2, 1).pixels(), [0x0000ff; 2]);
}

#[test]
fn a_stencil_is_painted_alike_in_blocks() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut tried = 0;
    for _ in 0..2000 {
        let (width, height) = (dice.random_range(1..20), dice.random_range(1..12));
        let mut any_alpha = || [0, 255, 255, dice.random()][dice.random_range(0..4_usize)];
        let alphas: Vec<u8> = (0..width * height).map(|_| any_alpha()).collect();
        let mut plain = Stencil::default();
        plain.clear();
        plain.add_rows(&alphas, width);
        let mut in_blocks = plain.clone();
        in_blocks.blocks = plain.to_blocks();
        tried += usize::from(in_blocks.blocks.is_some());

        let [left, top, color] = [-3..24, -6..14, 0..0xff_ffff].map(|it| dice.random_range(it));
        let [from_x, from_y, to_x, to_y] =
            [0..6, 0..6, 20..33, 8..17].map(|it| dice.random_range(it));
        let ground: Vec<u32> = (0..32 * 16).map(|_| dice.random::<u32>() >> 8).collect();
        let painted = [plain, in_blocks].map(|stencil| {
            let mut canvas = Canvas { width: 32, height: 16, pixels: ground.clone() };
            let clip = Rect::new(from_x, from_y, to_x, to_y);
            canvas.whole().stamp(&stencil, (left, top), clip, color as u32);
            canvas.pixels
        });
        assert_eq!(painted[0], painted[1]);
    }
    assert!(tried > 1000, "{tried}");
}
