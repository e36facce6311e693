//! Every frame of an animation.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, Frames, ImageDecoder, ImageFormat};

use super::{Outcome, damaged, decode, format_of, quirks};
use crate::engine::paint::{Bitmap, from_samples};
use crate::values::checked_size;

const MOST_FRAMES: u64 = 10_000;
const MOST_MEGABYTES: u64 = 256;

pub(super) fn decode_all(bytes: &[u8]) -> Outcome<Vec<Bitmap>> {
    match format_of(bytes)? {
        ImageFormat::Gif => {
            let bytes = quirks::gif_with_known_blocks(bytes);
            let decoder = GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
            return collect(decoder.dimensions(), decoder.into_frames());
        }
        ImageFormat::Png => {
            let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
            if decoder.is_apng().map_err(damaged)? {
                let size = decoder.dimensions();
                checked_size("an image", size.0, size.1)?;
                return collect(size, decoder.apng().map_err(damaged)?.into_frames());
            }
        }
        ImageFormat::WebP => {
            let decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
            if decoder.has_animation() {
                return collect(decoder.dimensions(), decoder.into_frames());
            }
        }
        _ => {}
    }
    Ok(vec![decode(bytes)?])
}

fn collect((width, height): (u32, u32), frames: Frames<'_>) -> Outcome<Vec<Bitmap>> {
    let size = checked_size("an image", width, height)?;
    let most = MOST_FRAMES.min((MOST_MEGABYTES << 20) / (4 * u64::from(width * height)));
    let mut bitmaps = Vec::new();
    for frame in frames {
        if bitmaps.len() as u64 == most {
            return Err(format!(
                "it has over {most} frames of {width} by {height} pixels, and the limit is \
                 {MOST_FRAMES} frames or {MOST_MEGABYTES} MB; make it smaller or shorter"
            )
            .into());
        }
        bitmaps.push(from_samples(size, frame.map_err(damaged)?.buffer()));
    }
    if bitmaps.is_empty() {
        return Err(damaged("it has no frame").into());
    }
    Ok(bitmaps)
}
