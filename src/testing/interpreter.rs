//! Runs a script's lines for as long as the program lives.

use std::sync::Arc;

use super::journal::Record;
use super::{check, dump};
use crate::scene::{Click, Event};
use crate::script::ast::{Check, Clicks, Command, Input, Script};
use crate::testing::inspect;
use crate::testing::run::Run;
use crate::values::{Point, Rect};
use crate::window_state::SharedWindow;

pub(super) fn script(script: &Script, run: &Run, keep: &mut dyn FnMut(Record)) {
    let mut interpreter = Interpreter { run, title: None, next: 0, pointer_is_placed: false };
    while let Some(line) = script.lines.get(interpreter.next) {
        if run.driver.ending().is_some() {
            return;
        }
        keep(Record::Began(interpreter.next));
        interpreter.next += 1;
        let outcome = interpreter.perform(&line.command);
        interpreter.pointer_is_placed = matches!(
            line.command,
            Command::Input { input: Input::Other(Event::Pointer(_)), nowait: true }
        );
        // What a line came to when the program ended during it is the report's business.
        if run.driver.ending().is_some() {
            return;
        }
        match outcome {
            Ok(None) if matches!(line.command, Command::Expect(_)) => keep(Record::Held),
            Ok(None) => {}
            Ok(Some(note)) => keep(Record::Noted(note)),
            Err(why) => keep(Record::Failed(why)),
        }
    }
    if run.driver.ending().is_none() {
        keep(Record::Finished);
    }
}

struct Interpreter<'a> {
    run: &'a Run,
    /// Of the window that lines address; `None` is the first one opened.
    title: Option<(&'a str, Option<usize>)>,
    /// The index of the line to run next.
    next: usize,
    /// The last line was `move X Y nowait`, so a click leaves the pointer where that put it.
    pointer_is_placed: bool,
}

impl<'a> Interpreter<'a> {
    /// Gives a note for the report, or why the line failed.
    fn perform(&mut self, command: &'a Command) -> Result<Option<String>, String> {
        let Run { driver, timeout, .. } = self.run;
        match command {
            Command::Window(title, place) => {
                self.title = Some((title, *place));
                self.window()?;
            }
            Command::Input { input, nowait } => {
                let window = self.open_window()?;
                if !self.give(&window, input, *nowait)? {
                    let title = window.lock().title.clone();
                    return Ok(Some(format!(
                        "the program left this input unread: it is not checking the window {title:?} for it"
                    )));
                }
            }
            Command::If { sight, negated, skip } => {
                // A window that is not open shows nothing.
                let judge =
                    |window: Arc<SharedWindow>| check::judge(&window, sight, *negated).is_ok();
                if !self.open_window().map_or(*negated, judge) {
                    self.next += skip;
                }
            }
            Command::Else { skip } => self.next += skip,
            Command::Wait(time) => driver.pass_time(*time, *timeout),
            Command::Expect(check) => self.expect(check)?,
            Command::Screenshot(path) => {
                let picture =
                    inspect::screenshot(&*self.open_window()?).ok_or("the window is closed")?;
                picture.save_as(path, "png").map_err(|error| error.to_string())?;
            }
            Command::Dump(path) => std::fs::write(path, dump::windows(&driver.open_windows()))
                .map_err(|cause| format!("cannot write {}: {cause}", path.display()))?,
        }
        Ok(None)
    }

    /// Says whether the program read it.
    fn give(
        &self,
        window: &Arc<SharedWindow>,
        input: &Input,
        nowait: bool,
    ) -> Result<bool, String> {
        let click = |at: Point, clicks: Clicks| {
            let at = Point { x: at.x.floor(), y: at.y.floor() };
            if !Rect::new(0, 0, window.size.0, window.size.1).contains(at.x as i32, at.y as i32) {
                return Err(check::outside(window, at));
            }
            if clicks == Clicks::Double {
                self.run.click(window, Click { at, is_double: false }, nowait);
            }
            let click = Click { at, is_double: clicks != Clicks::Single };
            if self.pointer_is_placed {
                return Ok(self.run.send(window, Event::click(click), nowait));
            }
            Ok(self.run.click(window, click, nowait))
        };
        match input {
            Input::Click(at, clicks) => click(*at, *clicks),
            Input::ClickText(label, clicks) => click(
                inspect::place_of(window, label).ok_or_else(|| {
                    format!("no visible text reads exactly so; {}", check::texts_shown(window))
                })?,
                *clicks,
            ),
            Input::Type(text) => Ok(self.run.type_text(window, text, nowait)),
            Input::Key(stroke) => Ok(self.run.press(window, *stroke, nowait)),
            Input::Other(event) => Ok(self.run.send(window, event.clone(), nowait)),
        }
    }

    fn expect(&self, check: &Check) -> Result<(), String> {
        let Run { driver, timeout, .. } = self.run;
        match check {
            Check::Condition { sight, negated } => {
                check::judge(&*self.open_window()?, sight, *negated)
            }
            Check::Windows(count) if driver.open_windows().len() == *count => Ok(()),
            Check::Windows(_) => Err(self.open_titles()),
            Check::Closed => {
                let window = self.window()?;
                driver.await_close(&window, *timeout);
                let state = window.lock();
                if state.is_open() {
                    Err(format!("the window {:?} is still open", state.title))
                } else {
                    Ok(())
                }
            }
            Check::Exit => {
                driver.await_end(*timeout);
                Err(format!("the program is still running; {}", self.open_titles()))
            }
        }
    }

    fn window(&self) -> Result<Arc<SharedWindow>, String> {
        let driver = &self.run.driver;
        match self.title {
            None => driver.first_window().ok_or("the program has opened no window".to_string()),
            Some((title, Some(place))) => {
                let windows = driver.open_windows();
                let window =
                    windows.iter().filter(|window| window.lock().title == title).nth(place);
                window.cloned().ok_or_else(|| {
                    format!("too few windows have that title; {}", self.open_titles())
                })
            }
            Some((title, None)) => (driver.window_titled(title))
                .ok_or_else(|| format!("no window is titled {title:?}; {}", self.open_titles())),
        }
    }

    fn open_window(&self) -> Result<Arc<SharedWindow>, String> {
        let window = self.window()?;
        let state = window.lock();
        if state.is_open() { Ok(window.clone()) } else { Err(state.closed_error().to_string()) }
    }

    fn open_titles(&self) -> String {
        let windows = self.run.driver.open_windows();
        if windows.is_empty() {
            return "no window is open".to_string();
        }
        let titles = windows.iter().map(|window| format!("{:?}", window.lock().title));
        format!("open now: {}", check::listed(titles, 10))
    }
}
