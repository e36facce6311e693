//! Colours, and their names.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Error, Number, OrPanic, excerpt, in_range, nearest};

/// A colour, or no colour at all.
///
/// Wherever the library wants a colour you can give a string: one of Tk's names, such as
/// `"light blue"` (case, spaces, hyphens and underscores do not matter), `"#f80"`, `"#ff8800"`, or
/// `""` for none. A `Color` can be compared with such a string too.
///
/// ```
/// use graphwin::*;
///
/// let cell = Rectangle::new(Point::new(0, 0), Point::new(10, 10));
/// cell.set_fill(color_rgb(255, 215, 0));
/// assert!(cell.get_fill() == "gold");
///
/// // Check what a player typed with `parse`, which does not panic.
/// assert!("ligth grey".parse::<Color>().is_err());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// It passes between a played program and its judge. That is no part of the API.
#[cfg_attr(not(doc), derive(serde::Serialize, serde::Deserialize))]
pub struct Color(Option<u32>);

/// Tk's colours, sorted by name.
static NAMED: LazyLock<Vec<(&str, Color)>> = LazyLock::new(|| {
    include_str!("../../data/colors.tsv")
        .lines()
        .filter_map(|line| line.split_once("\t#"))
        .filter_map(|(name, digits)| Some((name, from_hex(digits.as_bytes())?)))
        .collect()
});

impl Color {
    /// No colour: what lies behind shows through. The same as `""`.
    pub const NONE: Color = Color(None);
    pub(crate) const BLACK: Color = Color::from_pixel(0x000000);

    /// The red, green and blue parts, or `None` for [`Color::NONE`].
    pub fn rgb(self) -> Option<(u8, u8, u8)> {
        self.0.map(|pixel| ((pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8))
    }

    pub(crate) const fn from_pixel(pixel: u32) -> Color {
        Color(Some(pixel & 0xff_ffff))
    }

    /// The colour as `0xRRGGBB`.
    pub(crate) fn pixel(self) -> Option<u32> {
        self.0
    }

    /// The shortest name for this colour, or else its digits.
    pub(crate) fn name(self) -> String {
        let names = NAMED.iter().filter(|(_, color)| *color == self).map(|(name, _)| *name);
        names.min_by_key(|name| name.len()).map_or_else(|| self.to_string(), spaced)
    }
}

/// Mixes a colour from red, green and blue, each from 0 to 255.
///
/// In Python: `color_rgb`.
///
/// ```
/// assert!(graphwin::color_rgb(255, 165, 0) == "orange");
/// ```
///
/// # Panics
/// If a part is outside that range.
#[track_caller]
pub fn color_rgb(red: impl Number, green: impl Number, blue: impl Number) -> Color {
    let red = in_range("red", red, 0.0..=255.0).round() as u32;
    let green = in_range("green", green, 0.0..=255.0).round() as u32;
    let blue = in_range("blue", blue, 0.0..=255.0).round() as u32;
    Color::from_pixel(red << 16 | green << 8 | blue)
}

/// Reads 3, 6, 9 or 12 digits. Of each part Tk keeps the first two, or doubles a single one.
#[inline]
fn from_hex(digits: &[u8]) -> Option<Color> {
    if !matches!(digits.len(), 3 | 6 | 9 | 12) || !digits.iter().all(u8::is_ascii_hexdigit) {
        return None;
    }
    let step = digits.len() / 3;
    let second = usize::from(step > 1);
    // A letter has bit 6 set, and its low bits count from 1.
    let digit = |at: usize| u32::from((digits[at] & 0xf) + 9 * (digits[at] >> 6));
    let part = |at: usize| digit(at) << 4 | digit(at + second);
    Some(Color::from_pixel(part(0) << 16 | part(step) << 8 | part(2 * step)))
}

/// The letters of a name that count.
fn squeezed(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

/// Spells `lightgrey` as people do: `light grey`.
fn spaced(name: &str) -> String {
    let shades = ["light", "dark", "medium", "pale", "deep", "dim"];
    let split = shades.iter().find_map(|shade| Some((shade, name.strip_prefix(shade)?)));
    split.map_or_else(|| name.to_string(), |(shade, rest)| format!("{shade} {rest}"))
}

#[cold]
fn unknown(text: &str) -> Error {
    let text = excerpt(text);
    let letters = String::from_utf8_lossy(&squeezed(&text).collect::<Vec<u8>>()).into_owned();
    let (meant, mistakes) = nearest(&letters, NAMED.iter().map(|(name, _)| *name));
    let advice = if from_hex(letters.as_bytes()).is_some() {
        format!("did you mean \"#{letters}\"?")
    } else if ["transparent", "none", "clear", "invisible", "nofill", "nocolor"]
        .contains(&&*letters)
    {
        "for no color, write \"\"".to_string()
    } else if !text.starts_with('#') && mistakes <= 1 + letters.len() / 3 {
        format!("did you mean {:?}?", spaced(meant))
    } else {
        "use a name such as \"light blue\", or digits such as \"#f80\" or \"#ff8800\"".to_string()
    };
    Error::invalid(format!("unknown color {text:?}; {advice}"))
}

/// Programs name a colour for every shape in every frame, so a search would be too slow.
fn from_name(letters: &[u8]) -> Option<Color> {
    static COLORS: LazyLock<FxHashMap<&[u8], Color>> =
        LazyLock::new(|| NAMED.iter().map(|(name, color)| (name.as_bytes(), *color)).collect());
    COLORS.get(letters).copied()
}

/// Reads a name or `"#rrggbb"`. Unlike `set_fill`, it gives an `Err` for an unknown one.
impl FromStr for Color {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Color, Error> {
        let color = match text.trim_ascii().as_bytes() {
            [] => Some(Color::NONE),
            [b'#', digits @ ..] => from_hex(digits),
            name => from_name(name)
                .or_else(|| from_name(&squeezed(text.trim_ascii()).collect::<Vec<_>>())),
        };
        color.ok_or_else(|| unknown(text))
    }
}

/// Writes `#rrggbb`, or nothing for [`Color::NONE`].
impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0.map_or_else(String::new, |pixel| format!("#{pixel:06x}")))
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Color({:?})", self.name())
    }
}

impl PartialEq<&str> for Color {
    /// Panics on an unknown name, since such a comparison could never be true.
    #[track_caller]
    fn eq(&self, name: &&str) -> bool {
        *self == sealed::Sealed::into_color(name)
    }
}

/// A [`Color`], or a string that names one. An unknown name panics, and suggests the nearest.
///
/// You never have to name this trait, and it cannot be implemented outside the library.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a color",
    label = "this needs a name such as `\"red\"`, or a `Color`",
    note = "to mix one from numbers, write `color_rgb(red, green, blue)`"
)]
pub trait IntoColor: sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        #[track_caller]
        fn into_color(self) -> super::Color;
    }
}

impl IntoColor for Color {}
impl sealed::Sealed for Color {
    fn into_color(self) -> Color {
        self
    }
}

impl IntoColor for &Color {}
impl sealed::Sealed for &Color {
    fn into_color(self) -> Color {
        *self
    }
}

#[diagnostic::do_not_recommend]
impl<T: AsRef<str>> IntoColor for T {}
impl<T: AsRef<str>> sealed::Sealed for T {
    #[inline]
    fn into_color(self) -> Color {
        self.as_ref().parse().or_panic()
    }
}
