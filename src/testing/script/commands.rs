//! Reads one command.

use std::num::{NonZeroI32, NonZeroUsize};

use super::ast::*;
use super::checks::{Names, check, is_at_kind, shapes};
use super::lexer::Lexer;
use crate::engine::scene::{Event, Keystroke};
use crate::values::{Key, Point};

pub(super) fn command(name: &str, words: &mut Lexer, names: Names) -> Result<Command, String> {
    Ok(match name {
        "window" => Command::Window(role(words)?),
        "answer" => Command::Answer { line: words.string()?, nowait: words.skip("nowait") },
        "wait" if words.skip("until still") => Command::WaitUntilStill,
        "wait" if words.skip("until") => Command::WaitUntil(question("until", words, names)?),
        "wait" => wait(words)?,
        "after" => Command::After(words.milliseconds()?),
        "remember" => Command::Remember(words.skip("number").then(|| words.string()).transpose()?),
        "expect" => Command::Expect(check(words, names)?),
        "screenshot" => Command::Screenshot(words.any("the file's name")?),
        "dump" => Command::Dump(words.any("the file's name")?),
        "repeat" => match (words.parsed("a count")?, words.skip("until")) {
            (times, false) => Command::Repeat(times),
            (times, true) => Command::RepeatUntil(times, question("until", words, names)?),
        },
        "if" => Command::If(question("if", words, names)?),
        _ => Command::Input { input: input(name, words, names)?, nowait: words.skip("nowait") },
    })
}

fn question(asker: &str, words: &mut Lexer, names: Names) -> Result<Condition, String> {
    let has_expect = words.clone().skip("expect");
    let leave_out = || format!("leave out the word expect after {asker}");
    match check(words, names).map_err(|why| if has_expect { leave_out() } else { why })? {
        Check::Holds(condition) => Ok(condition),
        _ => Err(format!("{asker} can ask only about what a window shows, or a file holds")),
    }
}

/// `N points`.
pub(super) fn points(words: &mut Lexer) -> Result<f64, String> {
    let points = words.number()?;
    words.keyword("word", ["points", "point"].into_iter())?;
    let is_in_range = (0.0..=1e6).contains(&points);
    is_in_range.then_some(points).ok_or("the points must be from 0 to a million".to_string())
}

/// `or lose N points`, which may end a check.
pub(super) fn cost(command: &Command, words: &mut Lexer) -> Result<Option<f64>, String> {
    let has_cost = matches!(command, Command::Expect(_)) && words.skip("or lose");
    has_cost.then(|| points(words)).transpose()
}

fn role(words: &mut Lexer) -> Result<Role, String> {
    Ok(if words.skip("first") {
        Role::First
    } else if words.skip("newest") {
        Role::Newest
    } else if words.skip("nearest") {
        Role::Nearest(words.number()?, words.number()?)
    } else {
        let title = words.string()?;
        let place = (!words.is_at_end()).then(|| words.parsed::<NonZeroUsize>("a count from 1"));
        Role::Titled(title, place.transpose()?.map(|place| place.get() - 1))
    })
}

fn input(name: &str, words: &mut Lexer, names: Names) -> Result<Input, String> {
    Ok(match name {
        "click" => {
            let place = place(words, names)?;
            Input::Click(place, if words.skip("again") { Clicks::Again } else { Clicks::Single })
        }
        "double-click" => Input::Click(place(words, names)?, Clicks::Double),
        "right-click" => Input::Click(place(words, names)?, Clicks::Right),
        "press" => Input::Click(place(words, names)?, Clicks::Held),
        "drag" => {
            let from = place(words, names)?;
            words.skip("to");
            Input::Drag(from, place(words, names)?)
        }
        "type" => Input::Type(words.string()?),
        "fill" => {
            let label = words.string()?;
            words.keyword("word", ["with"].into_iter())?;
            Input::Fill(label, words.string()?)
        }
        "key" => Input::Key(keystroke(words)?),
        _ => Input::Event(match name {
            "hold" if words.skip("mouse") => Event::MouseDown,
            "release" if words.skip("mouse") => Event::Release,
            "wheel" => {
                Event::Wheel(words.parsed::<NonZeroI32>("a whole number other than 0")?.get())
            }
            "hold" => Event::Hold(keystroke(words)?.key),
            "release" => Event::LetGo(keystroke(words)?.key),
            "move" => Event::Pointer(Some(words.point()?)),
            "select" => Event::Select(words.parsed("a count")?, words.parsed("a count")?),
            "focus" | "blur" => Event::Focus(name == "focus"),
            _ => Event::Close,
        }),
    })
}

fn place(words: &mut Lexer, names: Names) -> Result<Place, String> {
    let shape = |words: &mut Lexer| shapes(words, names).map(Box::new);
    Ok(if words.is_at_string() {
        Place::Text(words.string()?)
    } else if words.skip("center") || words.skip("centre") {
        Place::Center
    } else if words.skip("corner of") {
        Place::Corner(shape(words)?)
    } else if is_at_kind(words, names) {
        Place::From(Point { x: 0.0, y: 0.0 }, shape(words)?)
    } else {
        let at = words.point()?;
        if words.skip("from") { Place::From(at, shape(words)?) } else { Place::Pixel(at) }
    })
}

fn wait(words: &mut Lexer) -> Result<Command, String> {
    let mut ahead = words.clone();
    let number = ahead.number()?;
    if !ahead.skip("polls") {
        return words.milliseconds().map(Command::Wait);
    }
    *words = ahead;
    let is_count = number >= 1.0 && number.fract() == 0.0;
    let command = is_count.then_some(Command::WaitPolls(number as usize));
    command.ok_or(format!("{number} is not a count from 1"))
}

/// A key's name, after any of Tk's `Control-`, `Alt-` and `Shift-`.
fn keystroke(words: &mut Lexer) -> Result<Keystroke, String> {
    let word = words.any("the key's name")?;
    let (mut name, mut control, mut alt, mut shift) = (word.as_str(), false, false, false);
    while let Some((modifier, rest)) = name.split_once('-').filter(|(_, rest)| !rest.is_empty()) {
        match modifier.to_lowercase().as_str() {
            "control" | "ctrl" => control = true,
            "alt" => alt = true,
            "shift" => shift = true,
            _ => break,
        }
        name = rest;
    }
    let key = match name.parse().map_err(|error| format!("{error}"))? {
        Key::Char(letter) if shift => Key::Char(letter.to_uppercase().next().unwrap_or(letter)),
        key => key,
    };
    Ok(Keystroke { key, shift, control, alt, repeat: false })
}
