//! Which font a text asks for.

use super::{Error, choose};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Face {
    Helvetica,
    Arial,
    Courier,
    TimesRoman,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FontStyle {
    Normal,
    Bold,
    Italic,
    BoldItalic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Font {
    pub face: Face,
    pub style: FontStyle,
    /// In points at 96 dpi.
    pub size: i32,
}

impl Default for Font {
    fn default() -> Font {
        Font { face: Face::Helvetica, style: FontStyle::Normal, size: 12 }
    }
}

impl Face {
    /// In the order of the variants.
    const NAMES: [(&str, Face); 4] = [
        ("helvetica", Face::Helvetica),
        ("arial", Face::Arial),
        ("courier", Face::Courier),
        ("times roman", Face::TimesRoman),
    ];

    pub fn named(name: &str) -> Result<Face, Error> {
        choose("face", name, &Face::NAMES)
    }

    pub fn name(self) -> &'static str {
        Face::NAMES[self as usize].0
    }
}

impl FontStyle {
    /// In the order of the variants.
    const NAMES: [(&str, FontStyle); 4] = [
        ("normal", FontStyle::Normal),
        ("bold", FontStyle::Bold),
        ("italic", FontStyle::Italic),
        ("bold italic", FontStyle::BoldItalic),
    ];

    pub fn named(name: &str) -> Result<FontStyle, Error> {
        choose("style", name, &FontStyle::NAMES)
    }

    pub fn name(self) -> &'static str {
        FontStyle::NAMES[self as usize].0
    }
}
