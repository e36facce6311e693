//! The program's end of the pipes. It is set up before `main`.

use std::io::{PipeWriter, Write};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{process, thread};

use super::pipes;
use super::thread::panic_text;
use super::wire::{self, GREETING, Message, Unwinding};
use crate::engine::rng::Rng;
use crate::engine::{console, lock};
use crate::testing::headless::{Headless, Host, headless};
use crate::testing::protocol::{Caveat, Move, Setup};

const HEARTBEAT: Duration = Duration::from_millis(100);
/// In characters.
const LONGEST_PANIC: usize = 4000;

static REPLIES: OnceLock<Mutex<PipeWriter>> = OnceLock::new();

fn send(message: Message) {
    let frame = wire::frame(&message);
    if REPLIES.get().is_some_and(|pipe| lock(pipe).write_all(&frame).is_err()) {
        // The judge has gone.
        process::exit(0);
    }
}

/// Answers the judge from a thread of its own, and returns so that `main` can begin.
pub(crate) fn serve(variable: &str) -> Result<(), String> {
    let lost = |cause: &dyn std::fmt::Display| format!("cannot reach the script's judge: {cause}");
    let (mut requests, mut replies) = pipes::take(variable).map_err(|cause| lost(&cause))?;
    replies.write_all(GREETING).map_err(|cause| lost(&cause))?;
    let setup = wire::read(&mut requests, || usize::MAX).map_err(|_| lost(&"it sent no setup"))?;
    REPLIES.get_or_init(|| Mutex::new(replies));
    tell_of_unwinding();
    thread::spawn(|| {
        loop {
            thread::sleep(HEARTBEAT);
            send(Message::Heartbeat);
        }
    });
    let tell = |caveat| send(Message::Caveat(caveat));
    take_over_process(setup, tell, move |driver| {
        while let Ok(request) = wire::read(&mut requests, || usize::MAX) {
            send(Message::Reply(driver.reply(request)));
        }
    });
    Ok(())
}

/// For a program that the played one starts: no display, no input and no judge.
pub(crate) fn run_unattended() -> Result<(), String> {
    let seed = Rng::seed_from_environment()?.unwrap_or(0);
    let setup = Setup { seed, timeout: Duration::MAX, ..Setup::default() };
    let let_it_run = |driver: &Headless| {
        driver.make_move(Move::Start);
        driver.make_move(Move::AwaitEnd);
    };
    take_over_process(setup, |_| (), let_it_run);
    Ok(())
}

/// Runs `play` beside the program, and ends the process when it returns.
fn take_over_process(
    setup: Setup,
    tell: fn(Caveat),
    play: impl FnOnce(&Headless) + Send + 'static,
) {
    let (driver, runtime) = Headless::new(Host::Process { tell }, setup);
    let played = driver.clone();
    runtime.serve_process();
    thread::spawn(move || {
        // What this thread does with the library must not count as the program's.
        headless(|| play(&played));
        process::exit(0);
    });
    driver.begin();
}

fn tell_of_unwinding() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let text: String = panic_text(panic.payload()).chars().take(LONGEST_PANIC).collect();
        let place = panic.location().map_or(String::new(), |place| format!(" (at {place})"));
        send(Message::Unwinding(Unwinding::Panic(text + &place)));
        usual(panic);
    }));
    let _ = console::ON_END.set(|error| {
        send(Message::Unwinding(match error.is_players_doing {
            true => Unwinding::ClosedByPlayer,
            false => Unwinding::Panic(error.to_string()),
        }));
    });
}
