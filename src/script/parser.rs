//! Reads a whole script before any of it runs.

use std::num::NonZeroUsize;
use std::time::Duration;

use graphwin_common::text_file;

use super::ast::*;
use super::lexer::Lexer;
use crate::scene::{Form, Keystroke};
use crate::values::{Key, excerpt};

/// Each command, and how it is written.
const COMMANDS: [(&str, &str); 21] = [
    ("window", r#"window "TITLE" [N]"#),
    ("click", r#"click X Y, or click "TEXT""#),
    ("double-click", r#"double-click X Y, or double-click "TEXT""#),
    ("type", r#"type "TEXT""#),
    ("key", "key NAME"),
    ("close", "close"),
    ("wait", "wait MS, or wait N polls"),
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
/// Repeats inside repeats multiply.
const MOST_REPEATED_LINES: usize = 100_000;
/// Each block inside another costs some of the stack to run.
const DEEPEST_BLOCK: usize = 500;

pub(crate) fn parse(text: &str) -> Result<Script, String> {
    let mut parser = Parser::default();
    for (number, line) in text_file::numbered_lines(text) {
        parser.add_line(number, line).map_err(|why| format!("line {number}: {why}"))?;
    }
    match parser.open_blocks.last() {
        Some(block) => Err(format!("line {}: this has no end", block.line_number)),
        None => Ok(parser.script),
    }
}

#[derive(Default)]
struct Parser {
    script: Script,
    /// Those that have no `end` yet, innermost last.
    open_blocks: Vec<Block>,
    repeated_lines: usize,
}

struct Block {
    line_number: usize,
    head: Line,
    is_past_else: bool,
}

impl Parser {
    fn add_line(&mut self, number: usize, text: &str) -> Result<(), String> {
        let mut words = Lexer::new(text);
        if words.is_at_end() {
            return Ok(());
        }
        let name = words.keyword("command", COMMANDS.into_iter().map(|(name, _)| name))?;
        let added = match name {
            "seed" => self.set_seed(&mut words),
            "else" => self.begin_else(),
            "end" => self.end_block(),
            _ => self.add_command(number, name, &mut words),
        };
        added.and_then(|()| words.finish().map(drop)).map_err(|why| {
            let usage = COMMANDS.iter().find(|(known, _)| *known == name).map_or("", |it| it.1);
            format!("{why}\n  The command is written: {usage}")
        })
    }

    fn set_seed(&mut self, words: &mut Lexer) -> Result<(), String> {
        let seed = words.parsed("a whole number, 0 or more")?;
        let is_first = self.script.body.is_empty() && self.open_blocks.is_empty();
        if self.script.seed.replace(seed).is_some() || !is_first {
            return Err("seed must come once, before every other command".to_string());
        }
        Ok(())
    }

    fn add_command(&mut self, number: usize, name: &str, words: &mut Lexer) -> Result<(), String> {
        let command = command(name, words)?;
        let (source, advice) = words.finish()?;
        let line =
            Line { command, advice: advice.into(), origin: format!("line {number}: {source}") };
        if !matches!(line.command, Command::If { .. } | Command::Repeat(..)) {
            self.innermost_lines().push(line);
        } else if self.open_blocks.len() < DEEPEST_BLOCK {
            self.open_blocks.push(Block { line_number: number, head: line, is_past_else: false });
        } else {
            return Err(format!("it lies inside more than {DEEPEST_BLOCK} other blocks"));
        }
        Ok(())
    }

    fn begin_else(&mut self) -> Result<(), String> {
        let block = self.open_blocks.last_mut();
        let block =
            block.filter(|it| matches!(it.head.command, Command::If { .. }) && !it.is_past_else);
        block.ok_or("this else has no if")?.is_past_else = true;
        Ok(())
    }

    fn end_block(&mut self) -> Result<(), String> {
        let line = self.open_blocks.pop().ok_or("this end has no if or repeat")?.head;
        if let Command::Repeat(..) = line.command {
            let lines = length(std::slice::from_ref(&line));
            self.repeated_lines = self.repeated_lines.saturating_add(lines);
            if self.repeated_lines > MOST_REPEATED_LINES {
                return Err(format!("the repeats come to more than {MOST_REPEATED_LINES} lines"));
            }
        }
        self.innermost_lines().push(line);
        Ok(())
    }

    fn innermost_lines(&mut self) -> &mut Vec<Line> {
        match self.open_blocks.last_mut().map(|it| (&mut it.head.command, it.is_past_else)) {
            Some((Command::If { otherwise, .. }, true)) => otherwise,
            Some((Command::If { then: lines, .. } | Command::Repeat(_, lines), _)) => lines,
            _ => &mut self.script.body,
        }
    }
}

fn command(name: &str, words: &mut Lexer) -> Result<Command, String> {
    Ok(match name {
        "window" => {
            let title = words.string()?;
            let place =
                (!words.is_at_end()).then(|| words.parsed::<NonZeroUsize>("a count from 1"));
            Command::Window(title, place.transpose()?.map(|place| place.get() - 1))
        }
        "wait" => wait(words)?,
        "expect" => Command::Expect(check(words)?),
        "screenshot" => Command::Screenshot(words.any("the file's name")?),
        "dump" => Command::Dump(words.any("the file's name")?),
        "repeat" => Command::Repeat(words.parsed("a count")?, Vec::new()),
        "if" => match check(words)? {
            Check::Holds(condition) => Command::If { condition, then: vec![], otherwise: vec![] },
            _ => return Err("if can ask only about what a window shows".to_string()),
        },
        _ => Command::Input { input: input(name, words)?, nowait: words.skip("nowait") },
    })
}

fn input(name: &str, words: &mut Lexer) -> Result<Input, String> {
    Ok(match name {
        "click" => {
            let place = place(words)?;
            Input::Click(place, if words.skip("again") { Clicks::Again } else { Clicks::Single })
        }
        "double-click" => Input::Click(place(words)?, Clicks::Double),
        "type" => Input::Type(words.string()?),
        "key" => Input::Key(keystroke(words)?),
        "hold" => Input::Hold(keystroke(words)?.key),
        "release" => Input::Release(keystroke(words)?.key),
        "move" => Input::Move(words.point()?),
        "select" => Input::Select(words.parsed("a count")?, words.parsed("a count")?),
        "focus" | "blur" => Input::Focus(name == "focus"),
        _ => Input::Close,
    })
}

fn place(words: &mut Lexer) -> Result<Place, String> {
    Ok(if words.is_at_string() {
        Place::Text(words.string()?)
    } else {
        Place::Pixel(words.point()?)
    })
}

fn wait(words: &mut Lexer) -> Result<Command, String> {
    let number = words.number()?;
    if words.skip("polls") {
        let is_count = number >= 1.0 && number.fract() == 0.0;
        let command = is_count.then_some(Command::WaitPolls(number as usize));
        return command.ok_or(format!("{number} is not a count from 1"));
    }
    if !(0.0..=LONGEST_WAIT_MS).contains(&number) {
        return Err(format!("the time must be from 0 to {LONGEST_WAIT_MS} milliseconds"));
    }
    Ok(Command::Wait(Duration::from_nanos((number * 1e6).round() as u64)))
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
    let holds = |fact| Ok(Check::Holds(Condition { fact, negated }));
    if words.is_at_string() {
        return holds(Fact::Text { words: words.string()?, exactly: false });
    }
    if words.is_at_digit() {
        let count = Some(count(&words.any("a count")?)?);
        let kind = words.keyword("kind of shape", Form::KINDS.into_iter())?;
        return holds(Fact::Shapes(shapes(words, Shapes { count, kind, ..Shapes::default() })?));
    }
    match words.keyword("check", CHECKS.into_iter().chain(Form::KINDS))? {
        name @ ("not" | "windows" | "closed" | "exit") if negated => {
            Err(format!("not cannot stand before {name}"))
        }
        "windows" => Ok(Check::Windows(words.parsed("a count")?)),
        "closed" => Ok(Check::Closed),
        "exit" => Ok(Check::Exit),
        "exactly" => holds(Fact::Text { words: words.string()?, exactly: true }),
        "order" => {
            let mut texts = vec![words.string()?, words.string()?];
            while words.is_at_string() {
                texts.push(words.string()?);
            }
            holds(Fact::Order(texts))
        }
        "size" => holds(Fact::Size(words.number()?, words.number()?)),
        "pixel" => holds(Fact::Pixel(words.point()?, words.color()?)),
        kind => holds(Fact::Shapes(shapes(words, Shapes { kind, ..Shapes::default() })?)),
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
    while !words.is_at_end() {
        match words.keyword("quality", QUALITIES.into_iter())? {
            "fill" => shapes.fill = Some(words.color()?),
            "outline" => shapes.outline = Some(words.color()?),
            "at" => shapes.at = Some(words.point()?),
            "size" => shapes.size = Some((words.number()?, words.number()?)),
            _ => shapes.text = Some(words.string()?),
        }
    }
    Ok(shapes)
}
