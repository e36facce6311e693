//! Which font a text asks for, and how its lines are set.

use super::{Error, choose};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Face {
    Helvetica,
    Arial,
    Courier,
    TimesRoman,
    /// Read from a file, and numbered from 0.
    Loaded(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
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

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Align {
    Left,
    #[default]
    Center,
    Right,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Layout {
    pub align: Align,
    /// The width in pixels at which lines are broken.
    pub wrap: Option<i32>,
}

impl Align {
    /// In the order of the variants.
    const NAMES: [(&str, Align); 3] =
        [("left", Align::Left), ("center", Align::Center), ("right", Align::Right)];

    pub fn named(name: &str) -> Result<Align, Error> {
        choose("alignment", name, &Align::NAMES)
    }

    pub fn name(self) -> &'static str {
        Align::NAMES[self as usize].0
    }

    /// The share of a line's width that lies to the left of its anchor.
    pub fn share(self) -> f64 {
        f64::from(self as u8) / 2.0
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

    pub fn is_bold(self) -> bool {
        matches!(self, FontStyle::Bold | FontStyle::BoldItalic)
    }

    pub fn is_italic(self) -> bool {
        matches!(self, FontStyle::Italic | FontStyle::BoldItalic)
    }

    pub fn named(name: &str) -> Result<FontStyle, Error> {
        choose("style", name, &FontStyle::NAMES)
    }

    pub fn name(self) -> &'static str {
        FontStyle::NAMES[self as usize].0
    }
}
