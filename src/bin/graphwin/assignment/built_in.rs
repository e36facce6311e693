//! The assignments that come with the command.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{Files, SOLUTION};
use crate::submissions::files::shown;

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/assignments");
/// Those that are a game's own, and so are not in their folders.
const SOLUTIONS: [(&str, &str); 2] = [
    ("pete-a-maze", include_str!("../../pete-a-maze/assignment.rs")),
    ("guess-master", include_str!("../../guess-master/assignment.rs")),
];

pub fn files_of(choice: &Path) -> Option<Files> {
    let name = choice.to_str()?.to_ascii_lowercase();
    let top = FOLDERS.dirs().find(|it| it.path().as_os_str() == &*name)?;
    let solution = SOLUTIONS.iter().filter(|it| it.0 == name);
    let files = top.files().chain(top.dirs().flat_map(Dir::files));
    let files = files.map(|it| (shown(it.path(), top.path()), it.contents().to_vec()));
    Some(files.chain(solution.map(|it| (SOLUTION.to_string(), it.1.into()))).collect())
}
