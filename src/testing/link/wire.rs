//! The bytes in the pipes. The judge sends a `Setup` and then `Request`s, and the program sends
//! `GREETING` and then `Message`s. Each is a frame: four bytes of length, and its postcard form.

use std::io::Read;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::testing::protocol::{Caveat, Reply};

/// Its number changes whenever anything in `protocol` does.
pub(super) const GREETING: &[u8] = b"graphwin link 1\n";

#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    Reply(Reply),
    /// The process is still there. Sending it fails once the judge has gone.
    Heartbeat,
    /// Told at once, so that it is known even if the program then crashes.
    Caveat(Caveat),
    Unwinding(Unwinding),
}

/// Why a thread of the program is on its way out.
#[derive(Serialize, Deserialize)]
pub(super) enum Unwinding {
    Panic(String),
    /// The library is ending it because the player closed its window.
    ClosedByPlayer,
}

pub(super) fn frame(value: &impl Serialize) -> Vec<u8> {
    let mut frame = postcard::to_extend(value, vec![0; 4]).expect("plain data can be written");
    let length = u32::try_from(frame.len() - 4).unwrap_or(u32::MAX);
    frame[..4].copy_from_slice(&length.to_le_bytes());
    frame
}

pub(super) enum ReadError {
    Closed,
    TooLong { limit: usize },
    Garbled,
}

pub(super) fn read_greeting(pipe: &mut impl Read) -> Result<(), ReadError> {
    for expected in GREETING {
        let mut byte = [0];
        pipe.read_exact(&mut byte).map_err(|_| ReadError::Closed)?;
        if byte != [*expected] {
            return Err(ReadError::Garbled);
        }
    }
    Ok(())
}

/// `limit` is asked for the most bytes that a frame may have, once it has begun.
pub(super) fn read<T: DeserializeOwned>(
    pipe: &mut impl Read,
    limit: impl FnOnce() -> usize,
) -> Result<T, ReadError> {
    let mut length = [0; 4];
    pipe.read_exact(&mut length).map_err(|_| ReadError::Closed)?;
    let (length, limit) = (u32::from_le_bytes(length) as usize, limit());
    if length > limit {
        return Err(ReadError::TooLong { limit });
    }
    let mut bytes = vec![0; length];
    pipe.read_exact(&mut bytes).map_err(|_| ReadError::Closed)?;
    postcard::from_bytes(&bytes).map_err(|_| ReadError::Garbled)
}
