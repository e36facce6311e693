//! What a program prints.

use std::io::{self, PipeWriter, Read, Write};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use crate::engine::lock;
use crate::testing::awake::Moment;

/// Enough to hold the reason why Rust aborted, with a backtrace after it.
const KEPT_BYTES: usize = 64 << 10;
/// A program that the played one started may hold the pipe open for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// The judge puts this in the pipe. When it comes out, so has all that was printed before.
const MARKER: u8 = 0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Echo {
    #[cfg_attr(
        not(any(test, feature = "command")),
        expect(dead_code, reason = "only the command is quiet")
    )]
    Off,
    ToStandardError,
    ToStandardOutput,
}

#[derive(Default)]
struct Tail {
    bytes: Vec<u8>,
    markers: usize,
    is_complete: bool,
}

#[derive(Default)]
struct Shared {
    tail: Mutex<Tail>,
    changed: Condvar,
    marker_pipe: Mutex<Option<PipeWriter>>,
}

/// The end of it.
#[derive(Clone, Default)]
pub(crate) struct Output(Arc<Shared>);

impl Output {
    /// Gives the pipe for the program to print to.
    pub(super) fn gather(&self, echo: Echo) -> io::Result<PipeWriter> {
        let ((mut pipe, writer), shared) = (io::pipe()?, self.0.clone());
        *lock(&shared.marker_pipe) = Some(writer.try_clone()?);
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
                let Tail { bytes, markers, .. } = &mut *lock(&shared.tail);
                bytes.extend(printed);
                if bytes.len() > 2 * KEPT_BYTES {
                    bytes.drain(..bytes.len() - KEPT_BYTES);
                }
                *markers += pieces.len() - 1;
                shared.changed.notify_all();
            }
            lock(&shared.tail).is_complete = true;
            shared.changed.notify_all();
        })?;
        Ok(writer)
    }

    /// All that has been printed by now.
    pub fn so_far(&self) -> String {
        let mut pipe = lock(&self.0.marker_pipe);
        let before = lock(&self.0.tail).markers;
        if pipe.as_mut().is_some_and(|pipe| pipe.write_all(&[MARKER]).is_ok()) {
            self.wait_until(|tail| tail.markers > before);
        }
        String::from_utf8_lossy(&lock(&self.0.tail).bytes).into_owned()
    }

    /// For a program that has ended: waits for the last of it.
    pub fn complete(&self) -> String {
        *lock(&self.0.marker_pipe) = None;
        self.wait_until(|tail| tail.is_complete);
        lock(&self.0.tail).is_complete = true;
        self.so_far()
    }

    fn wait_until(&self, is_done: impl Fn(&Tail) -> bool) {
        let (Shared { tail, changed, .. }, began) = (&*self.0, Moment::now());
        while !is_done(&lock(tail)) && began.elapsed() < LONGEST_WAIT {
            let pause = Duration::from_millis(20);
            drop(changed.wait_timeout_while(lock(tail), pause, |tail| !is_done(tail)));
        }
    }
}
