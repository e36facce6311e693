//! Image files.

mod quirks;

use std::borrow::Cow;
use std::error::Error as AnyError;
use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use image::codecs::bmp::BmpEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::pnm::{PnmEncoder, PnmSubtype, SampleEncoding};
use image::{ColorType, ImageFormat};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::engine::paint::{Bitmap, from_samples, to_samples};
use crate::values::{Error, ErrorKind, asset, checked_size};

/// From 1, the best choice of 256 colours, to 30, the quickest.
const GIF_SPEED: i32 = 10;
const JPEG_QUALITY: u8 = 92;

type Outcome<T> = Result<T, Box<dyn AnyError>>;

fn failed(attempt: String) -> impl FnOnce(Box<dyn AnyError>) -> Error {
    move |cause| Error::new(ErrorKind::File, format!("cannot {attempt}: {cause}"))
}

fn damaged(cause: impl ToString) -> String {
    format!("it is damaged or cut short ({})", cause.to_string().trim())
}

pub(crate) fn open(path: &Path) -> Result<Bitmap, Error> {
    let read = || -> Outcome<Bitmap> {
        let (mut file, mut bytes) = (asset::open(path)?, Vec::new());
        // A film or an endless device is refused by its first bytes.
        file.by_ref().take(16).read_to_end(&mut bytes)?;
        format_of(&bytes)?;
        file.read_to_end(&mut bytes)?;
        decode(&bytes)
    };
    read().map_err(failed(format!("read the image {}", path.display())))
}

pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Bitmap, Error> {
    decode(bytes).map_err(failed("read the image".to_string()))
}

/// The contents decide the format, since a download's name is often wrong.
fn format_of(bytes: &[u8]) -> Outcome<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm};
    match image::guess_format(bytes) {
        Ok(format @ (Png | Gif | Pnm | Bmp | Jpeg)) => Ok(format),
        _ => Err("it is not a PNG, GIF, PPM, BMP or JPEG picture".into()),
    }
}

fn decode(bytes: &[u8]) -> Outcome<Bitmap> {
    match format_of(bytes)? {
        ImageFormat::Png => decode_png(bytes),
        ImageFormat::Gif => decode_gif(bytes),
        ImageFormat::Jpeg => decode_jpeg(bytes),
        format => decode_plain(bytes, format),
    }
}

fn decode_png(bytes: &[u8]) -> Outcome<Bitmap> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let size = checked_size("an image", width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    if reader.next_frame(&mut samples).map_err(damaged)?.bit_depth == png::BitDepth::Sixteen {
        let nearest = |wide: &[u8; 2]| ((u32::from(u16::from_be_bytes(*wide)) + 128) / 257) as u8;
        samples = samples.as_chunks().0.iter().map(nearest).collect();
    }
    Ok(quirks::upright(from_samples(size, &samples), reader.info().exif_metadata.as_deref()))
}

fn decode_gif(bytes: &[u8]) -> Outcome<Bitmap> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.allow_unknown_blocks(true);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    let (width, height) = checked_size("an image", decoder.width(), decoder.height())?;
    let frame = decoder.next_frame_info().map_err(damaged)?.ok_or(damaged("it has no frame"))?;
    let (left, top) = (i32::from(frame.left), i32::from(frame.top));
    let size = checked_size("an image", frame.width, frame.height)?;
    let mut samples = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut samples).map_err(damaged)?;
    let frame = from_samples(size, &samples);
    if (left, top, size) == (0, 0, (width, height)) {
        return Ok(frame);
    }
    let mut whole = Bitmap::transparent(width, height);
    for y in top..height.min(top + frame.height) {
        for x in left..width.min(left + frame.width) {
            whole.set(x, y, frame.pixels()[frame.index(x - left, y - top)]);
        }
    }
    Ok(whole)
}

fn decode_jpeg(bytes: &[u8]) -> Outcome<Bitmap> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = checked_size("an image", width, height)?;
    if !quirks::jpeg_has_end(bytes) {
        return Err(damaged("its end is missing").into());
    }
    if decoder.input_colorspace() == Some(ColorSpace::Luma) {
        decoder.set_options(decoder.options().jpeg_set_out_colorspace(ColorSpace::Luma));
    }
    // `decode` would clear its buffer a byte at a time, in a build that is not fully optimised.
    let mut samples = vec![0; decoder.output_buffer_size().ok_or("it is too large")?];
    decoder.decode_into(&mut samples).map_err(damaged)?;
    Ok(quirks::upright(from_samples(size, &samples), decoder.exif().map(Vec::as_slice)))
}

fn decode_plain(bytes: &[u8], format: ImageFormat) -> Outcome<Bitmap> {
    let reader = image::io::Reader::with_format(Cursor::new(bytes), format);
    let (width, height) = reader.into_dimensions().map_err(damaged)?;
    let size = checked_size("an image", width, height)?;
    let mut bytes = Cow::from(bytes);
    // ImageMagick pads each run-length coded row to a multiple of 4, which the decoder refuses.
    if let [b'B', b'M', header @ ..] = &*bytes
        && matches!(header.get(12..32), Some([40..=255, .., 1, 0, 0, 0]))
    {
        bytes.to_mut()[18..22].copy_from_slice(&width.next_multiple_of(4).to_le_bytes());
    }
    let picture =
        image::load_from_memory_with_format(&bytes, format).map_err(damaged)?.into_rgba8();
    let bitmap = from_samples((picture.width() as i32, size.1), &picture);
    Ok(if bitmap.width == size.0 { bitmap } else { bitmap.sampled(size.0, size.1, |x, y| (x, y)) })
}

/// `extension` names the format.
pub(crate) fn save(bitmap: &Bitmap, path: &Path, extension: &str) -> Result<(), Error> {
    // Encoding comes first, so that a failure there leaves an old file whole.
    let write = || -> Outcome<()> { Ok(fs::write(path, encode(bitmap, extension)?)?) };
    write().map_err(failed(format!("save the image {}", path.display())))
}

pub(crate) fn encode(bitmap: &Bitmap, extension: &str) -> Outcome<Vec<u8>> {
    let is_opaque = bitmap.pixels().iter().all(|pixel| *pixel >= Bitmap::OPAQUE);
    let with_alpha = extension == "gif" || !is_opaque && matches!(extension, "png" | "bmp");
    let (mut samples, mut file) = (to_samples(bitmap, with_alpha), Vec::new());
    let (width, height) = (bitmap.width as u32, bitmap.height as u32);
    let color = if with_alpha { ColorType::Rgba8 } else { ColorType::Rgb8 };
    match extension {
        "png" => {
            let mut encoder = png::Encoder::new(&mut file, width, height);
            encoder.set_color(if with_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
            encoder.set_compression(png::Compression::Fast);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&samples)?;
            writer.finish()?;
        }
        "gif" => {
            let (width, height) = (width as u16, height as u16);
            let frame = gif::Frame::from_rgba_speed(width, height, &mut samples, GIF_SPEED);
            gif::Encoder::new(&mut file, width, height, &[])?.write_frame(&frame)?;
        }
        "bmp" => BmpEncoder::new(&mut file).encode(&samples, width, height, color)?,
        "ppm" => PnmEncoder::new(&mut file)
            .with_subtype(PnmSubtype::Pixmap(SampleEncoding::Binary))
            .encode(samples.as_slice(), width, height, color)?,
        "jpg" | "jpeg" => JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)
            .encode(&samples, width, height, color)?,
        _ => return Err("its name must end in .png, .gif, .ppm, .bmp, .jpg or .jpeg".into()),
    }
    Ok(file)
}
