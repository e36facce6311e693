//! Writes a tree as text that parses to the same tree.

use std::fmt::{Display, Formatter, Result};

use super::ast::*;
use crate::engine::scene::Keystroke;
use crate::values::{Key, Point};

fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('\r', r"\r").replace('\t', r"\t"))
}

fn comment(advice: &str) -> String {
    if advice.is_empty() { String::new() } else { format!("  # {advice}") }
}

fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// With a space after it, if there is one.
fn counted(count: &Count) -> String {
    count.clone().map_or(String::new(), |count| match count.into_inner() {
        (least, most) if least == most => format!("{least} "),
        (least, usize::MAX) => format!("{least}+ "),
        (least, most) => format!("{least}-{most} "),
    })
}

fn pair(Point { x, y }: Point) -> String {
    format!("{x} {y}")
}

fn keystroke(Keystroke { key, shift, control, alt, .. }: Keystroke) -> String {
    let prefixes = [(control, "Control-"), (alt, "Alt-"), (shift, "Shift-")];
    let held = prefixes.into_iter().filter_map(|(is_held, prefix)| is_held.then_some(prefix));
    let name = held.collect::<String>() + &key.name();
    if name.bytes().all(|byte| byte.is_ascii_graphic()) { name } else { quoted(&name) }
}

fn write_block(out: &mut Formatter<'_>, block: &[Line], depth: usize) -> Result {
    let indent = "    ".repeat(depth);
    for Line { command, cost, advice, .. } in block {
        let cost = cost.map_or(String::new(), |points| format!(" or lose {points} points"));
        writeln!(out, "{indent}{command}{cost}{}", comment(advice))?;
        if command.question().is_none() && !matches!(command, Command::Repeat(..)) {
            continue;
        }
        let [first, second] = command.blocks();
        write_block(out, first, depth + 1)?;
        if !second.is_empty() {
            writeln!(out, "{indent}else")?;
            write_block(out, second, depth + 1)?;
        }
        writeln!(out, "{indent}end")?;
    }
    Ok(())
}

fn write_givens(out: &mut Formatter<'_>, givens: &[Given], indent: &str) -> Result {
    givens.iter().try_for_each(|Given { path, contents, .. }| {
        let contents =
            contents.as_ref().map(|(text, times)| format!(" {} {times} times", quoted(text)));
        writeln!(out, "{indent}given {}{}", quoted(path), contents.unwrap_or_default())
    })
}

impl Display for Script {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        self.title.iter().try_for_each(|title| writeln!(out, "rubric {}", quoted(title)))?;
        self.seed.iter().try_for_each(|seed| writeln!(out, "seed {seed}"))?;
        self.names.iter().try_for_each(|name| writeln!(out, "{name}"))?;
        for Crate { name, version, features } in &self.crates {
            let words = [name, version].into_iter().chain(features).map(|word| quoted(word));
            writeln!(out, "crate {}", joined(words, " "))?;
        }
        write_givens(out, &self.givens, "")?;
        for Test { name, points, marking, advice, needs, seeds, givens, body } in &self.tests {
            let word = if *marking == Marking::Manual { "manual" } else { "test" };
            let hidden = if *marking == Marking::Hidden { " hidden" } else { "" };
            writeln!(out, "{word} {} {points} points{hidden}{}", quoted(name), comment(advice))?;
            if *marking != Marking::Manual {
                for &need in needs {
                    writeln!(out, "    needs {}", quoted(&self.tests[need].name))?;
                }
                seeds.iter().try_for_each(|count| writeln!(out, "    seeds {count}"))?;
                write_givens(out, givens, "    ")?;
                write_block(out, body, 1)?;
                writeln!(out, "end")?;
            }
        }
        write_block(out, &self.body, 0)
    }
}

impl Display for Name {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let noun = self.noun.as_ref().map_or(String::new(), |noun| quoted(noun) + " ");
        write!(out, "name {} {noun}{}", self.word, joined(&self.meanings, " or "))
    }
}

/// Of a block, this is only the first line.
impl Display for Command {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Command::Window(Role::Titled(title, None)) => write!(out, "window {}", quoted(title)),
            Command::Window(Role::Titled(title, Some(at))) => {
                write!(out, "window {} {}", quoted(title), at + 1)
            }
            Command::Window(Role::First) => write!(out, "window first"),
            Command::Window(Role::Newest) => write!(out, "window newest"),
            Command::Window(Role::Nearest(width, height)) => {
                write!(out, "window nearest {width} {height}")
            }
            Command::Input { input, nowait: false } => write!(out, "{input}"),
            Command::Input { input, nowait: true } => write!(out, "{input} nowait"),
            Command::Answer { line, nowait } => {
                write!(out, "answer {}{}", quoted(line), if *nowait { " nowait" } else { "" })
            }
            Command::Wait(time) => write!(out, "wait {}", time.as_nanos() as f64 / 1e6),
            Command::WaitPolls(count) => write!(out, "wait {count} polls"),
            Command::WaitUntilStill => write!(out, "wait until still"),
            Command::Remember(None) => write!(out, "remember"),
            Command::Remember(Some(label)) => write!(out, "remember number {}", quoted(label)),
            Command::Expect(Check::Holds(claims)) => {
                write!(out, "expect {}", joined(claims, " or "))
            }
            Command::Expect(Check::Closed) => write!(out, "expect closed"),
            Command::Expect(Check::Differs(shapes)) => {
                write!(out, "expect {shapes} differs between seeds")
            }
            Command::Expect(Check::Average(shapes)) => write!(out, "expect {shapes} on average"),
            Command::Expect(Check::Exit) => write!(out, "expect exit"),
            Command::Screenshot(path) => write!(out, "screenshot {}", quoted(path)),
            Command::Dump(path) => write!(out, "dump {}", quoted(path)),
            Command::If { condition, .. } => write!(out, "if {}", joined(condition, " or ")),
            Command::Repeat(times, _) => write!(out, "repeat {times}"),
            Command::RepeatUntil { most_times, condition, .. } => {
                write!(out, "repeat {most_times} until {}", joined(condition, " or "))
            }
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
            Input::Click(place, Clicks::Held) => write!(out, "press {place}"),
            Input::Click(place, Clicks::Right) => write!(out, "right-click {place}"),
            Input::Drag(from, to) => write!(out, "drag {from} to {to}"),
            Input::MouseButton(true) => out.write_str("hold mouse"),
            Input::MouseButton(false) => out.write_str("release mouse"),
            Input::Wheel(notches) => write!(out, "wheel {notches}"),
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
            Place::Center => out.write_str("center"),
            Place::From(offset, shapes) => write!(out, "{} from {shapes}", pair(*offset)),
            Place::Corner(shapes) => write!(out, "corner of {shapes}"),
        }
    }
}

impl Display for Claim {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.write_str(if self.negated { "not " } else { "" })?;
        out.write_str(self.is_loose.map_or("", |it| if it { "loosely " } else { "strictly " }))?;
        match &self.fact {
            Fact::Shows(wording) => wording.fmt(out),
            Fact::File(path, None) => write!(out, "file {}", quoted(path)),
            Fact::File(path, Some(wording)) => write!(out, "file {} {wording}", quoted(path)),
            Fact::Printed(wording) => write!(out, "printed {wording}"),
            Fact::Shapes(shapes) => shapes.fmt(out),
            Fact::Changed(shapes) => write!(out, "{shapes} has changed"),
            Fact::Sometime(shapes, None) => write!(out, "sometime {shapes}"),
            Fact::Sometime(shapes, Some(way)) => {
                write!(out, "sometime {shapes} moving {}", way.word())
            }
            Fact::Spells(shapes, letters) => write!(out, "{shapes} spells {}", quoted(letters)),
            Fact::Size(width, height) => write!(out, "size {width} {height}"),
            Fact::Pixel(Pixels { count, at, color, every, within }) => {
                write!(out, "{}pixel {} {}", counted(count), pair(*at), quoted(&color.name()))?;
                every.iter().try_for_each(|step| write!(out, " every {step}"))?;
                within.iter().try_for_each(|reach| write!(out, " within {reach}"))
            }
            Fact::Background(color) => write!(out, "background {}", quoted(&color.name())),
            Fact::Sound(name) => write!(out, "sound {}", quoted(name)),
            Fact::Windows(count) => write!(out, "windows {count}"),
        }
    }
}

impl Display for Wording {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let all = |texts: &[String]| joined(texts.iter().map(|text| quoted(text)), " ");
        match self {
            Wording::Text { words, exactly: false } => out.write_str(&quoted(words)),
            Wording::Text { words, exactly: true } => write!(out, "exactly {}", quoted(words)),
            Wording::Order(texts) => write!(out, "order {}", all(texts)),
            Wording::Line(count, texts) => write!(out, "{}line {}", counted(count), all(texts)),
            Wording::Number { label, value, is_change } => {
                let label = label.as_ref().map_or(String::new(), |label| quoted(label) + " ");
                write!(out, "number {label}{}{value}", if *is_change { "changed by " } else { "" })
            }
        }
    }
}

impl Display for Kind {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.write_str(match self {
            Kind::Any => "Shape",
            Kind::Class(class) => class,
            Kind::Named(name) => &name.word,
        })
    }
}

impl Display for Shapes {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let text = if self.is_whole_text { "exactly" } else { "text" };
        let parts = [
            Some(format!("{}{}", counted(&self.count), self.kind)),
            self.text.as_ref().map(|words| format!("{text} {}", quoted(words))),
            self.fill.map(|color| format!("fill {}", quoted(&color.name()))),
            self.outline.map(|color| format!("outline {}", quoted(&color.name()))),
            self.style.map(|style| format!("style {}", quoted(style.name()))),
            self.width.map(|width| format!("width {width}")),
            self.angle.map(|angle| format!("angle {angle}")),
            self.opacity.map(|opacity| format!("opacity {opacity}")),
            self.at.map(|at| format!("at {}", pair(at))),
            self.every.map(|step| format!("every {step}")),
            self.size.map(|(width, height)| format!("size {width} {height}")),
            self.within.map(|reach| format!("within {reach}")),
            self.area.map(|[from, to]| format!("in {} {}", pair(from), pair(to))),
            self.is_visible.then(|| "visible".to_string()),
            self.is_new.then(|| "new".to_string()),
            self.framing.map(|framing| format!("{} window", framing.word())),
            self.relation.as_ref().map(|(relation, other)| format!("{} {other}", relation.word())),
        ];
        out.write_str(&joined(parts.into_iter().flatten(), " "))
    }
}
