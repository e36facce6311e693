//! Carries out a script's commands, one at a time, on a program that is running.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::check::{self, Judge, Memory};
use super::interpreter::{Outcome, Rules, Target};
use super::wording;
use crate::engine::scene::{Click, Event};
use crate::engine::window_state::{SharedWindow, WindowId};
use crate::testing::headless::Ending;
use crate::testing::headless::server::Run;
use crate::testing::headless::{describe, dump};
use crate::testing::script::{Check, Claim, Clicks, Command, Fact, Input, Place, Role};
use crate::values::{Point, Rect, quoted};

/// The program's clock runs this long between two looks at something that is awaited.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// In a test, a line that cannot be done yet is tried this many more times.
const RETRIES: usize = 30;
/// `wait until still` gives up after so many looks, or so much real time.
const STILLNESS_LIMIT: (usize, Duration) = (300, Duration::from_secs(10));

/// Writes a screenshot or a dump, or says why not.
pub(crate) type Save<'a> = &'a dyn Fn(&Path, &[u8]) -> std::io::Result<()>;

pub(crate) struct Executor<'a> {
    pub run: &'a Run,
    rules: &'a Rules,
    save: Save<'a>,
    /// `None` is the first window that was opened.
    role: Option<Role>,
    /// The last line was `move X Y nowait`, so a click leaves the pointer where that put it.
    pointer_is_placed: bool,
    memory: Memory,
    pub last_click: Option<(WindowId, Point)>,
}

impl Target for Executor<'_> {
    fn start(&mut self) -> Result<(), Ending> {
        if self.rules.is_test {
            self.run.player.await_idle();
        }
        self.run.player.ending().map_or(Ok(()), Err)
    }

    fn perform(&mut self, command: &Command) -> Result<Outcome, Ending> {
        let player = &self.run.player;
        let may_come_true = matches!(
            command,
            Command::Window(_) | Command::Input { .. } | Command::Expect(Check::Holds(_))
        );
        let mut outcome = self.attempt(command);
        for _ in 0..if self.rules.is_test && may_come_true { RETRIES } else { 0 } {
            if outcome.is_ok() || player.ending().is_some() {
                break;
            }
            player.pass_time(LOOK_EVERY);
            outcome = self.attempt(command);
        }
        self.pointer_is_placed =
            matches!(command, Command::Input { input: Input::Move(_), nowait: true });
        player.ending().map_or(Ok(outcome.unwrap_or_else(Outcome::Failed)), Err)
    }
}

impl<'a> Executor<'a> {
    pub fn new(run: &'a Run, rules: &'a Rules, save: Save<'a>) -> Executor<'a> {
        let memory = Memory::default();
        Executor {
            run,
            rules,
            save,
            role: None,
            pointer_is_placed: false,
            memory,
            last_click: None,
        }
    }

    fn attempt(&mut self, command: &Command) -> Result<Outcome, String> {
        let player = &self.run.player;
        let save = |path: &str, bytes: &[u8]| {
            (self.save)(path.as_ref(), bytes).map_err(|why| format!("cannot write {path}: {why}"))
        };
        match command {
            Command::Window(role) => {
                self.role = Some(role.clone());
                self.window()?;
            }
            Command::Input { input, nowait } => {
                let window = self.open_window()?;
                let was_read = self.give(&window, input, *nowait)?;
                if self.rules.is_test && !nowait {
                    player.await_idle();
                }
                if !was_read {
                    let title = quoted(&window.lock().title);
                    return Ok(Outcome::Noted(format!(
                        "the program left this input unread: it is not checking the window {title} for it"
                    )));
                }
            }
            Command::Answer { line, nowait } => {
                self.run.restart_history();
                if !self.run.answer(line, *nowait) {
                    let note = "the program left this line unread: it is not calling input";
                    return Ok(Outcome::Noted(note.to_string()));
                }
                if self.rules.is_test && !nowait {
                    player.await_idle();
                }
            }
            Command::If { condition, .. } => self.judge(condition, true)?,
            Command::Wait(time) => player.pass_time(*time),
            Command::WaitPolls(count) => player.pass_polls(*count),
            Command::WaitUntilStill => self.await_stillness(),
            Command::Remember(label) => {
                self.memory = Memory::of(&*self.open_window()?, label.as_deref());
                return Ok(Outcome::Remembered(self.memory.numbers.clone()));
            }
            Command::Expect(check) => return self.expect(check),
            Command::Screenshot(path) => {
                let picture = describe::screenshot(&*self.open_window()?);
                save(path, &picture.ok_or("the window is closed")?.to_png())?;
            }
            Command::Dump(path) => save(path, dump::windows(&player.open_windows()).as_bytes())?,
            Command::Repeat(..) => {}
        }
        Ok(Outcome::Passed)
    }

    fn await_stillness(&self) {
        let (player, began) = (&self.run.player, Instant::now());
        let pictures =
            || player.open_windows().iter().map(|it| describe::shapes(it)).collect::<Vec<_>>();
        for _ in 0..STILLNESS_LIMIT.0 {
            let before = pictures();
            player.pass_time(LOOK_EVERY);
            player.await_idle();
            if pictures() == before || began.elapsed() > STILLNESS_LIMIT.1 {
                return;
            }
        }
    }

    /// Says whether the program read it.
    fn give(
        &mut self,
        window: &Arc<SharedWindow>,
        input: &Input,
        nowait: bool,
    ) -> Result<bool, String> {
        self.run.restart_history();
        let event = match *input {
            Input::Click(ref place, Clicks::Right) if self.pointer_is_placed => {
                Event::RightClick(self.aim(place)?)
            }
            Input::Click(ref place, Clicks::Right) => {
                return Ok(self.run.right_click(window, self.aim(place)?, nowait));
            }
            Input::Click(ref place, Clicks::Held) => {
                return Ok(self.run.press_mouse(window, self.aim(place)?, nowait));
            }
            Input::Drag(ref from, ref to) => {
                return Ok(self.run.drag(window, self.aim(from)?, self.aim(to)?, nowait));
            }
            Input::MouseButton(true) => Event::MouseDown,
            Input::MouseButton(false) => Event::Release,
            Input::Wheel(notches) => Event::Wheel(notches),
            Input::Click(ref place, clicks) => {
                let at = self.aim(place)?;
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

    /// The pixel that is about to be clicked.
    pub fn aim(&mut self, place: &Place) -> Result<Point, String> {
        let window = &*self.open_window()?;
        let judge = self.judge_of(window, None);
        let topmost = |shapes| judge.find(shapes).pop().ok_or_else(|| judge.nearest(shapes));
        let at = match place {
            Place::Pixel(at) => *at,
            Place::Text(label) if self.rules.is_test => {
                let page = check::page_of(window);
                let line = page.find(label, true).or(page.find(label, false));
                line.ok_or_else(|| check::texts_shown(window))?.center
            }
            Place::Text(label) => describe::place_of(window, label).ok_or_else(|| {
                format!("no visible text reads exactly so; {}", check::texts_shown(window))
            })?,
            Place::Center => Point::new(window.size.0 / 2, window.size.1 / 2),
            Place::From(offset, shapes) => topmost(shapes)?.drawn.center.plus(*offset),
            Place::Corner(shapes) => topmost(shapes).map(|seen| {
                let inward = |low: f64, high: f64| (low + (high - low) / 20.0).ceil();
                Point { x: inward(seen.low.x, seen.high.x), y: inward(seen.low.y, seen.high.y) }
            })?,
        };
        let at = Point { x: at.x.floor(), y: at.y.floor() };
        if !Rect::new(0, 0, window.size.0, window.size.1).contains(at.x as i32, at.y as i32) {
            return Err(check::outside(window, at));
        }
        self.last_click = Some((window.id, at));
        Ok(at)
    }

    fn expect(&self, check: &Check) -> Result<Outcome, String> {
        let player = &self.run.player;
        match check {
            Check::Holds(condition) => self.judge(condition, false).map(|()| Outcome::Passed),
            Check::Closed => {
                let window = self.window()?;
                player.await_close(&window);
                let state = window.lock();
                let still_open = format!("the window {} is still open", quoted(&state.title));
                if state.is_open() { Err(still_open) } else { Ok(Outcome::Passed) }
            }
            Check::Exit => {
                player.await_end();
                Err(format!("the program is still running; {}", self.open_titles()))
            }
            Check::Differs(shapes) => {
                let mut hasher = DefaultHasher::new();
                self.judge_of(&*self.open_window()?, None).outline(shapes).hash(&mut hasher);
                Ok(Outcome::Sampled(hasher.finish()))
            }
            Check::Average(shapes) => Ok(Outcome::Sampled(
                self.judge_of(&*self.open_window()?, None).find(shapes).len() as u64,
            )),
        }
    }

    fn judge_of<'b>(&'b self, window: &'b SharedWindow, is_loose: Option<bool>) -> Judge<'b> {
        let is_loose = is_loose.unwrap_or(self.rules.is_test);
        Judge { window, is_loose, memory: &self.memory, history: &self.run.history }
    }

    /// `Err` holds what was there instead, as far as the first claim goes.
    fn judge(&self, condition: &[Claim], is_if: bool) -> Result<(), String> {
        let outcome = |claim: &Claim, is_explained: bool| {
            let is_loose = claim.is_loose.unwrap_or(self.rules.is_test);
            let (holds, found) = match (&claim.fact, self.open_window()) {
                (Fact::Windows(count), _) => {
                    (self.run.player.open_windows().len() == *count, self.open_titles())
                }
                (Fact::Sound(wanted), _) => {
                    let heard = self.run.player.sounds();
                    let found = match heard.is_empty() {
                        true => "nothing has been heard since the last input".to_string(),
                        false => format!(
                            "heard since the last input: {}",
                            wording::listed(heard.iter().map(|it| quoted(it)), 10)
                        ),
                    };
                    (heard.iter().any(|name| name.contains(wanted)), found)
                }
                (Fact::File(name, wanted), _) => wording::of_file(
                    &self.rules.folder,
                    name,
                    wanted.as_ref(),
                    is_loose,
                    &self.memory.numbers,
                ),
                // A window that is not open shows nothing.
                (_, Err(why)) if is_if => (false, why),
                (fact, window) => {
                    let window = window?;
                    let judge = self.judge_of(&window, claim.is_loose);
                    let holds = judge.holds(fact)?;
                    (
                        holds,
                        if is_explained && holds == claim.negated {
                            judge.found(fact)
                        } else {
                            String::new()
                        },
                    )
                }
            };
            if holds != claim.negated { Ok(()) } else { Err(found) }
        };
        match condition {
            [_, others @ ..] if others.iter().any(|claim| outcome(claim, false).is_ok()) => Ok(()),
            _ => condition.iter().take(1).try_for_each(|first| outcome(first, !is_if)),
        }
    }

    fn window(&self) -> Result<Arc<SharedWindow>, String> {
        let (player, none) = (&self.run.player, || "no window is open".to_string());
        let windows = player.open_windows();
        match &self.role {
            None => player.first_window().ok_or("the program has opened no window".to_string()),
            Some(Role::First) => windows.first().cloned().ok_or_else(none),
            Some(Role::Newest) => windows.last().cloned().ok_or_else(none),
            Some(Role::Nearest(width, height)) => {
                let off = |it: &SharedWindow| {
                    (f64::from(it.size.0) - width).hypot(f64::from(it.size.1) - height)
                };
                windows
                    .iter()
                    .rev()
                    .min_by(|a, b| off(a).total_cmp(&off(b)))
                    .cloned()
                    .ok_or_else(none)
            }
            Some(Role::Titled(title, Some(place))) => {
                let window =
                    windows.iter().filter(|window| window.lock().title == *title).nth(*place);
                window.cloned().ok_or_else(|| {
                    format!("too few windows have that title; {}", self.open_titles())
                })
            }
            Some(Role::Titled(title, None)) => {
                let is_like = |it: &&Arc<SharedWindow>| {
                    self.rules.is_test
                        && super::page::Page::of_text(&it.lock().title).find(title, true).is_some()
                };
                (windows.iter().rfind(is_like).cloned().or_else(|| player.window_titled(title)))
                    .ok_or_else(|| {
                        format!("no window is titled {}; {}", quoted(title), self.open_titles())
                    })
            }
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
        let titles = windows.iter().map(|window| quoted(&window.lock().title));
        format!("open now: {}", wording::listed(titles, 10))
    }
}
