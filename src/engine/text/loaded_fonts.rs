//! The names of the faces, and the fonts that a program reads from files.

use std::sync::Mutex;

use super::typeface::Typeface;
use crate::engine::lock;
use crate::values::{Error, Face, choose, excerpt};

const BUILT_IN: [(&str, Face); 4] = [
    ("helvetica", Face::Helvetica),
    ("arial", Face::Arial),
    ("courier", Face::Courier),
    ("times roman", Face::TimesRoman),
];

/// By the number in `Face::Loaded`.
static LOADED: Mutex<Vec<Loaded>> = Mutex::new(Vec::new());

struct Loaded {
    file: &'static [u8],
    name: &'static str,
    typeface: &'static Typeface,
}

fn faces(loaded: &[Loaded]) -> Vec<(&'static str, Face)> {
    let loaded = loaded.iter().map(|it| it.name).zip((0..).map(Face::Loaded));
    BUILT_IN.into_iter().chain(loaded).collect()
}

impl Face {
    pub fn named(name: &str) -> Result<Face, Error> {
        choose("face", name, &faces(&lock(&LOADED)))
    }

    pub fn name(self) -> &'static str {
        faces(&lock(&LOADED)).iter().find(|(_, face)| *face == self).map_or("", |(name, _)| name)
    }
}

/// The same bytes give the same face. The error is the cause alone.
pub(crate) fn load(bytes: Vec<u8>, spare_name: &str) -> Result<Face, String> {
    let mut loaded = lock(&LOADED);
    if let Some(number) = loaded.iter().position(|known| known.file == bytes) {
        return Ok(Face::Loaded(number));
    }
    match bytes.first_chunk() {
        Some(b"\0\x01\0\0" | b"true" | b"OTTO" | b"ttcf") => Typeface::check(&bytes, 0)?,
        Some(b"wOFF" | b"wOF2") => return Err("it is a web font; use its .ttf or .otf form".into()),
        Some(b"PK\x03\x04") => return Err("it is a zip file; unpack the font from it".into()),
        _ => return Err("it is not a TrueType or OpenType font (.ttf or .otf)".into()),
    }
    let bytes = &*bytes.leak();
    let typeface = Typeface::read(bytes, 0)?;
    if !typeface.can_draw_anything() {
        return Err("it has no outlines of letters, nor colour ones in COLR or PNG form".into());
    }
    let name = typeface.full_name().map(|it| excerpt(it.replace(char::is_control, " ").trim()));
    let wanted = name.as_deref().filter(|name| !name.is_empty()).unwrap_or(spare_name);
    let (mut name, mut number) = (wanted.to_string(), 1);
    while faces(&loaded).iter().any(|(other, _)| other.eq_ignore_ascii_case(&name)) {
        number += 1;
        name = format!("{wanted} {number}");
    }
    loaded.push(Loaded { file: bytes, name: name.leak(), typeface: Box::leak(Box::new(typeface)) });
    Ok(Face::Loaded(loaded.len() - 1))
}

pub(super) fn typeface(number: usize) -> &'static Typeface {
    lock(&LOADED)[number].typeface
}
