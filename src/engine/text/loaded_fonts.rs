//! Fonts that a program reads from files.

use std::sync::Mutex;

use super::typeface::Typeface;
use crate::values::{Face, excerpt, lock};

/// By the number in `Face::Loaded`, each with its file.
static LOADED: Mutex<Vec<(&[u8], &Typeface)>> = Mutex::new(Vec::new());

/// The same bytes give the same face. The error is the cause alone.
pub(crate) fn load(bytes: Vec<u8>, spare_name: &str) -> Result<Face, String> {
    let mut loaded = lock(&LOADED);
    if let Some(number) = loaded.iter().position(|(known, _)| *known == bytes) {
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
    loaded.push((bytes, Box::leak(Box::new(typeface))));
    Ok(Face::add(name.as_deref().filter(|name| !name.is_empty()).unwrap_or(spare_name)))
}

pub(super) fn typeface(number: usize) -> &'static Typeface {
    lock(&LOADED)[number].1
}
