//! What a script can say.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::scene::{Event, Keystroke};
use crate::values::{Color, Point};

pub(crate) struct Script {
    pub seed: Option<u64>,
    /// With each `repeat` written out.
    pub lines: Vec<Arc<Line>>,
}

pub(crate) struct Line {
    pub number: usize,
    /// As it was written, without its comment.
    pub source: String,
    /// Its comment, which the report shows if the line fails.
    pub advice: String,
    pub command: Command,
}

pub(crate) enum Command {
    /// A title, and which of the open windows that share it, counted from 0 with the oldest.
    Window(String, Option<usize>),
    /// With `nowait`, the next line runs as soon as the program has read the input.
    Input {
        input: Input,
        nowait: bool,
    },
    Wait(Duration),
    Expect(Check),
    Screenshot(PathBuf),
    Dump(PathBuf),
    /// Passes over `skip` lines unless the window shows this.
    If {
        sight: Condition,
        negated: bool,
        skip: usize,
    },
    /// Ends an `if`'s first branch by passing over the lines of its second.
    Else {
        skip: usize,
    },
}

pub(crate) enum Input {
    Click(Point, Clicks),
    ClickText(String, Clicks),
    Type(String),
    Key(Keystroke),
    Other(Event),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Clicks {
    Single,
    Double,
    /// Only the second half of a double click.
    Again,
}

pub(crate) enum Check {
    /// Of what the window shows; `negated` is `expect not`.
    Condition {
        sight: Condition,
        negated: bool,
    },
    Closed,
    Windows(usize),
    Exit,
}

pub(crate) enum Condition {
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
#[derive(Default)]
pub(crate) struct Shapes {
    /// `None` is one or more.
    pub count: Option<std::ops::RangeInclusive<usize>>,
    pub kind: &'static str,
    pub fill: Option<Color>,
    pub outline: Option<Color>,
    pub at: Option<Point>,
    pub size: Option<(f64, f64)>,
    pub text: Option<String>,
}
