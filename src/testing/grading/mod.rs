//! What the `graphwin` command needs of the script engine. This is no part of the library's API,
//! and may change at any time.
#![allow(missing_docs, reason = "it is not in the reference")]

mod english;
mod public_copy;
mod rubric;
mod trial;

pub use rubric::{Rubric, hash_of};
pub use trial::{Failure, Picture, Scene, Trial, Verdict};

pub use super::awake::Moment;
pub use super::link::pipes::Pipes;
pub use super::link::process::Process;
pub use super::script::{Crate, Row};
pub use crate::engine::gif_recorder::STAMP as GIF_STAMP;
pub use crate::engine::recording_file::check_is_free;
