//! Image files, through the `image` crate.

use std::error::Error as AnyError;
use std::fs;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::pnm::{PnmEncoder, PnmSubtype, SampleEncoding};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use crate::values::{Bitmap, Error, ErrorKind, asset, checked_size};

const JPEG_QUALITY: u8 = 92;

type Outcome<T> = Result<T, Box<dyn AnyError>>;

fn failed(attempt: String) -> impl FnOnce(Box<dyn AnyError>) -> Error {
    move |cause| Error::new(ErrorKind::File, format!("cannot {attempt}: {cause}"))
}

pub(super) fn open(path: &Path) -> Result<Bitmap, Error> {
    let read = || -> Outcome<Bitmap> { decode(BufReader::new(asset::open(path)?)) };
    read().map_err(failed(format!("read the image {}", path.display())))
}

pub(super) fn from_bytes(bytes: &[u8]) -> Result<Bitmap, Error> {
    decode(Cursor::new(bytes)).map_err(failed("read the image".to_string()))
}

/// The contents decide the format, since a download's name is often wrong.
fn decode(source: impl BufRead + Seek) -> Outcome<Bitmap> {
    let reader = ImageReader::new(source).with_guessed_format()?;
    if !reader.format().is_some_and(|format| format.reading_enabled()) {
        return Err("it is not a PNG, GIF, PPM, BMP or JPEG picture".into());
    }
    let damaged = |cause| format!("it is damaged or cut short ({cause})");
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    checked_size("an image", width, height)?;
    // Phones store photos on their side, with a note of which way is up.
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    let picture = picture.into_rgba8();
    let (rgba, _) = picture.as_raw().as_chunks::<4>();
    let pixels = rgba.iter().map(|&bytes| u32::from_be_bytes(bytes).rotate_right(8)).collect();
    Ok(Bitmap::new(picture.width() as i32, picture.height() as i32, pixels))
}

/// `extension` names the format.
pub(super) fn save(bitmap: &Bitmap, path: &Path, extension: &str) -> Result<(), Error> {
    // Encoding comes first, so that a failure there leaves an old file whole.
    let write = || -> Outcome<()> { Ok(fs::write(path, encode(bitmap, extension)?)?) };
    write().map_err(failed(format!("save the image {}", path.display())))
}

pub(super) fn encode(bitmap: &Bitmap, extension: &str) -> Outcome<Vec<u8>> {
    let rgba =
        bitmap.pixels().iter().flat_map(|pixel| pixel.rotate_left(8).to_be_bytes()).collect();
    let picture = RgbaImage::from_raw(bitmap.width as u32, bitmap.height as u32, rgba);
    let mut picture = DynamicImage::from(picture.ok_or("its size is wrong")?);
    let is_opaque = bitmap.pixels().iter().all(|pixel| *pixel >= Bitmap::OPAQUE);
    if is_opaque || matches!(extension, "ppm" | "jpg" | "jpeg") {
        picture = picture.into_rgb8().into();
    }
    let mut file = Cursor::new(Vec::new());
    match extension {
        "png" => picture.write_to(&mut file, ImageFormat::Png)?,
        "gif" => picture.write_to(&mut file, ImageFormat::Gif)?,
        "bmp" => picture.write_to(&mut file, ImageFormat::Bmp)?,
        "ppm" => {
            let kind = PnmSubtype::Pixmap(SampleEncoding::Binary);
            picture.write_with_encoder(PnmEncoder::new(&mut file).with_subtype(kind))?;
        }
        "jpg" | "jpeg" => {
            picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY))?
        }
        _ => return Err("its name must end in .png, .gif, .ppm, .bmp, .jpg or .jpeg".into()),
    }
    Ok(file.into_inner())
}
