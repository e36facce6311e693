//! Which font a text asks for, and how its lines are set.

use std::sync::Mutex;

use super::{Error, choose, lock};

/// The names of the faces that were read from files. They last as long as the process.
static LOADED_NAMES: Mutex<Vec<&str>> = Mutex::new(Vec::new());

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

impl Face {
    const BUILT_IN: [(&str, Face); 4] = [
        ("helvetica", Face::Helvetica),
        ("arial", Face::Arial),
        ("courier", Face::Courier),
        ("times roman", Face::TimesRoman),
    ];

    fn all() -> Vec<(&'static str, Face)> {
        let names = lock(&LOADED_NAMES);
        Face::BUILT_IN
            .into_iter()
            .chain(names.iter().copied().zip((0..).map(Face::Loaded)))
            .collect()
    }

    /// Names the next loaded face. A name that is taken gets a number after it.
    pub fn add(wanted: &str) -> Face {
        let taken = Face::all();
        let (mut name, mut number) = (wanted.to_string(), 1);
        while taken.iter().any(|(other, _)| other.eq_ignore_ascii_case(&name)) {
            number += 1;
            name = format!("{wanted} {number}");
        }
        let mut names = lock(&LOADED_NAMES);
        names.push(name.leak());
        Face::Loaded(names.len() - 1)
    }

    pub fn named(name: &str) -> Result<Face, Error> {
        choose("face", name, &Face::all())
    }

    pub fn name(self) -> &'static str {
        Face::all().into_iter().find(|(_, face)| *face == self).map_or("", |(name, _)| name)
    }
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
