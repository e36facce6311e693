//! What a student calls: Zelle's windows, shapes and functions, and the additions in `more`.

mod comparing_keys;
pub(crate) mod functions;
pub mod more;
pub(crate) mod shapes;
pub(crate) mod window;
