//! What runs a program: its scenes, their pixels, its real windows, and the rules for waiting.

// Each group uses only the groups above it.
pub(crate) mod asset;
mod cache;
pub(crate) mod console;

#[cfg(feature = "silent-sound")]
pub(crate) mod audio;
pub(crate) mod hints;
pub(crate) mod own_waits;
pub(crate) mod pacing;
pub(crate) mod paint;
pub(crate) mod rng;

pub(crate) mod image_file;
pub(crate) mod scene;

pub(crate) mod text;

pub(crate) mod recording_file;
pub(crate) mod render;

pub(crate) mod window_state;

pub(crate) mod driver;
pub(crate) mod open_windows;

pub(crate) mod gif_recorder;
pub(crate) mod inspector;

pub(crate) mod desktop;

pub(crate) mod runtime;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex even after a panic: windows must still close while the program unwinds.
#[inline]
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
