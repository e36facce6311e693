//! A program on another thread of this process. Requests and replies pass as they are.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::{ExitCode, Termination};
use std::sync::Arc;
use std::thread::JoinHandle;

use crate::testing::headless::{Headless, Host, ScriptEnded};
use crate::testing::protocol::{Caveat, Ending, Link, Reply, Request, Setup};
use crate::values::Error;

/// The size of a main thread's stack on Linux, so that a program has the room that it is used to.
const STACK_BYTES: usize = 8 << 20;

pub(crate) struct ThreadLink {
    headless: Arc<Headless>,
    thread: Option<JoinHandle<()>>,
}

impl ThreadLink {
    pub fn start<R: Termination>(
        setup: Setup,
        program: impl FnOnce() -> R + Send + 'static,
    ) -> ThreadLink {
        // A test has no console of its own.
        let (headless, runtime) = Headless::new(Host::Test, Setup { takes_answers: true, ..setup });
        let driver = headless.clone();
        let thread = std::thread::Builder::new().name("program".into()).stack_size(STACK_BYTES);
        let thread = thread.spawn(move || {
            driver.begin();
            let outcome = catch_unwind(AssertUnwindSafe(|| runtime.serve(program).report()));
            driver.end(ending_of(outcome));
        });
        ThreadLink { headless, thread: Some(thread.expect("a thread can be started")) }
    }
}

impl Link for ThreadLink {
    fn ask(&mut self, request: Request) -> Result<Reply, Ending> {
        Ok(self.headless.reply(request))
    }

    fn caveats(&self) -> Vec<Caveat> {
        self.headless.caveats()
    }
}

impl Drop for ThreadLink {
    fn drop(&mut self) {
        let has_ended = self.headless.ending().is_some();
        self.headless.dismiss();
        // A thread that has ended needs no waiting for, and one that has hung never will.
        if let Some(thread) = self.thread.take().filter(|_| !has_ended) {
            let _ = thread.join();
        }
    }
}

pub(super) fn panic_text(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().cloned();
    let text = text.or(payload.downcast_ref::<&str>().map(ToString::to_string));
    text.or(payload.downcast_ref::<Error>().map(Error::to_string)).unwrap_or_default()
}

fn ending_of(outcome: std::thread::Result<ExitCode>) -> Ending {
    match outcome {
        Ok(ExitCode::SUCCESS) => Ending::Exited,
        Ok(_) => Ending::Failed("failed: it returned an error".to_string()),
        Err(payload) => match payload.downcast_ref::<Error>() {
            Some(error) if error.is_players_doing => Ending::Exited,
            None if payload.is::<ScriptEnded>() => Ending::Exited,
            _ => Ending::Failed(format!("crashed: {}", panic_text(&*payload))),
        },
    }
}
