//! Carries out a script's commands, one at a time, on a program that is running.

use std::path::Path;
use std::sync::Arc;

use super::interpreter::{Outcome, Target};
use super::run::Run;
use super::{check, dump, inspect};
use crate::driver::Ending;
use crate::scene::{Click, Event};
use crate::script::{Check, Clicks, Command, Input, Place};
use crate::values::{Point, Rect};
use crate::window_state::SharedWindow;

/// Writes a screenshot or a dump, or says why not.
pub(super) type Save<'a> = &'a dyn Fn(&Path, &[u8]) -> std::io::Result<()>;

pub(super) struct Executor<'a> {
    run: &'a Run,
    save: Save<'a>,
    /// Of the window that lines address; `None` is the first one opened.
    title: Option<(String, Option<usize>)>,
    /// The last line was `move X Y nowait`, so a click leaves the pointer where that put it.
    pointer_is_placed: bool,
}

impl Target for Executor<'_> {
    fn start(&mut self) -> Result<(), Ending> {
        self.run.player.ending().map_or(Ok(()), Err)
    }

    fn perform(&mut self, command: &Command) -> Result<Outcome, Ending> {
        let outcome = self.attempt(command).unwrap_or_else(Outcome::Failed);
        self.pointer_is_placed =
            matches!(command, Command::Input { input: Input::Move(_), nowait: true });
        self.run.player.ending().map_or(Ok(outcome), Err)
    }
}

impl<'a> Executor<'a> {
    pub fn new(run: &'a Run, save: Save<'a>) -> Executor<'a> {
        Executor { run, save, title: None, pointer_is_placed: false }
    }

    fn attempt(&mut self, command: &Command) -> Result<Outcome, String> {
        let player = &self.run.player;
        let save = |path: &str, bytes: &[u8]| {
            (self.save)(path.as_ref(), bytes).map_err(|why| format!("cannot write {path}: {why}"))
        };
        match command {
            Command::Window(title, place) => {
                self.title = Some((title.clone(), *place));
                self.window()?;
            }
            Command::Input { input, nowait } => {
                let window = self.open_window()?;
                if !self.give(&window, input, *nowait)? {
                    let title = window.lock().title.clone();
                    return Ok(Outcome::Noted(format!(
                        "the program left this input unread: it is not checking the window {title:?} for it"
                    )));
                }
            }
            Command::If { condition, .. } => match self.open_window() {
                Ok(window) => check::judge(&window, condition)?,
                // A window that is not open shows nothing.
                Err(_) if condition.negated => {}
                Err(why) => return Err(why),
            },
            Command::Wait(time) => player.pass_time(*time),
            Command::WaitPolls(count) => player.pass_polls(*count),
            Command::Expect(check) => self.expect(check)?,
            Command::Screenshot(path) => {
                let picture = inspect::screenshot(&*self.open_window()?);
                save(path, &picture.ok_or("the window is closed")?.to_png())?;
            }
            Command::Dump(path) => save(path, dump::windows(&player.open_windows()).as_bytes())?,
            Command::Repeat(..) => {}
        }
        Ok(Outcome::Passed)
    }

    /// Says whether the program read it.
    fn give(
        &self,
        window: &Arc<SharedWindow>,
        input: &Input,
        nowait: bool,
    ) -> Result<bool, String> {
        let event = match *input {
            Input::Click(ref place, clicks) => {
                let at = pixel_at(window, place)?;
                if clicks == Clicks::Double {
                    self.run.click(window, Click { at, is_double: false }, nowait);
                }
                let click = Click { at, is_double: clicks != Clicks::Single };
                if !self.pointer_is_placed {
                    return Ok(self.run.click(window, click, nowait));
                }
                Event::click(click)
            }
            Input::Type(ref text) => return Ok(self.run.type_text(window, text, nowait)),
            Input::Key(stroke) => return Ok(self.run.press(window, stroke, nowait)),
            Input::Hold(key) => Event::Hold(key),
            Input::Release(key) => Event::LetGo(key),
            Input::Move(to) => Event::Pointer(Some(to)),
            Input::Select(mark, caret) => Event::Select(mark, caret),
            Input::Focus(has_focus) => Event::Focus(has_focus),
            Input::Close => Event::Close,
        };
        Ok(self.run.send(window, event, nowait))
    }

    fn expect(&self, check: &Check) -> Result<(), String> {
        let player = &self.run.player;
        match check {
            Check::Holds(condition) => check::judge(&*self.open_window()?, condition),
            Check::Windows(count) if player.open_windows().len() == *count => Ok(()),
            Check::Windows(_) => Err(self.open_titles()),
            Check::Closed => {
                let window = self.window()?;
                player.await_close(&window);
                let state = window.lock();
                if state.is_open() {
                    Err(format!("the window {:?} is still open", state.title))
                } else {
                    Ok(())
                }
            }
            Check::Exit => {
                player.await_end();
                Err(format!("the program is still running; {}", self.open_titles()))
            }
        }
    }

    fn window(&self) -> Result<Arc<SharedWindow>, String> {
        let player = &self.run.player;
        match &self.title {
            None => player.first_window().ok_or("the program has opened no window".to_string()),
            Some((title, Some(place))) => {
                let windows = player.open_windows();
                let window =
                    windows.iter().filter(|window| window.lock().title == *title).nth(*place);
                window.cloned().ok_or_else(|| {
                    format!("too few windows have that title; {}", self.open_titles())
                })
            }
            Some((title, None)) => (player.window_titled(title))
                .ok_or_else(|| format!("no window is titled {title:?}; {}", self.open_titles())),
        }
    }

    fn open_window(&self) -> Result<Arc<SharedWindow>, String> {
        let window = self.window()?;
        let state = window.lock();
        if state.is_open() { Ok(window.clone()) } else { Err(state.closed_error().to_string()) }
    }

    fn open_titles(&self) -> String {
        let windows = self.run.player.open_windows();
        if windows.is_empty() {
            return "no window is open".to_string();
        }
        let titles = windows.iter().map(|window| format!("{:?}", window.lock().title));
        format!("open now: {}", check::listed(titles, 10))
    }
}

fn pixel_at(window: &SharedWindow, place: &Place) -> Result<Point, String> {
    let at = match place {
        Place::Pixel(at) => *at,
        Place::Text(label) => inspect::place_of(window, label).ok_or_else(|| {
            format!("no visible text reads exactly so; {}", check::texts_shown(window))
        })?,
    };
    let at = Point { x: at.x.floor(), y: at.y.floor() };
    let is_inside =
        Rect::new(0, 0, window.size.0, window.size.1).contains(at.x as i32, at.y as i32);
    if is_inside { Ok(at) } else { Err(check::outside(window, at)) }
}
