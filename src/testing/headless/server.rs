//! One run of a program with no display, and the moves that tests and scripts both make in it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::{ExitCode, Termination};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use super::frame_history::FrameHistory;
use crate::engine::open_windows::OpenWindows;
use crate::engine::runtime::Runtime;
use crate::engine::scene::{Click, Event, Keystroke};
use crate::engine::window_state::SharedWindow;
use crate::testing::headless::{Ending, Host, Player, ScriptEnded};
use crate::testing::script::{Check, Claim, Command, Fact, Line, has_command};
use crate::values::{Error, Key, Point};

/// The size of a main thread's stack on Linux, so that a program has the room that it is used to.
const STACK_BYTES: usize = 8 << 20;

pub(crate) struct Run {
    pub player: Player,
    pub history: Arc<FrameHistory>,
    keeps_history: bool,
    thread: Option<JoinHandle<()>>,
}

pub(crate) fn panic_text(payload: &(dyn Any + Send)) -> String {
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

impl Run {
    /// A run that waits for a program, and the runtime that the program must use.
    fn new(host: Host, seed: u64, timeout: Duration, lines: &[Line]) -> (Run, Arc<Runtime>) {
        let open_windows = Arc::new(OpenWindows::default());
        let player = Player::new(open_windows.clone(), host, timeout);
        let runtime = Runtime::new(open_windows.clone(), player.driver(), seed);
        let keeps_history = has_command(lines, &|command| match command {
            Command::Expect(Check::Holds(condition)) | Command::If { condition, .. } => condition
                .iter()
                .any(|claim| matches!(claim, Claim { fact: Fact::Sometime(..), .. })),
            _ => false,
        });
        if matches!(host, Host::Test)
            || has_command(lines, &|command| matches!(command, Command::Answer { .. }))
        {
            player.take_over_console();
        }
        let history = Arc::new(FrameHistory::default());
        if keeps_history {
            let history = history.clone();
            player.on_each_change(move || history.look(&open_windows.list()));
        }
        (Run { player, history, keeps_history, thread: None }, runtime)
    }

    pub fn restart_history(&self) {
        if self.keeps_history {
            self.history.restart(&self.player.open_windows());
        }
    }

    /// Makes this process the program, before its `main`. `play` begins when that first waits.
    pub fn start_for_process(
        seed: u64,
        timeout: Duration,
        lines: &[Line],
        tell: fn(crate::testing::protocol::caveat::Caveat),
        play: impl FnOnce(&Run) + Send + 'static,
    ) {
        let (run, runtime) = Run::new(Host::Process { tell }, seed, timeout, lines);
        let player = run.player.clone();
        runtime.serve_process();
        std::thread::spawn(move || {
            run.player.await_start();
            // What the player does with the library must not count as the program's.
            crate::testing::headless(|| play(&run));
        });
        player.begin();
    }

    /// Starts a program on a thread of its own, and returns when it first waits.
    pub fn start<R: Termination>(
        seed: u64,
        lines: &[Line],
        program: impl FnOnce() -> R + Send + 'static,
    ) -> Result<Run, Error> {
        let (mut run, runtime) = Run::new(
            Host::Test,
            seed,
            crate::testing::settings::timeout().map_err(Error::invalid)?,
            lines,
        );
        let player = run.player.clone();
        let thread = std::thread::Builder::new().name("program".into()).stack_size(STACK_BYTES);
        let thread = thread.spawn(move || {
            player.begin();
            let outcome = catch_unwind(AssertUnwindSafe(|| runtime.serve(program).report()));
            player.end(ending_of(outcome));
        });
        run.thread = Some(thread.expect("a thread can be started"));
        run.player.await_start();
        Ok(run)
    }

    /// These moves say whether the program read the input.
    pub fn send(&self, window: &Arc<SharedWindow>, event: Event, nowait: bool) -> bool {
        self.player.ending().is_some() || self.player.send(window, event, nowait)
    }

    pub fn click(&self, window: &Arc<SharedWindow>, click: Click, nowait: bool) -> bool {
        self.player.arrange(window, Event::Pointer(Some(click.at)));
        self.send(window, Event::click(click), nowait)
    }

    pub fn right_click(&self, window: &Arc<SharedWindow>, at: Point, nowait: bool) -> bool {
        self.player.arrange(window, Event::Pointer(Some(at)));
        self.send(window, Event::RightClick(at), nowait)
    }

    /// A click after which the button stays down.
    pub fn press_mouse(&self, window: &Arc<SharedWindow>, at: Point, nowait: bool) -> bool {
        let click = Event::click(Click { at, is_double: false });
        self.player.arrange(window, Event::Pointer(Some(at)));
        self.player.ending().is_some() || self.player.send_held(window, click, nowait)
    }

    /// The program sees the pointer at each of a few places on the way.
    pub fn drag(&self, window: &Arc<SharedWindow>, from: Point, to: Point, nowait: bool) -> bool {
        let was_read = self.press_mouse(window, from, false);
        let middle = from.midpoint(to);
        for Point { x, y } in [from.midpoint(middle), middle, middle.midpoint(to), to] {
            self.send(window, Event::Pointer(Some(Point { x: x.floor(), y: y.floor() })), false);
        }
        self.send(window, Event::Release, nowait);
        was_read
    }

    pub fn answer(&self, line: &str, nowait: bool) -> bool {
        self.player.ending().is_some() || self.player.answer(line, nowait)
    }

    /// The key is down until the program has dealt with it, so `is_key_down` sees it too.
    pub fn press(&self, window: &Arc<SharedWindow>, stroke: Keystroke, nowait: bool) -> bool {
        let was_held = window.lock().input.held.contains(&stroke.key.lowercase());
        if !was_held {
            self.player.arrange(window, Event::Hold(stroke.key));
        }
        let was_read = self.send(window, Event::Stroke(stroke), nowait);
        if !was_held {
            self.player.arrange(window, Event::LetGo(stroke.key));
        }
        was_read
    }

    /// Stops at the first character that the program leaves unread.
    pub fn type_text(&self, window: &Arc<SharedWindow>, text: &str, nowait: bool) -> bool {
        text.chars().all(|letter| {
            let key = match letter {
                '\n' | '\r' => Key::Enter,
                '\t' => Key::Tab,
                _ => Key::Char(letter),
            };
            self.press(window, Keystroke::plain(key), nowait)
        })
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let has_ended = self.player.ending().is_some();
        self.player.dismiss();
        // A thread that has ended needs no waiting for, and one that has hung never will.
        if let Some(thread) = self.thread.take().filter(|_| !has_ended) {
            let _ = thread.join();
        }
    }
}
