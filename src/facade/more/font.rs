//! Fonts from files.

use std::path::Path;

use crate::engine::asset;
use crate::engine::runtime::Runtime;
use crate::engine::text::loaded_fonts;
use crate::values::{Error, ErrorKind};

const MOST_MEGABYTES: u64 = 64;

/// Reads a TrueType or OpenType font of up to 64 MB, and gives its name for `set_face`.
///
/// A variable font has a bold of its own; otherwise bold and italic are made from its plain
/// letters. A colour font keeps its colours. Characters that it lacks come from helvetica.
///
/// ```no_run
/// use graphwin::more::*;
///
/// let win = GraphWin::default();
/// let title = Text::new(Point::new(100, 40), "Dungeon").draw(&win);
/// title.set_face(load_font("gothic.ttf")?);
/// # Ok::<(), Error>(())
/// ```
pub fn load_font(path: impl AsRef<Path>) -> Result<&'static str, Error> {
    Runtime::note_call();
    let path = path.as_ref();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match asset::read(path, MOST_MEGABYTES).and_then(|bytes| loaded_fonts::load(bytes, &stem)) {
        Ok(face) => Ok(face.name()),
        Err(cause) => Err(Error::new(
            ErrorKind::File,
            format!("cannot read the font {}: {cause}", path.display()),
        )),
    }
}
