//! Every frame of an animation.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, Frames, ImageDecoder, ImageFormat};

use super::{Outcome, damaged, decode, format_of, quirks};
use crate::engine::paint::{Bitmap, from_samples};
use crate::values::checked_size;

const MOST_FRAMES: u32 = 10_000;
const MOST_MEGABYTES: u64 = 256;

pub(super) fn decode_all(bytes: &[u8]) -> Outcome<Vec<Bitmap>> {
    let file = Cursor::new(bytes);
    match format_of(bytes)? {
        ImageFormat::Gif => {
            let bytes = quirks::gif_with_known_blocks(bytes);
            let decoder = GifDecoder::new(Cursor::new(&bytes)).map_err(damaged)?;
            let size =
                check_limits(decoder.dimensions(), count_gif_frames(&bytes).map_err(damaged)?)?;
            return collect(size, decoder.into_frames());
        }
        ImageFormat::Png => {
            let header = png::Decoder::new(file.clone()).read_info().map_err(damaged)?;
            if let Some(animation) = header.info().animation_control {
                let size = check_limits(header.info().size(), animation.num_frames)?;
                let decoder = PngDecoder::new(file).and_then(PngDecoder::apng).map_err(damaged)?;
                return collect(size, decoder.into_frames());
            }
        }
        ImageFormat::WebP => {
            let header = image_webp::WebPDecoder::new(file.clone()).map_err(damaged)?;
            if header.is_animated() {
                let size = check_limits(header.dimensions(), header.num_frames())?;
                return collect(size, WebPDecoder::new(file).map_err(damaged)?.into_frames());
            }
        }
        _ => {}
    }
    Ok(vec![decode(bytes)?])
}

fn count_gif_frames(bytes: &[u8]) -> Result<u32, gif::DecodingError> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let (mut decoder, mut count) = (options.read_info(bytes)?, 0);
    while decoder.read_next_frame()?.is_some() {
        count += 1;
    }
    Ok(count)
}

fn check_limits((width, height): (u32, u32), count: u32) -> Outcome<(i32, i32)> {
    let size = checked_size("an image", width, height)?;
    let bytes = 4 * u64::from(width * height) * u64::from(count);
    if count > MOST_FRAMES || bytes > MOST_MEGABYTES << 20 {
        return Err(format!(
            "it has {count} frames of {width} by {height} pixels, and the limit is \
             {MOST_FRAMES} frames or {MOST_MEGABYTES} MB; make it smaller or shorter"
        )
        .into());
    }
    Ok(size)
}

fn collect(size: (i32, i32), frames: Frames<'_>) -> Outcome<Vec<Bitmap>> {
    let bitmaps = frames.map(|frame| frame.map(|frame| from_samples(size, frame.buffer())));
    let bitmaps: Vec<Bitmap> = bitmaps.collect::<Result<_, _>>().map_err(damaged)?;
    if bitmaps.is_empty() {
        return Err(damaged("it has no frame").into());
    }
    Ok(bitmaps)
}
