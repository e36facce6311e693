//! What a program prints.

use std::io::{self, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::engine::lock;
use crate::testing::awake::Moment;

/// Enough to hold the reason why Rust aborted, with a backtrace after it.
const KEPT_BYTES: usize = 64 << 10;
/// A program that the played one started may hold the pipe open for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// It waits this long at a time, since `Moment` takes a long gap for a stopped process.
const PAUSE: Duration = Duration::from_millis(20);
/// The judge puts this in the pipe. When it comes out, so has all that was printed before.
const MARKER: u8 = 0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Echo {
    Off,
    ToStandardError,
    ToStandardOutput,
}

/// The way in for markers, and word of their coming out.
type Markers = (PipeWriter, Receiver<()>);

/// The end of it.
#[derive(Clone, Default)]
pub(crate) struct Output {
    tail: Arc<Mutex<Vec<u8>>>,
    /// `None` once the program can print no more.
    markers: Arc<Mutex<Option<Markers>>>,
}

impl Output {
    /// Gives the pipe for the program to print to.
    pub(super) fn gather(&self, echo: Echo) -> io::Result<PipeWriter> {
        let ((mut pipe, writer), tail) = (io::pipe()?, self.tail.clone());
        let (tell_of_marker, came_out) = mpsc::sync_channel(1);
        *lock(&self.markers) = Some((writer.try_clone()?, came_out));
        std::thread::Builder::new().spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let pieces: Vec<&[u8]> = buffer[..count].split(|byte| *byte == MARKER).collect();
                let printed = pieces.concat();
                let _ = match echo {
                    Echo::Off => Ok(()),
                    Echo::ToStandardError => io::stderr().write_all(&printed),
                    Echo::ToStandardOutput => {
                        io::stdout().write_all(&printed).and(io::stdout().flush())
                    }
                };
                let mut bytes = lock(&tail);
                bytes.extend(printed);
                if bytes.len() > 2 * KEPT_BYTES {
                    *bytes = bytes[bytes.len() - KEPT_BYTES..].to_vec();
                }
                if pieces.len() > 1 {
                    let _ = tell_of_marker.try_send(());
                }
            }
        })?;
        Ok(writer)
    }

    /// All that has been printed by now.
    pub fn so_far(&self) -> String {
        if let Some((pipe, came_out)) = &mut *lock(&self.markers) {
            // The program may itself have printed one.
            let _ = came_out.try_recv();
            if pipe.write_all(&[MARKER]).is_ok() {
                wait_while(|| came_out.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout));
            }
        }
        String::from_utf8_lossy(&lock(&self.tail)).into_owned()
    }

    /// For a program that has ended: waits for the last of it.
    pub fn complete(&self) -> String {
        if let Some((pipe, came_out)) = lock(&self.markers).take() {
            drop(pipe);
            wait_while(|| came_out.recv_timeout(PAUSE) != Err(RecvTimeoutError::Disconnected));
        }
        self.so_far()
    }
}

/// `is_unfinished` does the waiting, a `PAUSE` at a time.
fn wait_while(is_unfinished: impl Fn() -> bool) {
    let began = Moment::now();
    while is_unfinished() && began.elapsed() < LONGEST_WAIT {}
}
