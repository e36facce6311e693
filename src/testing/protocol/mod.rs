//! All that passes between a program and its judge: input one way, and what its windows show the
//! other. It is plain data, with no line of a script, no verdict and no path.

mod caveat;
mod picture;
mod shape;

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use caveat::Caveat;
pub(crate) use picture::Picture;
pub use shape::Drawn;
pub(crate) use shape::Shape;

use crate::engine::scene::{Click, Depth, Event, Keystroke};
pub(crate) use crate::engine::window_state::WindowId;
use crate::values::{Color, Point};

/// A way to reach a program, on another thread or in another process.
pub(crate) trait Link: Send {
    /// `Err` if the program can no longer answer.
    fn ask(&mut self, request: Request) -> Result<Reply, Ending>;

    /// The judge calls this during long work, which `Err` cuts short.
    fn check_limits(&mut self) -> Result<(), Ending> {
        Ok(())
    }

    fn caveats(&self) -> Vec<Caveat>;
}

/// What a program is told before it begins.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub seed: u64,
    /// The real time without a library call after which it has hung.
    pub timeout: Duration,
    /// Whether it will be asked for a `History`, which is slow to keep.
    pub keeps_history: bool,
    /// Whether `input` waits for `Move::Answer`, and leaves standard input alone.
    pub takes_answers: bool,
    /// Whether its `std` goes by the virtual clock, so that real time says nothing about it.
    pub has_one_clock: bool,
}

/// Each is answered by the `Reply` of the same name, and a move by `Status`.
#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    Move(Move),
    Shapes(WindowId),
    Texts(WindowId),
    IsVisible(WindowId, Vec<Depth>),
    Picture(WindowId),
    History(WindowId),
    Sounds,
    Dump,
}

/// Lets the program run until its turn is over.
#[derive(Serialize, Deserialize)]
pub(crate) enum Move {
    /// Until it has opened a window and come to rest.
    Start,
    /// With `nowait`, the turn is over as soon as the input has been read.
    Give {
        window: WindowId,
        action: Action,
        nowait: bool,
    },
    /// A line in the console.
    Answer {
        line: String,
        nowait: bool,
    },
    PassTime(Duration),
    PassPolls(usize),
    /// Until it is free to take input.
    AwaitIdle,
    AwaitClose(WindowId),
    AwaitEnd,
    /// These two do not let it run.
    RestartHistory,
    Nothing,
}

/// What a player does to a window.
#[derive(Serialize, Deserialize)]
pub(crate) enum Action {
    /// This and nothing more. The others move the pointer or hold a key too, as a hand would.
    Event(Event),
    Click(Click),
    RightClick(Point),
    /// A click after which the button stays down.
    PressMouse(Point),
    Drag(Point, Point),
    Key(Keystroke),
    Type(String),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Reply {
    Status(Status),
    /// From the bottom up.
    Shapes(Vec<Shape>),
    Texts(Vec<VisibleText>),
    /// Whether the picture would be different without those shapes.
    IsVisible(bool),
    /// `None` for a closed window.
    Picture(Option<Picture>),
    History(History),
    /// The names of those that began after the last input, or were playing then.
    Sounds(Vec<String>),
    /// Every open window, as JSON.
    Dump(String),
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Status {
    /// Whether the program read the move's input.
    pub was_read: bool,
    /// On its clock, since it read the last input, or left that unread. At first, since its window opened.
    pub since_input: Duration,
    /// The first, the open ones, and the newest closed one of each title. Oldest first.
    pub windows: Vec<WindowInfo>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct WindowInfo {
    pub id: WindowId,
    pub title: String,
    pub size: (i32, i32),
    pub background: Color,
    pub is_open: bool,
}

/// The words of a Text or an Entry that is in the window, at least half uncovered, and not the
/// colour of what lies behind it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct VisibleText {
    pub text: String,
    pub center: Point,
    /// Measured only if it has several lines.
    pub height: f64,
}

/// Each state that a window's shapes have been in since the last input, oldest first.
pub(crate) type History = Vec<ShapeState>;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ShapeState {
    pub shape: Shape,
    /// When it was so. Frame 0 is the picture at the input, and each change makes another.
    pub frames: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Exited,
    /// With what went wrong, in words that follow "the program".
    Failed(String),
}

impl Ending {
    pub fn garbled() -> Ending {
        Ending::Failed("was stopped: it sent the judge something that graphwin never sends".into())
    }
}
