//! What graphwin's own programs share. It is no part of graphwin's API, and may change at any time.

#![forbid(unsafe_code)]

#[cfg(feature = "programs")]
pub mod best_score;
#[cfg(feature = "programs")]
pub mod console;
#[cfg(feature = "programs")]
pub mod files;
#[cfg(feature = "programs")]
pub mod flags;
#[cfg(feature = "programs")]
pub mod layout;
pub mod quoting;
pub mod text_file;
