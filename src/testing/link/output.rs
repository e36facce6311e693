//! What a program prints.

use std::io::{self, PipeReader, Read, Write};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use crate::testing::awake::Moment;
use crate::values::lock;

/// Enough to hold the reason why Rust aborted, with a backtrace after it.
const KEPT_BYTES: usize = 64 << 10;
/// A program that the played one started may hold the pipe open for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Echo {
    #[cfg(any(test, feature = "command"))]
    Off,
    ToStandardError,
}

#[derive(Default)]
struct Tail {
    bytes: Vec<u8>,
    is_complete: bool,
}

/// The end of it.
#[derive(Clone, Default)]
pub(crate) struct Output(Arc<(Mutex<Tail>, Condvar)>);

impl Output {
    pub(super) fn gather(mut pipe: PipeReader, echo: Echo) -> io::Result<Output> {
        let output = Output::default();
        let shared = output.0.clone();
        std::thread::Builder::new().spawn(move || {
            let ((tail, completed), mut buffer) = (&*shared, [0; 8192]);
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                if echo == Echo::ToStandardError {
                    let _ = io::stderr().write_all(&buffer[..count]);
                }
                let bytes = &mut lock(tail).bytes;
                bytes.extend(&buffer[..count]);
                if bytes.len() > 2 * KEPT_BYTES {
                    bytes.drain(..bytes.len() - KEPT_BYTES);
                }
            }
            lock(tail).is_complete = true;
            completed.notify_all();
        })?;
        Ok(output)
    }

    /// For a program that has ended: waits for the last of it.
    pub fn complete(&self) -> String {
        let ((tail, completed), began) = (&*self.0, Moment::now());
        while !lock(tail).is_complete && began.elapsed() < LONGEST_WAIT {
            let pause = Duration::from_millis(20);
            drop(completed.wait_timeout_while(lock(tail), pause, |tail| !tail.is_complete));
        }
        lock(tail).is_complete = true;
        self.so_far()
    }

    pub fn so_far(&self) -> String {
        String::from_utf8_lossy(&lock(&self.0.0).bytes).into_owned()
    }
}
