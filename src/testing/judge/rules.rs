//! How a run is judged, and what there is to judge beside its windows.

use std::sync::Arc;

use super::folder::Folder;

#[derive(Clone)]
pub(crate) struct Rules {
    /// A test matches loosely, waits for the program, and stops at its first failure.
    pub is_test: bool,
    pub folder: Folder,
    /// Gives what the program has printed so far.
    pub printed: Arc<dyn Fn() -> String + Send + Sync>,
}

impl Rules {
    pub fn of_script(folder: Folder) -> Rules {
        Rules { is_test: false, folder, printed: Arc::new(String::new) }
    }
}
