//! Carries out a script's commands, one at a time, on a program that is running.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind::{AlreadyExists, QuotaExceeded, StorageFull};
use std::time::Duration;

use super::check::{Memory, WindowCheck};
use super::interpreter::Outcome;
use super::page::Page;
use super::program::Program;
use super::rules::Rules;
use super::timing::{LONGEST_WAIT, TRY_EVERY, Timing};
use super::wording;
use crate::engine::scene::{Click, Event, Keystroke};
use crate::testing::protocol::*;
use crate::testing::script::*;
use crate::values::{Key, Point, Rect, excerpt, quoted};

/// In a test, a line that cannot be done yet is tried this many more times.
const RETRIES: usize = 30;

/// What a program must be told, if these lines are to be played against it.
pub(crate) fn setup_for(lines: &[Line], seed: u64, timeout: Duration) -> Setup {
    let keeps_history = has_fact(lines, |fact| matches!(fact, Fact::Sometime(..)));
    let takes_answers = has_command(lines, &|command| matches!(command, Command::Answer { .. }));
    Setup { seed, timeout, keeps_history, takes_answers, has_one_clock: false }
}

pub(crate) struct Executor<'a> {
    pub program: Program,
    pub(super) rules: &'a Rules,
    pub(super) timing: Timing,
    keeps_history: bool,
    /// `None` is the first window that was opened.
    role: Option<Role>,
    /// The last line was `move X Y nowait`, so a click leaves the pointer where that put it.
    pointer_is_placed: bool,
    /// What `remember` kept of each window, the latest last.
    memories: Vec<(Option<WindowId>, Memory)>,
    pub last_click: Option<(WindowId, Point)>,
    /// Why the run was cut short, if that was no fault of the program's.
    trouble: Option<String>,
}

impl<'a> Executor<'a> {
    /// Returns when the program is ready for the interpreter's first line, or has ended.
    pub fn start(
        link: impl Link + 'static,
        setup: Setup,
        rules: &'a Rules,
    ) -> (Executor<'a>, Result<Outcome, Ending>) {
        let executor = Executor {
            program: Program::start(link),
            rules,
            timing: Timing::Moved,
            keeps_history: setup.keeps_history,
            role: None,
            pointer_is_placed: false,
            memories: vec![(None, Memory::default())],
            last_click: None,
            trouble: None,
        };
        let outcome = executor.unless_ended(Outcome::Passed);
        (executor, outcome)
    }

    pub fn perform(&mut self, command: &Command) -> Result<Outcome, Ending> {
        let may_come_true = match command {
            Command::Window(_) | Command::Expect(Check::Holds(_)) => {
                !matches!(self.timing, Timing::Named | Timing::NamedLate(_))
            }
            Command::Input { .. } | Command::Answer { .. } => {
                self.await_idle();
                true
            }
            _ => false,
        };
        let mut outcome = self.attempt(command);
        for _ in 0..if self.rules.is_test && may_come_true { RETRIES } else { 0 } {
            if outcome.is_ok() || self.program.ending().is_some() {
                break;
            }
            self.program.make_move(Move::PassTime(TRY_EVERY));
            outcome = self.attempt(command);
        }
        if let (Err(found), Timing::NamedLate(delay)) = (&mut outcome, self.timing) {
            *found += &format!(
                ". The wait began only {} ms after the last input, once the program asked for more; \
                 to look into an animation, a rubric says `after` in place of `wait`",
                delay.as_millis()
            );
        }
        self.pointer_is_placed = matches!(
            command,
            Command::Input { input: Input::Event(Event::Pointer(Some(_))), nowait: true }
        );
        self.unless_ended(outcome.unwrap_or_else(Outcome::Failed))
    }

    /// Ends the program. `Err` is trouble that was no fault of its own.
    pub fn finish(self) -> Result<Vec<Caveat>, String> {
        let caveats = self.program.caveats();
        self.trouble.map_or(Ok(caveats), Err)
    }

    pub(super) fn unless_ended(&self, outcome: Outcome) -> Result<Outcome, Ending> {
        let ending = self.trouble.clone().map(Ending::Failed).or(self.program.ending().cloned());
        ending.map_or(Ok(outcome), Err)
    }

    /// `Err` holds what was there instead.
    fn attempt(&mut self, command: &Command) -> Result<Outcome, String> {
        match command {
            Command::Window(role) => {
                self.role = Some(role.clone());
                self.window()?;
            }
            Command::Input { input, nowait } => {
                let window = self.open_window()?.clone();
                self.restart_history();
                let was_read = self.give(window.id, input, *nowait)?;
                self.timing = if *nowait { Timing::Settled } else { Timing::Moved };
                if !was_read {
                    let title = title_of(&window);
                    return Ok(Outcome::Noted(format!(
                        "the program left this input unread: it is not checking the window {title} for it"
                    )));
                }
            }
            Command::Answer { line, nowait } => {
                self.restart_history();
                if !self.program.make_move(Move::Answer { line: line.clone(), nowait: *nowait }) {
                    let note = "the program left this line unread: it is not calling input";
                    return Ok(Outcome::Noted(note.to_string()));
                }
                self.timing = if *nowait { Timing::Settled } else { Timing::Moved };
            }
            Command::If(claims) | Command::RepeatUntil(_, claims) => {
                self.first_that_holds(claims, true).ok_or("")?;
            }
            Command::Wait(time) => self.wait(Move::PassTime(*time)),
            Command::WaitPolls(count) => self.wait(Move::PassPolls(*count)),
            Command::After(time) => self.run_until(*time)?,
            Command::WaitUntil(claims) => {
                self.timing = Timing::Watching;
                self.watch(claims, LONGEST_WAIT).ok_or_else(|| self.found(&claims[0]))?;
            }
            Command::WaitUntilStill => self.await_stillness(),
            Command::Remember(label) => {
                let check = self.check(None)?;
                let (window, memory) = (check.window.id, check.remember(label.as_deref()));
                let numbers = memory.numbers.clone();
                let is_of_use = |old: WindowId| old != window && self.program.is_open(old);
                self.memories.retain(|(old, _)| old.is_some_and(is_of_use));
                self.memories.push((Some(window), memory));
                return Ok(Outcome::Remembered(numbers));
            }
            Command::Expect(check) => return self.expect(check),
            Command::Screenshot(name) => {
                let picture = self.program.picture(self.open_window()?.id);
                self.save(name, &picture.ok_or("the window is closed")?.to_file(name))?;
            }
            Command::Dump(name) => self.save(name, self.program.dump().as_bytes())?,
            Command::Repeat(_) => {}
        }
        Ok(Outcome::Passed)
    }

    fn save(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        if self.program.ending().is_some() {
            return Ok(());
        }
        self.rules.folder.write(name, bytes).map_err(|cause| {
            let why = format!("cannot write {name}: {cause}");
            let is_trouble = matches!(cause.kind(), StorageFull | QuotaExceeded | AlreadyExists);
            self.trouble = is_trouble.then(|| why.clone());
            why
        })
    }

    fn restart_history(&mut self) {
        if self.keeps_history {
            self.program.make_move(Move::RestartHistory);
        }
    }
}

/// Input.
impl Executor<'_> {
    /// Says whether the program read it.
    fn give(&mut self, window: WindowId, input: &Input, nowait: bool) -> Result<bool, String> {
        let action = match *input {
            Input::Click(ref place, clicks) => {
                let at = self.aim(place)?;
                if clicks == Clicks::Double {
                    let action = Action::Click(Click { at, is_double: false });
                    self.program.make_move(Move::Give { window, action, nowait });
                }
                let click = Click { at, is_double: clicks != Clicks::Single };
                match (clicks, self.pointer_is_placed) {
                    (Clicks::Held, _) => Action::PressMouse(at),
                    (Clicks::Right, false) => Action::RightClick(at),
                    (Clicks::Right, true) => Action::Event(Event::RightClick(at)),
                    (_, false) => Action::Click(click),
                    (_, true) => Action::Event(Event::click(click)),
                }
            }
            Input::Drag(ref from, ref to) => Action::Drag(self.aim(from)?, self.aim(to)?),
            Input::Type(ref text) => Action::Type(text.clone()),
            Input::Fill(ref label, ref text) => {
                let entry = Place::Pixel(self.check(None)?.entry_of(label)?);
                self.give(window, &Input::Click(entry, Clicks::Single), false)?;
                let select_all = Keystroke { control: true, ..Keystroke::plain(Key::Char('a')) };
                for stroke in [select_all, Keystroke::plain(Key::Backspace)] {
                    self.give(window, &Input::Key(stroke), false)?;
                }
                Action::Type(text.clone())
            }
            Input::Key(stroke) => Action::Key(stroke),
            Input::Event(ref event) => Action::Event(event.clone()),
        };
        Ok(self.program.make_move(Move::Give { window, action, nowait }))
    }

    /// The pixel that is about to be clicked.
    pub fn aim(&mut self, place: &Place) -> Result<Point, String> {
        let check = self.check(None)?;
        let WindowInfo { id, size: (width, height), .. } = *check.window;
        let topmost = |shapes| check.find(shapes).pop().ok_or_else(|| check.nearest(shapes));
        let at = match place {
            Place::Pixel(at) => *at,
            Place::Text(label) if self.rules.is_test => {
                let page = check.page();
                let line = page.find(label, true).or(page.find(label, false));
                line.ok_or_else(|| check.texts_shown())?.center
            }
            Place::Text(label) => {
                let texts = self.program.texts(id);
                let why = || format!("no visible text reads exactly so; {}", check.texts_shown());
                texts.iter().find(|it| it.text == *label).ok_or_else(why)?.center
            }
            Place::Center => Point::new(width / 2, height / 2),
            Place::From(offset, shapes) => topmost(shapes)?.center.plus(*offset),
            Place::Corner(shapes) => {
                let Shape { low, high, .. } = topmost(shapes)?;
                let inward = |low: f64, high: f64| (low + (high - low) / 20.0).ceil();
                Point { x: inward(low.x, high.x), y: inward(low.y, high.y) }
            }
        };
        let at = Point { x: at.x.floor(), y: at.y.floor() };
        if (at.x + at.y).is_nan()
            || !Rect::new(0, 0, width, height).contains(at.x as i32, at.y as i32)
        {
            return Err(check.outside(at));
        }
        self.last_click = Some((id, at));
        Ok(at)
    }
}

/// Checks.
impl Executor<'_> {
    fn expect(&mut self, check: &Check) -> Result<Outcome, String> {
        match check {
            Check::Holds(claims) => match self.first_that_holds(claims, false) {
                Some(_) => Ok(Outcome::Passed),
                None => Err(self.found(&claims[0])),
            },
            Check::Never(claims, time) => {
                self.timing = Timing::Named;
                let Some(claim) = self.watch(claims, *time) else { return Ok(Outcome::Passed) };
                let when = self.program.since_input.as_millis();
                Err(format!("{when} ms after the last input, {}", self.found(claim)))
            }
            Check::Closed => {
                let window = self.window()?.clone();
                self.program.make_move(Move::AwaitClose(window.id));
                match self.program.is_open(window.id) {
                    true => Err(format!("the window {} is still open", title_of(&window))),
                    false => Ok(Outcome::Passed),
                }
            }
            Check::Exit => {
                self.program.make_move(Move::AwaitEnd);
                Err(format!("the program is still running; {}", self.open_titles()))
            }
            Check::Differs(shapes) => {
                let (summary, mut hasher) =
                    (self.check(None)?.summary(shapes), DefaultHasher::new());
                summary.hash(&mut hasher);
                Ok(Outcome::Sampled(if summary.is_empty() { 0 } else { hasher.finish() }))
            }
            Check::Average(shapes) => {
                Ok(Outcome::Sampled(self.check(None)?.find(shapes).len() as u64))
            }
        }
    }

    fn check(&self, is_loose: Option<bool>) -> Result<WindowCheck<'_>, String> {
        let (window, is_loose) = (self.open_window()?, is_loose.unwrap_or(self.rules.is_test));
        let own = self.memories.iter().find(|(of, _)| *of == Some(window.id));
        let memory = own.map_or(self.latest_memory(), |(_, memory)| memory);
        Ok(WindowCheck { program: &self.program, window, is_loose, memory })
    }

    fn latest_memory(&self) -> &Memory {
        &self.memories[self.memories.len() - 1].1
    }

    /// To a question, a window that is not open shows nothing.
    pub(super) fn first_that_holds<'c>(
        &self,
        claims: &'c [Claim],
        is_question: bool,
    ) -> Option<&'c Claim> {
        let is_so = |claim: &Claim| match &claim.fact {
            Fact::Windows(count) => Ok(self.program.open_windows().count() == *count),
            Fact::Sound(name) => Ok(self.program.sounds().iter().any(|it| it.contains(name))),
            Fact::File(..) | Fact::Printed(_) => Ok(self.check_lasting(claim).0),
            _ if is_question && self.open_window().is_err() => Ok(false),
            fact => self.check(claim.is_loose)?.holds(fact),
        };
        claims.iter().find(|claim| is_so(claim) == Ok(!claim.negated))
    }

    /// What is there, as far as it bears on a claim, or else why that cannot be told.
    fn found(&self, claim: &Claim) -> String {
        match &claim.fact {
            Fact::Windows(_) => self.open_titles(),
            Fact::Sound(_) => match &self.program.sounds()[..] {
                [] => "nothing has been heard since the last input".to_string(),
                heard => format!("heard since the last input: {}", wording::quotations(heard, 10)),
            },
            Fact::File(..) | Fact::Printed(_) => self.check_lasting(claim).1,
            fact => {
                self.check(claim.is_loose).and_then(|it| it.found(fact)).unwrap_or_else(|why| why)
            }
        }
    }

    fn check_lasting(&self, claim: &Claim) -> (bool, String) {
        wording::of_lasting_fact(claim, self.rules, &self.latest_memory().numbers)
            .unwrap_or_default()
    }
}

/// Windows.
impl Executor<'_> {
    fn window(&self) -> Result<&WindowInfo, String> {
        let (mut open, none) = (self.program.open_windows(), || "no window is open".to_string());
        match &self.role {
            None => self.program.windows.first().ok_or("the program has opened no window".into()),
            Some(Role::First) => open.next().ok_or_else(none),
            Some(Role::Newest) => open.next_back().ok_or_else(none),
            Some(Role::Nearest(width, height)) => {
                let distance = |window: &WindowInfo| {
                    (f64::from(window.size.0) - width).hypot(f64::from(window.size.1) - height)
                };
                open.rev().min_by(|a, b| distance(a).total_cmp(&distance(b))).ok_or_else(none)
            }
            Some(Role::Titled(title, Some(place))) => {
                let window = open.filter(|window| window.title == *title).nth(*place);
                window.ok_or_else(|| {
                    format!("too few windows have that title; {}", self.open_titles())
                })
            }
            Some(Role::Titled(title, None)) => {
                let is_like = |window: &&WindowInfo| {
                    self.rules.is_test && Page::of_text(&window.title).find(title, true).is_some()
                };
                open.rfind(is_like).or_else(|| self.program.window_titled(title)).ok_or_else(|| {
                    format!("no window is titled {}; {}", quoted(title), self.open_titles())
                })
            }
        }
    }

    fn open_window(&self) -> Result<&WindowInfo, String> {
        match self.window()? {
            window if window.is_open => Ok(window),
            window => Err(format!("the window {} was closed", title_of(window))),
        }
    }

    fn open_titles(&self) -> String {
        match &Vec::from_iter(self.program.open_windows().map(|it| it.title.clone()))[..] {
            [] => "no window is open".to_string(),
            titles => format!("open now: {}", wording::quotations(titles, 10)),
        }
    }
}

fn title_of(window: &WindowInfo) -> String {
    quoted(&excerpt(&window.title))
}
