//! How a run is judged, and what there is to judge beside its windows.

use std::path::PathBuf;

use super::folder::Folder;
use crate::testing::link::output::Output;

pub(crate) struct Rules {
    /// A test matches loosely, waits for the program, and stops at its first failure.
    pub is_test: bool,
    pub folder: Folder,
    pub output: Output,
}

impl Rules {
    /// In the current folder, where the `kept` files must not be written over.
    pub fn of_script(kept: Vec<PathBuf>) -> Rules {
        let folder = Folder::Own { path: std::env::current_dir().unwrap_or_default(), kept };
        Rules { is_test: false, folder, output: Output::default() }
    }
}
