//! Pictures made of pixels.

use std::path::Path;

use super::methods::*;
use crate::engine::image_file;
use crate::engine::paint::{Bitmap, resized};

/// A picture made of pixels, centred on a point. Pixel (0, 0) is its top-left one.
///
/// ```no_run
/// use graphwin::*;
///
/// fn main() -> Result<(), Error> {
///     let win = GraphWin::new("Negative", 400, 300);
///     let photo = Image::open(Point::new(200, 150), "cat.jpg")?.draw(&win);
///     for y in 0..photo.get_height() {
///         for x in 0..photo.get_width() {
///             let (red, green, blue) = photo.get_pixel(x, y);
///             photo.set_pixel(x, y, color_rgb(255 - red, 255 - green, 255 - blue));
///         }
///     }
///     photo.save("negative.png")
/// }
/// ```
pub struct Image(pub(super) Handle);

impl Image {
    /// Makes a transparent image.
    ///
    /// In Python: `Image(anchor, width, height)`.
    ///
    /// # Panics
    /// If a side is not from 1 to 8,192.
    #[track_caller]
    pub fn new(anchor: Point, width: impl Number, height: impl Number) -> Image {
        let (width, height) = checked_size("an image", width, height).or_panic();
        Image::of(anchor.checked(), Bitmap::transparent(width, height))
    }

    /// Reads a PNG, GIF, PPM, BMP, JPEG or WebP file. Of an animation it takes the first frame;
    /// see [`open_frames`](Self::open_frames). The file is looked for in the working folder, and
    /// then beside the program.
    ///
    /// In Python: `Image(anchor, filename)`.
    #[track_caller]
    pub fn open(anchor: Point, path: impl AsRef<Path>) -> Result<Image, Error> {
        Ok(Image::of(anchor.checked(), image_file::open(path.as_ref())?))
    }

    /// Like [`open`](Self::open), from a file's contents. With `include_bytes!("cat.png")` the
    /// picture becomes part of your program.
    #[track_caller]
    pub fn from_bytes(anchor: Point, bytes: impl AsRef<[u8]>) -> Result<Image, Error> {
        Ok(Image::of(anchor.checked(), image_file::from_bytes(bytes.as_ref())?))
    }

    /// Reads every frame of an animated GIF, PNG or WebP, as whole pictures. Any other picture gives one.
    ///
    /// It refuses a file with over 10,000 frames, or whose frames would take over 256 MB, at four
    /// bytes a pixel.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::default();
    /// let frames = Image::open_frames(Point::new(100, 100), "coin.gif")?;
    /// let coin = frames[0].clone().draw(&win);
    /// for frame in &frames {
    ///     coin.set_picture(frame);
    ///     update_at(12);
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    pub fn open_frames(anchor: Point, path: impl AsRef<Path>) -> Result<Vec<Image>, Error> {
        let (anchor, frames) = (anchor.checked(), image_file::open_frames(path.as_ref())?);
        Ok(frames.into_iter().map(|bitmap| Image::of(anchor, bitmap)).collect())
    }

    /// Takes the pixels and the size of another image. This one keeps its place, its angle, its
    /// opacity and its order among the other shapes.
    #[track_caller]
    pub fn set_picture(&self, other: &Image) {
        let picture = other.with_bitmap(Bitmap::clone);
        self.0.set(Change::Look, |figure| match &mut figure.form {
            Form::Image { bitmap, changed, .. } if !bitmap.shares_pixels_with(&picture) => {
                (*changed, *bitmap) = (picture.bounds(), picture.clone());
                true
            }
            _ => false,
        });
    }

    /// Writes a file in the format that its name ends with: `.png`, `.gif`, `.ppm`, `.bmp`, `.jpg`
    /// or `.jpeg`. PPM and JPEG cannot hold transparency.
    ///
    /// In Python: `save`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        image_file::save(&self.with_bitmap(Bitmap::clone), path.as_ref())
    }

    /// The red, green and blue of one pixel. One that was never set is (0, 0, 0).
    ///
    /// # Panics
    /// If the image has no such pixel.
    #[doc(alias = "getPixel")]
    #[track_caller]
    pub fn get_pixel(&self, x: impl Number, y: impl Number) -> (u8, u8, u8) {
        let pixel = self.pixel(finite("x", x), finite("y", y));
        ((pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8)
    }

    /// How opaque one pixel is, from 0 for transparent to 255.
    ///
    /// # Panics
    /// If the image has no such pixel.
    #[track_caller]
    pub fn get_alpha(&self, x: impl Number, y: impl Number) -> u8 {
        Bitmap::alpha(self.pixel(finite("x", x), finite("y", y))) as u8
    }

    /// Colours one pixel. `""` makes it transparent.
    ///
    /// # Panics
    /// If the image has no such pixel.
    #[doc(alias = "setPixel")]
    #[track_caller]
    pub fn set_pixel(&self, x: impl Number, y: impl Number, color: impl IntoColor) {
        let (x, y) = (finite("x", x), finite("y", y));
        let pixel = color.into_color().pixel().unwrap_or(Bitmap::CLEAR);
        let mut outcome = Ok(());
        self.0.set(Change::Pixel, |figure| {
            if let Form::Image { bitmap, changed, .. } = &mut figure.form {
                outcome = locate(bitmap, x, y).map(|(x, y)| {
                    bitmap.set(x, y, pixel);
                    *changed = changed.union(Rect::sized(x, y, 1, 1));
                });
            }
            true
        });
        outcome.or_panic();
    }

    /// A new, undrawn image of one part of this one, whose top-left pixel is (`x`, `y`).
    ///
    /// ```
    /// use graphwin::*;
    ///
    /// let sheet = Image::new(Point::new(0, 0), 64, 16);
    /// let second_sprite = sheet.crop(16, 0, 16, 16).scaled(3);
    /// assert_eq!(second_sprite.get_width(), 48);
    /// ```
    ///
    /// # Panics
    /// If the part does not lie inside this image.
    #[must_use = "this makes a new image, and leaves the old one as it is"]
    #[track_caller]
    pub fn crop(
        &self,
        x: impl Number,
        y: impl Number,
        width: impl Number,
        height: impl Number,
    ) -> Image {
        let (x, y) = (finite("x", x), finite("y", y));
        let (width, height) = checked_size("an image", width, height).or_panic();
        let part = self.with_bitmap(|bitmap| {
            let (left, top) = locate(bitmap, x, y)?;
            locate(bitmap, f64::from(left + width - 1), f64::from(top + height - 1))?;
            Ok(bitmap.sampled(width, height, |x, y| (left + x, top + y)))
        });
        Image::of(self.get_anchor(), part.or_panic())
    }

    /// A new, undrawn image that is `factor` times as large, with hard edges between its pixels.
    ///
    /// # Panics
    /// If `factor` is not above 0, or a side would be over 8,192.
    #[must_use = "this makes a new image, and leaves the old one as it is"]
    #[track_caller]
    pub fn scaled(&self, factor: impl Number) -> Image {
        let factor = finite("the factor", factor);
        assert!(factor > 0.0, "the factor is {factor}, but must be above 0");
        let (old_width, old_height) = (self.get_width(), self.get_height());
        let side = |old: i32| (f64::from(old) * factor).max(1.0);
        let (width, height) =
            checked_size("an image", side(old_width), side(old_height)).or_panic();
        // Each new pixel takes the old one that lies under its centre.
        let under = |at: i32, old: i32, new: i32| (2 * at + 1) * old / (2 * new);
        let source = |x, y| (under(x, old_width, width), under(y, old_height, height));
        self.made_into(|bitmap| bitmap.sampled(width, height, source))
    }

    /// A new, undrawn image of this size, blended smoothly. It suits photos; for pixel art, see
    /// [`scaled`](Self::scaled).
    ///
    /// # Panics
    /// If a side is not from 1 to 8,192.
    #[must_use = "this makes a new image, and leaves the old one as it is"]
    #[track_caller]
    pub fn resized(&self, width: impl Number, height: impl Number) -> Image {
        let (width, height) = checked_size("an image", width, height).or_panic();
        self.made_into(|bitmap| resized(bitmap, width, height))
    }

    /// A new, undrawn image in which left and right have changed places.
    #[must_use = "this makes a new image, and leaves the old one as it is"]
    pub fn flipped_horizontally(&self) -> Image {
        self.made_into(|bitmap| {
            let mut pixels = bitmap.pixels().to_vec();
            pixels.chunks_exact_mut(bitmap.width as usize).for_each(<[u32]>::reverse);
            Bitmap::new(bitmap.width, bitmap.height, pixels)
        })
    }

    /// A new, undrawn image in which top and bottom have changed places.
    #[must_use = "this makes a new image, and leaves the old one as it is"]
    pub fn flipped_vertically(&self) -> Image {
        self.made_into(|bitmap| {
            let rows: Vec<&[u32]> = bitmap.pixels().rchunks_exact(bitmap.width as usize).collect();
            Bitmap::new(bitmap.width, bitmap.height, rows.concat())
        })
    }

    anchor_methods!();
    shape_methods!();
    rotation_methods!();

    fn of(anchor: Point, bitmap: Bitmap) -> Image {
        Image(Handle::new(Form::Image { anchor, bitmap, changed: Rect::EMPTY }))
    }

    /// Centred as the window is.
    pub(crate) fn of_window(bitmap: Bitmap) -> Image {
        Image::of(Point::new(bitmap.width / 2, bitmap.height / 2), bitmap)
    }

    fn made_into(&self, make: impl FnOnce(&Bitmap) -> Bitmap) -> Image {
        Image::of(self.get_anchor(), self.with_bitmap(make))
    }

    #[inline]
    #[track_caller]
    fn pixel(&self, x: f64, y: f64) -> u32 {
        self.read_bitmap(|bitmap| {
            locate(bitmap, x, y).map(|(x, y)| bitmap.pixels()[bitmap.index(x, y)])
        })
        .or_panic()
    }

    /// For making something of the whole picture.
    fn with_bitmap<T>(&self, look: impl FnOnce(&Bitmap) -> T) -> T {
        self.0.copy_watch().inspect(|watch| watch.note_use());
        self.read_bitmap(look)
    }

    #[inline]
    fn read_bitmap<T>(&self, look: impl FnOnce(&Bitmap) -> T) -> T {
        self.0.read(|figure| match &figure.form {
            Form::Image { bitmap, .. } => look(bitmap),
            _ => unreachable!("an Image is only ever made from a bitmap"),
        })
    }
}

/// The pixel in which a position lies.
#[inline]
fn locate(bitmap: &Bitmap, x: f64, y: f64) -> Result<(i32, i32), Error> {
    #[cold]
    fn outside(Bitmap { width, height, .. }: &Bitmap, x: f64, y: f64) -> Error {
        let (last_x, last_y) = (width - 1, height - 1);
        Error::invalid(format!(
            "pixel ({x}, {y}) is outside this {width} by {height} image; \
             x must be from 0 to {last_x}, and y from 0 to {last_y}"
        ))
    }
    if x >= 0.0 && y >= 0.0 && bitmap.bounds().contains(x as i32, y as i32) {
        return Ok((x as i32, y as i32));
    }
    Err(outside(bitmap, x, y))
}

impl GraphWin {
    /// Sets the small picture in the title bar and the task bar. A square of 32 to 64 pixels suits it.
    ///
    /// macOS and Wayland take the icon from the installed application, and there this does nothing.
    pub fn set_icon(&self, icon: &Image) {
        const LARGEST_SIDE: i32 = 256;
        let side = icon.get_width().max(icon.get_height());
        let fitted = icon.scaled(f64::from(LARGEST_SIDE.min(side)) / f64::from(side));
        let icon = fitted.with_bitmap(Bitmap::clone);
        self.edit_frame(|state| state.new_icon = Some(icon));
    }

    /// A picture of all that is drawn in the window, one pixel for each of its own.
    ///
    /// In Python: Tk's `postscript`.
    ///
    /// ```no_run
    /// use graphwin::*;
    ///
    /// let win = GraphWin::default();
    /// Circle::new(Point::new(100, 100), 50).draw(&win);
    /// win.snapshot().save("circle.png")?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn snapshot(&self) -> Image {
        let mut state = self.0.window.lock();
        state.watch.has_snapshot = true;
        Image::of_window(render::fresh_picture(&state.scene, 1.0, false).to_bitmap())
    }
}
