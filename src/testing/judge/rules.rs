//! How a run is judged, and what there is to judge beside its windows.

use super::folder::Folder;
use crate::testing::link::output::Output;

pub(crate) struct Rules {
    /// A test matches loosely, waits for the program, and stops at its first failure.
    pub is_test: bool,
    pub folder: Folder,
    pub output: Output,
}

impl Rules {
    pub fn of_script(folder: Folder) -> Rules {
        Rules { is_test: false, folder, output: Output::default() }
    }
}
