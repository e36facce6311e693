//! What a script can say.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::scene::Keystroke;
use crate::values::{Color, Key, Point};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Script {
    pub seed: Option<u64>,
    pub body: Vec<Line>,
}

#[derive(Debug)]
pub(crate) struct Line {
    pub command: Command,
    /// Its comment, which the report shows if the line fails.
    pub advice: String,
    /// Its number and its words as they were typed, for the report.
    pub origin: String,
}

/// Where a line stood, and how it was spelt, is no part of what it says.
impl PartialEq for Line {
    fn eq(&self, other: &Line) -> bool {
        self.command == other.command && self.advice == other.advice
    }
}

impl From<Command> for Line {
    fn from(command: Command) -> Line {
        Line { command, advice: String::new(), origin: String::new() }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum Command {
    /// A title, and which of the open windows that share it, counted from 0 with the oldest.
    Window(String, Option<usize>),
    /// With `nowait`, the next line runs as soon as the program has read the input.
    Input {
        input: Input,
        nowait: bool,
    },
    Wait(Duration),
    /// Lets the program make this many polls.
    WaitPolls(usize),
    Expect(Check),
    Screenshot(String),
    Dump(String),
    If {
        condition: Condition,
        then: Vec<Line>,
        otherwise: Vec<Line>,
    },
    Repeat(usize, Vec<Line>),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Input {
    Click(Place, Clicks),
    Type(String),
    Key(Keystroke),
    Hold(Key),
    Release(Key),
    Move(Point),
    Select(usize, usize),
    Focus(bool),
    Close,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Place {
    Pixel(Point),
    /// The centre of the Text that reads so.
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clicks {
    Single,
    Double,
    /// Only the second half of a double click.
    Again,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Check {
    Holds(Condition),
    Closed,
    Windows(usize),
    Exit,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Condition {
    pub fact: Fact,
    pub negated: bool,
}

/// Something that may be true of what a window shows.
#[derive(Debug, PartialEq)]
pub(crate) enum Fact {
    Text {
        words: String,
        exactly: bool,
    },
    /// Each text stands after the one before it, in reading order.
    Order(Vec<String>),
    Shapes(Shapes),
    Size(f64, f64),
    Pixel(Point, Color),
}

/// Each `None` matches anything.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Shapes {
    /// `None` is one or more.
    pub count: Option<RangeInclusive<usize>>,
    pub kind: &'static str,
    pub fill: Option<Color>,
    pub outline: Option<Color>,
    pub at: Option<Point>,
    pub size: Option<(f64, f64)>,
    pub text: Option<String>,
}

/// The most lines that running a block can come to, with each `repeat` written out.
pub(crate) fn length(block: &[Line]) -> usize {
    let of_line = |line: &Line| match &line.command {
        Command::If { then, otherwise, .. } => {
            length(then).max(length(otherwise)).saturating_add(1)
        }
        Command::Repeat(times, body) => length(body).saturating_mul(*times),
        _ => 1,
    };
    block.iter().map(of_line).fold(0, usize::saturating_add)
}
