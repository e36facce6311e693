//! Writes the lines that a recording is made of: moves at plain pixels, and waits.

use std::fmt::{Display, Formatter, Result};

use super::ast::*;
use crate::engine::scene::{Event, Keystroke};
use crate::values::{Key, Point};

fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('\r', r"\r").replace('\t', r"\t"))
}

fn keystroke(Keystroke { key, shift, control, alt, .. }: Keystroke) -> String {
    let prefixes = [(control, "Control-"), (alt, "Alt-"), (shift, "Shift-")];
    let held = prefixes.into_iter().filter_map(|(is_held, prefix)| is_held.then_some(prefix));
    let name = held.collect::<String>() + &key.name();
    if name.bytes().all(|byte| byte.is_ascii_graphic()) { name } else { quoted(&name) }
}

impl Display for Command {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Command::Window(Role::Titled(title, None)) => write!(out, "window {}", quoted(title)),
            Command::Window(Role::Titled(title, Some(at))) => {
                write!(out, "window {} {}", quoted(title), at + 1)
            }
            Command::Input { input, nowait: false } => write!(out, "{input}"),
            Command::Input { input, nowait: true } => write!(out, "{input} nowait"),
            Command::Answer { line, nowait } => {
                write!(out, "answer {}{}", quoted(line), if *nowait { " nowait" } else { "" })
            }
            Command::Wait(time) => write!(out, "wait {}", time.as_nanos() as f64 / 1e6),
            Command::WaitPolls(count) => write!(out, "wait {count} polls"),
            _ => unreachable!("a recording has no {self:?}"),
        }
    }
}

impl Display for Input {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let pair = |Point { x, y }: &Point| format!("{x} {y}");
        let plain = |key: &Key| keystroke(Keystroke::plain(*key));
        match self {
            Input::Click(Place::Pixel(at), Clicks::Single) => write!(out, "click {}", pair(at)),
            Input::Click(Place::Pixel(at), Clicks::Again) => {
                write!(out, "click {} again", pair(at))
            }
            Input::Click(Place::Pixel(at), Clicks::Right) => {
                write!(out, "right-click {}", pair(at))
            }
            Input::Event(Event::MouseDown) => out.write_str("hold mouse"),
            Input::Event(Event::Release) => out.write_str("release mouse"),
            Input::Event(Event::Wheel(notches)) => write!(out, "wheel {notches}"),
            Input::Type(text) => write!(out, "type {}", quoted(text)),
            Input::Key(stroke) => write!(out, "key {}", keystroke(*stroke)),
            Input::Event(Event::Hold(key)) => write!(out, "hold {}", plain(key)),
            Input::Event(Event::LetGo(key)) => write!(out, "release {}", plain(key)),
            Input::Event(Event::Pointer(Some(to))) => write!(out, "move {}", pair(to)),
            Input::Event(Event::Select(from, to)) => write!(out, "select {from} {to}"),
            Input::Event(Event::Focus(has_focus)) => {
                out.write_str(if *has_focus { "focus" } else { "blur" })
            }
            Input::Event(Event::Close) => out.write_str("close"),
            _ => unreachable!("a recording has no {self:?}"),
        }
    }
}
