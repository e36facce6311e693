//! The two assignments that come with the command.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{Files, SOLUTION};
use crate::submissions::files::shown;

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/assignments");
/// Each is the game's own.
const SOLUTIONS: [(&str, &str); 2] = [
    ("pete-a-maze", include_str!("../../pete-a-maze/assignment.rs")),
    ("guess-master", include_str!("../../guess-master/assignment.rs")),
];

pub fn files_of(choice: &Path) -> Option<Files> {
    let name = choice.to_str()?;
    let (name, solution) = SOLUTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    let top = FOLDERS.get_dir(name)?;
    let files = top.files().chain(top.dirs().flat_map(Dir::files));
    let files = files.map(|it| (shown(it.path(), top.path()), it.contents().to_vec()));
    Some(files.chain([(SOLUTION.to_string(), solution.as_bytes().to_vec())]).collect())
}
