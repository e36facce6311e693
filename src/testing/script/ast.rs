//! What a script can say.

use std::collections::BTreeSet;
use std::num::NonZeroU8;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

use crate::engine::scene::{Event, Keystroke};
use crate::values::{Color, FontStyle, Point};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Script {
    pub seed: Option<u64>,
    pub names: Vec<Arc<Name>>,
    /// A script has lines here or `tests`, and never both.
    pub body: Vec<Line>,
    pub title: Option<String>,
    /// The files that every test starts with.
    pub givens: Vec<Given>,
    pub crates: Vec<Crate>,
    pub tests: Vec<Test>,
    /// The first word of each line or block at the top, and the places of its lines in the text,
    /// with the comments above it.
    pub outline: Vec<(&'static str, Range<usize>)>,
}

impl Script {
    /// Only the `graphwin` command runs tests, and has a folder in which to put given files.
    pub fn needs_grader(&self) -> bool {
        !self.tests.is_empty() || !self.givens.is_empty()
    }
}

/// A word that stands for any of several kinds of shape.
#[derive(Debug, PartialEq)]
pub(crate) struct Name {
    pub word: String,
    /// What reports call such a shape.
    pub noun: Option<String>,
    pub meanings: Vec<Shapes>,
}

/// One test, or one thing for the teacher to mark.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "only `grading` shows it")]
pub struct Row {
    pub name: String,
    pub points: f64,
    pub is_manual: bool,
    pub is_hidden: bool,
    /// The comment on its first line.
    pub advice: String,
    /// Earlier rows, by their places.
    pub needs: Vec<usize>,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Test {
    pub row: Row,
    /// How many seeds it is run with.
    pub seeds: Option<NonZeroU8>,
    pub givens: Vec<Given>,
    pub body: Vec<Line>,
}

/// A file that is put in a test's folder.
#[derive(Debug, PartialEq)]
pub(crate) struct Given {
    pub line_number: usize,
    pub path: String,
    /// A text, and how often it is repeated. `None` is the file of this name beside the script.
    pub contents: Option<(String, usize)>,
}

/// A crate from crates.io that submissions may use.
#[derive(Debug, Hash, PartialEq)]
#[allow(missing_docs, reason = "only `grading` shows it")]
pub struct Crate {
    pub name: String,
    /// As it would be written in Cargo.toml.
    pub version: String,
    pub features: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Line {
    pub command: Command,
    /// What an `if` or a `repeat` runs, and what follows an `else`.
    pub body: Vec<Line>,
    pub otherwise: Vec<Line>,
    /// From `or lose N points`: if the check fails, its test loses only this, and goes on.
    pub cost: Option<f64>,
    /// Its comment, which the report shows if the line fails.
    pub advice: String,
    /// Its number and its words as they were typed, for the report.
    pub origin: String,
    /// The number and the words of the outermost `do` that it came from.
    pub part_of: Option<(usize, String)>,
}

impl Line {
    /// The same for two checks that find one mistake, which a test charges for once.
    pub fn mistake(&self) -> &str {
        if self.advice.is_empty() { &self.origin } else { &self.advice }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum Command {
    Window(Role),
    /// With `nowait`, the next line runs as soon as the program has read the input.
    Input {
        input: Input,
        nowait: bool,
    },
    /// Types a line in the console, for `input`.
    Answer {
        line: String,
        nowait: bool,
    },
    Wait(Duration),
    /// Lets the program run until this long after the last input.
    After(Duration),
    WaitUntil(Condition),
    /// Lets the program make this many polls.
    WaitPolls(usize),
    /// Lets the program run until its pictures stop changing.
    WaitUntilStill,
    /// Keeps what the window shows, and the number with this label, for later checks.
    Remember(Option<String>),
    Expect(Check),
    Screenshot(String),
    Dump(String),
    If(Condition),
    Repeat(usize),
    /// So many times at most. It looks before each time round.
    RepeatUntil(usize, Condition),
}

impl Command {
    /// Whether it asks something in order to choose the next line.
    pub fn is_question(&self) -> bool {
        matches!(self, Command::If(_) | Command::RepeatUntil(..))
    }

    /// Whether it holds or fails, and so has a point in a plain script.
    pub fn is_check(&self) -> bool {
        matches!(self, Command::Expect(_) | Command::WaitUntil(_))
    }

    /// Whether it is judged over the runs with several seeds.
    pub fn spans_seeds(&self) -> bool {
        matches!(self, Command::Expect(Check::Differs(_) | Check::Average(_)))
    }

    /// Those that it checks or asks about.
    pub fn claims(&self) -> &[Claim] {
        match self {
            Command::Expect(Check::Holds(claims) | Check::Never(claims, _))
            | Command::WaitUntil(claims)
            | Command::If(claims)
            | Command::RepeatUntil(_, claims) => claims,
            _ => &[],
        }
    }
}

/// Which window later lines address.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Role {
    /// A title, and which of the open windows that share it, counted from 0 with the oldest.
    Titled(String, Option<usize>),
    First,
    Newest,
    /// The one whose size is nearest to this.
    Nearest(f64, f64),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Input {
    Click(Place, Clicks),
    Drag(Place, Place),
    Type(String),
    /// A label, and what to put in its Entry.
    Fill(String, String),
    Key(Keystroke),
    /// Any but a click or a keystroke.
    Event(Event),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Place {
    Pixel(Point),
    /// The centre of the Text that reads so.
    Text(String),
    /// The centre of the window.
    Center,
    /// So far from the centre of such a shape.
    From(Point, Box<Shapes>),
    /// Just inside the top-left corner of the box around such a shape.
    Corner(Box<Shapes>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clicks {
    Single,
    Double,
    /// Only the second half of a double click.
    Again,
    /// The button stays down.
    Held,
    Right,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Check {
    Holds(Condition),
    /// It holds at no time, for this long.
    Never(Condition, Duration),
    Closed,
    Exit,
    /// These shapes are not the same for every seed.
    Differs(Box<Shapes>),
    /// Their count is right on average over the seeds.
    Average(Box<Shapes>),
}

/// It holds if any of its claims does.
pub(crate) type Condition = Vec<Claim>;

#[derive(Debug, PartialEq)]
pub(crate) struct Claim {
    pub fact: Fact,
    pub negated: bool,
    /// `None` is loose in a test, and strict elsewhere.
    pub is_loose: Option<bool>,
}

/// `None` is one or more.
pub(crate) type Count = Option<RangeInclusive<usize>>;

#[derive(Debug, PartialEq)]
pub(crate) enum Fact {
    Shows(Wording),
    /// The file is there, and holds this.
    File(String, Option<Wording>),
    /// What the program has printed so far holds this.
    Printed(Wording),
    Shapes(Shapes),
    /// They are not as they were at `remember`.
    Changed(Shapes),
    /// One is this far from where it was at `remember`, give or take so much.
    Moved(Shapes, Point, Option<f64>),
    /// Such a shape has been on the screen since the last input.
    Sometime(Shapes, Option<Direction>),
    /// A row of them holds these characters, one each.
    Spells(Shapes, String),
    Size(f64, f64),
    Title(String),
    Pixel(Pixels),
    Background(Color),
    Windows(usize),
    /// A sound with this in its name began after the last input, or was playing then.
    Sound(String),
}

/// Something that may be true of the words in a window or a file.
#[derive(Debug, PartialEq)]
pub(crate) enum Wording {
    Text {
        words: String,
        exactly: bool,
    },
    /// Each text stands after the one before it, in reading order.
    Order(Vec<String>),
    /// So many lines have all these texts.
    Line(Count, Vec<String>),
    /// With `is_change`, the values are those of its difference from the remembered number.
    Number {
        label: Option<String>,
        values: RangeInclusive<f64>,
        is_change: bool,
    },
}

#[derive(Debug, PartialEq)]
pub(crate) struct Pixels {
    pub count: Count,
    pub at: Point,
    pub color: Color,
    pub every: Option<f64>,
    pub within: Option<f64>,
}

/// Each `None` matches anything.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Shapes {
    pub count: Count,
    pub kind: Kind,
    pub fill: Option<Color>,
    pub outline: Option<Color>,
    pub at: Option<Point>,
    /// `at` repeats at this distance, across and down.
    pub every: Option<f64>,
    pub size: Option<(f64, f64)>,
    pub radius: Option<f64>,
    /// How far out `at`, `size` and `radius` may be.
    pub within: Option<f64>,
    pub text: Option<String>,
    /// Even in a loose check, `text` is all of the words.
    pub is_whole_text: bool,
    pub style: Option<FontStyle>,
    pub width: Option<f64>,
    pub angle: Option<f64>,
    pub opacity: Option<f64>,
    /// Two corners of a box that holds the centre.
    pub area: Option<[Point; 2]>,
    pub is_visible: bool,
    /// It has a word that the window did not show at `remember`.
    pub is_new: bool,
    pub framing: Option<Framing>,
    pub relation: Option<(Relation, Box<Shapes>)>,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Any,
    /// The name of its class.
    Class(&'static str),
    Named(Arc<Name>),
}

impl Shapes {
    pub fn depends_on_others(&self) -> bool {
        self.relation.is_some() || self.kind.meanings().iter().any(Shapes::depends_on_others)
    }
}

impl Kind {
    pub fn meanings(&self) -> &[Shapes] {
        if let Kind::Named(name) = self { &name.meanings } else { &[] }
    }

    pub fn may_be(&self, class: &str) -> bool {
        match self {
            Kind::Any => true,
            Kind::Class(own) => *own == class,
            Kind::Named(name) => name.meanings.iter().any(|it| it.kind.may_be(class)),
        }
    }

    /// For a student, to whom a script's own names mean nothing.
    pub fn noun(&self) -> String {
        match self {
            Kind::Any => "shape".to_string(),
            Kind::Class(class) => class.to_string(),
            Kind::Named(name) => name.noun.clone().unwrap_or_else(|| {
                let nouns: BTreeSet<String> =
                    name.meanings.iter().map(|it| it.kind.noun()).collect();
                Vec::from_iter(nouns).join(" or ")
            }),
        }
    }
}

/// An enum whose variants are each one word of a script.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident: $($variant:ident $word:literal),*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum $name { $($variant),* }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),*];

            pub fn named(word: &str) -> Option<$name> {
                Self::ALL.iter().copied().find(|it| it.word() == word)
            }

            pub fn word(self) -> &'static str {
                [$($word),*][self as usize]
            }
        }
    };
}

words!(Direction: Up "up", Down "down", Left "left", Right "right");
words! {
    /// How a shape lies to its window's edge.
    Framing: Inside "inside", Crossing "crossing", Outside "outside"
}
words! {
    /// How a shape lies to another. With `From`, its `at` is measured from the other's centre.
    Relation: From "from", Inside "inside", Around "around", Above "above", Below "below"
}

/// Whether any line of a block, however deep, is such a command.
pub(crate) fn has_command(block: &[Line], wanted: &impl Fn(&Command) -> bool) -> bool {
    block.iter().any(|it| {
        wanted(&it.command) || has_command(&it.body, wanted) || has_command(&it.otherwise, wanted)
    })
}

/// Whether any line of a block checks or asks about such a fact.
pub(crate) fn has_fact(block: &[Line], wanted: impl Fn(&Fact) -> bool) -> bool {
    has_command(block, &|command| command.claims().iter().any(|claim| wanted(&claim.fact)))
}

/// The most lines that running a block can come to, with each `repeat` written out.
pub(crate) fn length(block: &[Line]) -> usize {
    let of_line = |Line { command, body, otherwise, .. }: &Line| match command {
        Command::Repeat(times) => length(body).saturating_mul(*times),
        Command::RepeatUntil(times, _) => {
            length(body).saturating_add(1).saturating_mul(*times).saturating_add(1)
        }
        _ => length(body).max(length(otherwise)).saturating_add(1),
    };
    block.iter().map(of_line).fold(0, usize::saturating_add)
}
