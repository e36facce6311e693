//! The two assignments that come with the command.

use include_dir::{Dir, include_dir};

use super::{Files, SOLUTION};

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/assignments");
/// Each is the game's own.
const SOLUTIONS: [(&str, &str); 2] = [
    ("pete-a-maze", include_str!("../../pete-a-maze/assignment.rs")),
    ("guess-master", include_str!("../../guess-master/assignment.rs")),
];

pub fn files_of(name: &str) -> Option<Files> {
    let (name, solution) = SOLUTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    let top = FOLDERS.get_dir(name)?;
    let files = top.files().chain(top.dirs().flat_map(Dir::files));
    let files = files.map(|it| {
        (crate::submissions::files::shown(it.path(), top.path()), it.contents().to_vec())
    });
    Some(files.chain([(SOLUTION.to_string(), solution.as_bytes().to_vec())]).collect())
}
