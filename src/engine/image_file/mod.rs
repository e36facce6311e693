//! Reading and writing image files, which the `image` crate does.

mod frames;
mod quirks;

use std::error::Error as AnyError;
use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use image::codecs::bmp::BmpEncoder;
use image::codecs::gif::GifEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::pnm::{PnmEncoder, PnmSubtype, SampleEncoding};
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageReader,
};

use super::asset;
use super::paint::{Bitmap, from_samples, to_samples};
use crate::values::{Error, ErrorKind, checked_size};

const READABLE: &str = "PNG, GIF, PPM, BMP, JPEG or WebP";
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
    read(path, decode)
}

pub(crate) fn open_frames(path: &Path) -> Result<Vec<Bitmap>, Error> {
    read(path, frames::decode_all)
}

fn read<T>(path: &Path, decode: fn(&[u8]) -> Outcome<T>) -> Result<T, Error> {
    let attempt = || -> Outcome<T> {
        let (mut file, mut bytes) = (asset::open(path)?, Vec::new());
        // A film or an endless device is refused by its first bytes.
        file.by_ref().take(16).read_to_end(&mut bytes)?;
        format_of(&bytes)?;
        file.read_to_end(&mut bytes)?;
        decode(&bytes)
    };
    attempt().map_err(failed(format!("read the image {}", path.display())))
}

pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Bitmap, Error> {
    decode(bytes).map_err(failed("read the image".to_string()))
}

/// The contents decide the format, since a download's name is often wrong.
fn format_of(bytes: &[u8]) -> Outcome<ImageFormat> {
    use ImageFormat::{Avif, Bmp, Gif, Ico, Jpeg, Png, Pnm, Tiff, WebP};
    let other = match (image::guess_format(bytes), bytes.get(4..12)) {
        (Ok(format @ (Png | Gif | Pnm | Bmp | Jpeg | WebP)), _) => return Ok(format),
        (Ok(Avif), _) | (_, Some(b"ftypavis")) => "an AVIF picture",
        (_, Some([b'f', b't', b'y', b'p', b'h', b'e', ..] | b"ftypmif1" | b"ftypmsf1")) => {
            "a HEIC picture"
        }
        (Ok(Tiff), _) => "a TIFF picture",
        (Ok(Ico), _) => "a Windows icon",
        _ => return Err(format!("it is not a {READABLE} picture").into()),
    };
    Err(format!("it is {other}; open it in a picture editor, and save it as PNG or JPEG").into())
}

fn decode(bytes: &[u8]) -> Outcome<Bitmap> {
    let format = format_of(bytes)?;
    let bytes = match format {
        ImageFormat::Gif => &quirks::gif_with_known_blocks(bytes),
        _ => bytes,
    };
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    checked_size("an image", width, height)?;
    if format == ImageFormat::Jpeg && !quirks::jpeg_has_end(bytes) {
        return Err(damaged("its end is missing").into());
    }
    // Phones store photos on their side, with a note of which way is up.
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    if picture.color().bytes_per_pixel() > picture.color().channel_count() {
        picture = picture.into_rgba8().into();
    }
    Ok(from_samples((picture.width() as i32, picture.height() as i32), picture.as_bytes()))
}

/// The extension names the format.
pub(crate) fn save(bitmap: &Bitmap, path: &Path) -> Result<(), Error> {
    let extension = &path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    // Encoding comes first, so that a failure there leaves an old file whole.
    let write = || -> Outcome<()> {
        Ok(fs::write(asset::on_this_system(path), encode(bitmap, extension)?)?)
    };
    write().map_err(failed(format!("save the image {}", path.display())))
}

pub(crate) fn encode(bitmap: &Bitmap, extension: &str) -> Outcome<Vec<u8>> {
    let is_opaque = bitmap.pixels().iter().all(|pixel| Bitmap::is_opaque(*pixel));
    let with_alpha = extension == "gif" || !is_opaque && matches!(extension, "png" | "bmp");
    let (samples, mut file) = (to_samples(bitmap, with_alpha), Vec::new());
    let (width, height) = (bitmap.width as u32, bitmap.height as u32);
    let color = if with_alpha { ExtendedColorType::Rgba8 } else { ExtendedColorType::Rgb8 };
    match extension {
        "png" => PngEncoder::new(&mut file).write_image(&samples, width, height, color)?,
        "gif" => GifEncoder::new_with_speed(&mut file, GIF_SPEED)
            .encode(&samples, width, height, color)?,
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
