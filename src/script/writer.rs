//! Writes a tree as text that parses to the same tree.

use std::fmt::{Display, Formatter, Result};

use super::ast::*;
use crate::scene::Keystroke;
use crate::values::{Key, Point};

fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('\r', r"\r").replace('\t', r"\t"))
}

fn pair(Point { x, y }: Point) -> String {
    format!("{x} {y}")
}

fn keystroke(Keystroke { key, shift, control, .. }: Keystroke) -> String {
    let control = if control { "Control-" } else { "" };
    let name = format!("{control}{}{}", if shift { "Shift-" } else { "" }, key.name());
    if name.bytes().all(|byte| byte.is_ascii_graphic()) { name } else { quoted(&name) }
}

fn write_block(out: &mut Formatter<'_>, block: &[Line], depth: usize) -> Result {
    let indent = "    ".repeat(depth);
    for Line { command, advice, .. } in block {
        writeln!(out, "{indent}{command}{}{advice}", if advice.is_empty() { "" } else { "  # " })?;
        let (first, second) = match command {
            Command::If { then, otherwise, .. } => (then, &otherwise[..]),
            Command::Repeat(_, body) => (body, &[][..]),
            _ => continue,
        };
        write_block(out, first, depth + 1)?;
        if !second.is_empty() {
            writeln!(out, "{indent}else")?;
            write_block(out, second, depth + 1)?;
        }
        writeln!(out, "{indent}end")?;
    }
    Ok(())
}

impl Display for Script {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        self.seed.map_or(Ok(()), |seed| writeln!(out, "seed {seed}"))?;
        write_block(out, &self.body, 0)
    }
}

/// Of a block, this is only the first line.
impl Display for Command {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Command::Window(title, None) => write!(out, "window {}", quoted(title)),
            Command::Window(title, Some(at)) => write!(out, "window {} {}", quoted(title), at + 1),
            Command::Input { input, nowait: false } => write!(out, "{input}"),
            Command::Input { input, nowait: true } => write!(out, "{input} nowait"),
            Command::Wait(time) => write!(out, "wait {}", time.as_nanos() as f64 / 1e6),
            Command::WaitPolls(count) => write!(out, "wait {count} polls"),
            Command::Expect(Check::Holds(condition)) => write!(out, "expect {condition}"),
            Command::Expect(Check::Closed) => write!(out, "expect closed"),
            Command::Expect(Check::Windows(count)) => write!(out, "expect windows {count}"),
            Command::Expect(Check::Exit) => write!(out, "expect exit"),
            Command::Screenshot(path) => write!(out, "screenshot {}", quoted(path)),
            Command::Dump(path) => write!(out, "dump {}", quoted(path)),
            Command::If { condition, .. } => write!(out, "if {condition}"),
            Command::Repeat(times, _) => write!(out, "repeat {times}"),
        }
    }
}

impl Display for Input {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let plain = |key: &Key| keystroke(Keystroke::plain(*key));
        match self {
            Input::Click(place, Clicks::Single) => write!(out, "click {place}"),
            Input::Click(place, Clicks::Double) => write!(out, "double-click {place}"),
            Input::Click(place, Clicks::Again) => write!(out, "click {place} again"),
            Input::Type(text) => write!(out, "type {}", quoted(text)),
            Input::Key(stroke) => write!(out, "key {}", keystroke(*stroke)),
            Input::Hold(key) => write!(out, "hold {}", plain(key)),
            Input::Release(key) => write!(out, "release {}", plain(key)),
            Input::Move(to) => write!(out, "move {}", pair(*to)),
            Input::Select(from, to) => write!(out, "select {from} {to}"),
            Input::Focus(has_focus) => out.write_str(if *has_focus { "focus" } else { "blur" }),
            Input::Close => out.write_str("close"),
        }
    }
}

impl Display for Place {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Place::Pixel(at) => out.write_str(&pair(*at)),
            Place::Text(words) => out.write_str(&quoted(words)),
        }
    }
}

impl Display for Condition {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.write_str(if self.negated { "not " } else { "" })?;
        match &self.fact {
            Fact::Text { words, exactly: false } => out.write_str(&quoted(words)),
            Fact::Text { words, exactly: true } => write!(out, "exactly {}", quoted(words)),
            Fact::Order(texts) => {
                out.write_str("order")?;
                texts.iter().try_for_each(|text| write!(out, " {}", quoted(text)))
            }
            Fact::Shapes(shapes) => shapes.fmt(out),
            Fact::Size(width, height) => write!(out, "size {width} {height}"),
            Fact::Pixel(at, color) => write!(out, "pixel {} {}", pair(*at), quoted(&color.name())),
        }
    }
}

impl Display for Shapes {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let parts = [
            self.count.clone().map(|count| match count.into_inner() {
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least}-{most}"),
            }),
            Some(self.kind.to_string()),
            self.text.as_ref().map(|text| format!("text {}", quoted(text))),
            self.fill.map(|color| format!("fill {}", quoted(&color.name()))),
            self.outline.map(|color| format!("outline {}", quoted(&color.name()))),
            self.at.map(|at| format!("at {}", pair(at))),
            self.size.map(|(width, height)| format!("size {width} {height}")),
        ];
        out.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}
