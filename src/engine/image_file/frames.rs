//! Every frame of an animation.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, Frames, ImageDecoder, ImageFormat, Rgba, RgbaImage, imageops};
use png::{BlendOp, DisposeOp, Transformations};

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
            let mut decoder = png::Decoder::new(file);
            decoder.set_transformations(Transformations::STRIP_16 | Transformations::ALPHA);
            let reader = decoder.read_info().map_err(damaged)?;
            if let Some(animation) = reader.info().animation_control {
                let size = check_limits(reader.info().size(), animation.num_frames)?;
                return Ok(png_frames(reader, size, animation.num_frames).map_err(damaged)?);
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

/// The `image` crate would do this, but not for 16 bits a channel.
fn png_frames(
    mut reader: png::Reader<Cursor<&[u8]>>,
    size: (i32, i32),
    count: u32,
) -> Result<Vec<Bitmap>, png::DecodingError> {
    let mut canvas = RgbaImage::new(reader.info().width, reader.info().height);
    let (mut samples, mut frames) = (vec![0; canvas.len()], Vec::new());
    while frames.len() < count as usize {
        let layout = reader.next_frame(&mut samples)?;
        // A still picture, for programs that know no better, may come first.
        let Some(control) = reader.info().frame_control else { continue };
        let step = layout.color_type.samples();
        // The rows of an interlaced part lie as far apart as those of the whole picture.
        let stride = if reader.info().interlaced { canvas.width() } else { layout.width };
        let part = RgbaImage::from_fn(layout.width, layout.height, |x, y| {
            match samples[(y * stride + x) as usize * step..][..step] {
                [grey, alpha] => Rgba([grey, grey, grey, alpha]),
                ref color => Rgba([color[0], color[1], color[2], color[3]]),
            }
        });
        let (before, x, y) = (canvas.clone(), control.x_offset.into(), control.y_offset.into());
        match control.blend_op {
            BlendOp::Source => imageops::replace(&mut canvas, &part, x, y),
            BlendOp::Over => imageops::overlay(&mut canvas, &part, x, y),
        }
        frames.push(from_samples(size, &canvas));
        let blank = || RgbaImage::new(layout.width, layout.height);
        match control.dispose_op {
            DisposeOp::None => {}
            DisposeOp::Background => imageops::replace(&mut canvas, &blank(), x, y),
            DisposeOp::Previous => canvas = before,
        }
    }
    Ok(frames)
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
