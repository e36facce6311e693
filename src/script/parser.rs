//! Reads a whole script before any of it runs.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::builder::Builder;
use super::lexer::{Lexer, Token};
use crate::scene::{Event, Form, Keystroke};
use crate::script::ast::{Check, Clicks, Command, Condition, Input, Line, Script, Shapes};
use crate::values::{Key, excerpt, nearest};
use graphwin_common::text_file;

/// Each command, and how it is written.
const COMMANDS: [(&str, &str); 21] = [
    ("window", r#"window "TITLE" [N]"#),
    ("click", r#"click X Y, or click "TEXT""#),
    ("double-click", r#"double-click X Y, or double-click "TEXT""#),
    ("type", r#"type "TEXT""#),
    ("key", "key NAME"),
    ("close", "close"),
    ("wait", "wait MS"),
    (
        "expect",
        r#"expect [not] followed by "TEXT", exactly "TEXT", order "TEXT" "TEXT", [COUNT] KIND [fill C] [outline C] [at X Y] [size W H] [text "TEXT"], size W H, pixel X Y C, windows N, closed or exit"#,
    ),
    ("screenshot", "screenshot FILE"),
    ("dump", "dump FILE"),
    ("seed", "seed N"),
    ("hold", "hold NAME"),
    ("release", "release NAME"),
    ("move", "move X Y"),
    ("select", "select FROM TO"),
    ("focus", "focus"),
    ("blur", "blur"),
    ("repeat", "repeat N, then lines, then end"),
    ("if", "if CHECK, with any check of what a window shows, then lines, then else or end"),
    ("else", "else, between an if and its end"),
    ("end", "end, after an if or a repeat"),
];

const CHECKS: [&str; 8] = ["not", "exactly", "order", "size", "pixel", "windows", "closed", "exit"];
const QUALITIES: [&str; 5] = ["fill", "outline", "at", "size", "text"];
/// One day. A longer wait is surely a slip, and an animation would take hours to play it.
const LONGEST_WAIT_MS: f64 = 86_400_000.0;

pub(crate) fn script(text: &str) -> Result<Script, String> {
    let mut builder = Builder::default();
    for (number, line) in text_file::numbered_lines(text) {
        add_line(&mut builder, number, line).map_err(|why| format!("line {number}: {why}"))?;
    }
    builder.finish()
}

fn add_line(builder: &mut Builder, number: usize, line: &str) -> Result<(), String> {
    let (mut words, source, comment) = Lexer::of(line).map_err(|why| {
        let (name, _) = nearest(line.split_whitespace().next().unwrap_or(""), names());
        with_usage(&why, name)
    })?;
    if words.peek().is_none() {
        return Ok(());
    }
    let name = keyword(&mut words, "command", names())?;
    let read = || {
        match name {
            "seed" => builder.seed(words.parsed("a whole number, 0 or more")?)?,
            "repeat" => builder.repeat(number, words.parsed("a count")?),
            "end" => builder.end()?,
            _ => {
                let command = command(name, &mut words)?;
                let (source, advice) = (source.to_string(), comment.to_string());
                builder.add(Line { number, source, advice, command })?;
            }
        }
        words.finish()
    };
    read().map_err(|why| with_usage(&why, name))
}

fn names() -> impl Iterator<Item = &'static str> + Clone {
    COMMANDS.into_iter().map(|(name, _)| name)
}

fn with_usage(why: &str, name: &str) -> String {
    let usage = COMMANDS.iter().find(|(known, _)| *known == name).map_or("", |(_, usage)| usage);
    format!("{why}\n  The command is written: {usage}")
}

/// Reads one of the `choices`, in any letter case.
fn keyword(
    words: &mut Lexer,
    what: &str,
    choices: impl Iterator<Item = &'static str> + Clone,
) -> Result<&'static str, String> {
    let word = words.any(&format!("the {what}"))?;
    choices.clone().find(|choice| choice.eq_ignore_ascii_case(&word)).ok_or_else(|| {
        let (meant, _) = nearest(&word, choices);
        format!("unknown {what} {:?}; did you mean {meant:?}?", excerpt(&word))
    })
}

fn command(name: &str, words: &mut Lexer) -> Result<Command, String> {
    let input = match name {
        "window" => {
            let title = words.string()?;
            let place =
                words.peek().is_some().then(|| words.parsed::<NonZeroUsize>("a count from 1"));
            return Ok(Command::Window(title, place.transpose()?.map(|place| place.get() - 1)));
        }
        "wait" => return wait(words.number()?),
        "expect" => return Ok(Command::Expect(check(words)?)),
        "screenshot" => return Ok(Command::Screenshot(words.any("the file's name")?.into())),
        "dump" => return Ok(Command::Dump(words.any("the file's name")?.into())),
        "if" => {
            let Check::Condition { sight, negated } = check(words)? else {
                return Err("if can ask only about what a window shows".to_string());
            };
            return Ok(Command::If { sight, negated, skip: 0 });
        }
        "else" => return Ok(Command::Else { skip: 0 }),
        "click" if words.is_at_string() => Input::ClickText(words.string()?, clicks(words)),
        "click" => Input::Click(words.point()?, clicks(words)),
        "double-click" if words.is_at_string() => Input::ClickText(words.string()?, Clicks::Double),
        "double-click" => Input::Click(words.point()?, Clicks::Double),
        "type" => Input::Type(words.string()?),
        "key" => Input::Key(keystroke(words)?),
        "hold" => Input::Other(Event::Hold(keystroke(words)?.key)),
        "release" => Input::Other(Event::LetGo(keystroke(words)?.key)),
        "move" => Input::Other(Event::Pointer(Some(words.point()?))),
        "select" => Input::Other(Event::Select(words.parsed("a count")?, words.parsed("a count")?)),
        "focus" => Input::Other(Event::Focus(true)),
        "blur" => Input::Other(Event::Focus(false)),
        _ => Input::Other(Event::Close),
    };
    Ok(Command::Input { input, nowait: words.skip("nowait") })
}

fn clicks(words: &mut Lexer) -> Clicks {
    if words.skip("again") { Clicks::Again } else { Clicks::Single }
}

fn wait(milliseconds: f64) -> Result<Command, String> {
    if !(0.0..=LONGEST_WAIT_MS).contains(&milliseconds) {
        return Err(format!("the time must be from 0 to {LONGEST_WAIT_MS} milliseconds"));
    }
    Ok(Command::Wait(Duration::from_nanos((milliseconds * 1e6).round() as u64)))
}

/// A key's name, after any of Tk's `Control-` and `Shift-`.
fn keystroke(words: &mut Lexer) -> Result<Keystroke, String> {
    let word = words.any("the key's name")?;
    let (mut name, mut control, mut shift) = (word.as_str(), false, false);
    while let Some((modifier, rest)) = name.split_once('-').filter(|(_, rest)| !rest.is_empty()) {
        match modifier.to_lowercase().as_str() {
            "control" | "ctrl" => control = true,
            "shift" => shift = true,
            _ => break,
        }
        name = rest;
    }
    let key = match name.parse().map_err(|error| format!("{error}"))? {
        Key::Char(letter) if shift => Key::Char(letter.to_uppercase().next().unwrap_or(letter)),
        key => key,
    };
    Ok(Keystroke { key, shift, control, repeat: false })
}

fn check(words: &mut Lexer) -> Result<Check, String> {
    let negated = words.skip("not");
    let sight = |sight| Ok(Check::Condition { sight, negated });
    if words.is_at_string() {
        return sight(Condition::Text { words: words.string()?, exactly: false });
    }
    if matches!(words.peek(), Some(Token::Word(word)) if word.starts_with(|c: char| c.is_ascii_digit()))
    {
        let count = Some(count(&words.any("a count")?)?);
        let kind = keyword(words, "kind of shape", Form::KINDS.into_iter())?;
        return sight(Condition::Shapes(shapes(
            words,
            Shapes { count, kind, ..Shapes::default() },
        )?));
    }
    match keyword(words, "check", CHECKS.into_iter().chain(Form::KINDS))? {
        name @ ("not" | "windows" | "closed" | "exit") if negated => {
            Err(format!("not cannot stand before {name}"))
        }
        "windows" => Ok(Check::Windows(words.parsed("a count")?)),
        "closed" => Ok(Check::Closed),
        "exit" => Ok(Check::Exit),
        "exactly" => sight(Condition::Text { words: words.string()?, exactly: true }),
        "order" => {
            let mut texts = vec![words.string()?, words.string()?];
            while words.is_at_string() {
                texts.push(words.string()?);
            }
            sight(Condition::Order(texts))
        }
        "size" => sight(Condition::Size(words.number()?, words.number()?)),
        "pixel" => sight(Condition::Pixel(words.point()?, words.color()?)),
        kind => sight(Condition::Shapes(shapes(words, Shapes { kind, ..Shapes::default() })?)),
    }
}

/// `3`, or `50-95`.
fn count(word: &str) -> Result<std::ops::RangeInclusive<usize>, String> {
    let (least, most) = word.split_once('-').unwrap_or((word, word));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err(format!("{:?} is not a count, such as 3 or 50-95", excerpt(word))),
    }
}

fn shapes(words: &mut Lexer, mut shapes: Shapes) -> Result<Shapes, String> {
    if words.is_at_string() {
        shapes.text = Some(words.string()?);
    }
    while words.peek().is_some() {
        match keyword(words, "quality", QUALITIES.into_iter())? {
            "fill" => shapes.fill = Some(words.color()?),
            "outline" => shapes.outline = Some(words.color()?),
            "at" => shapes.at = Some(words.point()?),
            "size" => shapes.size = Some((words.number()?, words.number()?)),
            _ => shapes.text = Some(words.string()?),
        }
    }
    Ok(shapes)
}
