//! Turns what a program reads into lines that give it the same in a replay, at the same poll.

use std::sync::Arc;
use std::time::Duration;

use super::replay_state::ReplayState;
use super::script_file::ScriptFile;
use crate::engine::driver::{Activity, Reader, Source};
use crate::engine::scene::{Event, Keystroke};
use crate::engine::window_state::{SharedWindow, WindowId};
use crate::testing::script::{Clicks, Command, Input, Place, Role};
use crate::testing::turn::{CONSOLE, PendingInput, StopWhen};
use crate::values::{Error, Key, Point};

#[derive(Default)]
pub(super) struct Transcript {
    file: ScriptFile,
    windows: Vec<Arc<SharedWindow>>,
    /// That of the last `window` line.
    role: Option<Role>,
    replay_state: ReplayState,
    /// The turn that the last line began, while the replay would still be in it.
    turn: Option<StopWhen>,
    broken_sleep: Option<Duration>,
    /// The key that the last line presses. The replay holds it down for that turn.
    pressed: Option<(WindowId, Source)>,
    /// The program's clock where the lines so far leave the replay.
    script_time: Duration,
    /// The latest time since then at which a `wait` can stop it.
    stop: Option<Duration>,
    /// The polls since the later of those two: the latest of each kind, and how many in all.
    polls: Vec<Poll>,
    poll_count: usize,
    /// When the program has rested for no time since then, as a late `update_at` does, and after how
    /// many of those polls. No `wait` can stop there, but a line's turn does.
    empty_rest: Option<(Duration, usize)>,
}

#[derive(Clone, Copy)]
struct Poll {
    window: WindowId,
    source: Source,
    /// From 1.
    number: usize,
    time: Duration,
}

fn input_for(event: &Event) -> Input {
    match *event {
        Event::Press { at, count: 1, .. } => Input::Click(Place::Pixel(at), Clicks::Single),
        Event::Press { at, .. } => Input::Click(Place::Pixel(at), Clicks::Again),
        Event::Pointer(None) => Input::Event(Event::Pointer(Some(Point::new(-1, -1)))),
        Event::Stroke(stroke) => {
            let shift = stroke.shift && !matches!(stroke.key, Key::Char(_));
            Input::Key(Keystroke { shift, ..stroke })
        }
        Event::RightClick(at) => Input::Click(Place::Pixel(at), Clicks::Right),
        _ => Input::Event(event.clone()),
    }
}

impl Transcript {
    pub fn new(file: ScriptFile) -> Transcript {
        Transcript { file, turn: Some(StopWhen::Start), ..Transcript::default() }
    }

    pub fn note_opened(&mut self, window: &Arc<SharedWindow>) -> Result<(), Error> {
        self.file.open()?;
        window.lock().log = Some(Vec::new());
        self.windows.push(window.clone());
        self.replay_state.apply(window.id, &Event::Focus(true));
        self.turn.iter_mut().for_each(|turn| turn.note_opened(window.id));
        Ok(())
    }

    pub fn observe(&mut self, activity: &Activity<'_>, now: Duration) {
        self.catch_up();
        match *activity {
            Activity::Took { source: Source::Held(_) | Source::MouseButton, .. }
            | Activity::Tick => {}
            Activity::Step => self.note_stop(now),
            // A handler has seen every click that `check_mouse` goes on to find.
            Activity::Took { window, source: Source::Clicks, reader, .. }
                if reader != Reader::MouseHandler
                    && window.lock().input.handler_clicks.is_some() => {}
            Activity::Took { window, source, ref event, reader } => {
                self.write(window, event, Some(source));
                self.arrive(now);
                self.broken_sleep.take_if(|_| reader == Reader::MouseHandler);
            }
            Activity::Polled { window, source, ref answer, .. } => {
                let is_news = *answer != self.replay_state.answer(window.id, source);
                // No line can run before the program's first turn is over.
                let has_begun = self.turn.is_none() || self.file.has_input();
                if let Some(answer) = answer.as_ref().filter(|_| is_news && has_begun) {
                    self.write(window, answer, None);
                } else if self.turn.is_some() && self.pressed == Some((window.id, source)) {
                    self.hurry();
                }
                self.poll_count += 1;
                self.polls.retain(|poll| (poll.window, poll.source) != (window.id, source));
                self.polls.push(Poll {
                    window: window.id,
                    source,
                    number: self.poll_count,
                    time: now,
                });
            }
        }
        if self.turn.as_mut().is_some_and(|turn| turn.is_met_by(activity)) {
            self.turn = None;
            self.arrive(now);
        }
    }

    pub fn note_rest(&mut self, now: Duration, until: Option<Duration>) {
        if self.turn.take_if(|turn| turn.is_met_by_rest(until, self.broken_sleep)).is_some() {
            self.arrive(now);
        } else if until.is_none_or(|end| end > now) {
            self.note_stop(now);
        } else {
            self.empty_rest.get_or_insert((now, self.poll_count));
        }
        self.broken_sleep = until;
        self.file.end_with_wait(now.saturating_sub(self.script_time), until.is_none());
    }

    /// A sleep is over. A line can run as late as its last whole millisecond.
    pub fn note_woken(&mut self, end: Duration) {
        self.broken_sleep = None;
        let length = end.saturating_sub(self.script_time).as_nanos();
        let whole = Duration::from_millis((length.saturating_sub(1) / 1_000_000) as u64);
        if !whole.is_zero() && self.poll_count == 0 {
            self.stop = self.stop.max(Some(self.script_time + whole));
        }
    }

    /// A `wait` until this time would stop the replay here.
    pub fn note_stop(&mut self, time: Duration) {
        (self.stop, self.poll_count, self.empty_rest) = (Some(time), 0, None);
        self.polls.clear();
        self.file.end_with_wait(time.saturating_sub(self.script_time), false);
    }

    /// The lines so far bring the replay to this very point.
    fn arrive(&mut self, now: Duration) {
        (self.script_time, self.stop, self.poll_count, self.empty_rest) = (now, None, 0, None);
        self.polls.clear();
    }

    /// Writes down what reached an Entry or a close box, which the program may see at any moment.
    pub fn catch_up(&mut self) {
        for window in self.windows.clone() {
            let mut state = window.lock();
            let events = state.log.as_mut().map(std::mem::take).unwrap_or_default();
            let is_open = state.is_open();
            drop(state);
            events.iter().for_each(|event| self.write(&window, event, None));
            self.windows.retain(|other| is_open || other.id != window.id);
        }
    }

    pub fn note_answer(&mut self, line: &str) {
        self.catch_up();
        self.wait_until_stop();
        self.file.add_input(Command::Answer { line: line.to_string(), nowait: false });
        self.pressed = None;
        self.turn = Some(StopWhen::Input(PendingInput::read(CONSOLE, None)));
    }

    fn wait_until_stop(&mut self) {
        if let Some(stop) = self.stop.take() {
            self.file.add(Command::Wait(stop.saturating_sub(self.script_time)));
            self.script_time = stop;
        }
    }

    /// Ends the last line's turn as soon as its input has been read.
    fn hurry(&mut self) {
        if self.turn.take().is_some() {
            self.file.hurry_last_input();
        }
    }

    fn write(&mut self, window: &SharedWindow, event: &Event, queue: Option<Source>) {
        if self.windows.iter().all(|open| open.id != window.id) {
            return;
        }
        self.hurry();
        self.wait_until_stop();
        let before = self.replay_state.clone();
        self.replay_state.apply(window.id, event);
        if let Event::Press { at, .. } | Event::RightClick(at) = *event {
            self.replay_state.apply(window.id, &Event::Pointer(Some(at)));
        }
        self.pressed = match event {
            Event::Stroke(stroke) => Some((window.id, Source::Held(stroke.key.lowercase()))),
            _ => None,
        };
        // A poll that is made twice would end the line's turn.
        let has_repeats = queue.is_none() && self.poll_count > self.polls.len();
        let would_notice = |&&Poll { window: id, source, .. }: &&Poll| {
            let answer = self.replay_state.answer(id, source);
            // `is_key_down` counts as reading a key, if it finds any down.
            let reads = if let Some(Event::Hold(_)) = answer { Source::Keys } else { source };
            answer != before.answer(id, source)
                || (window.id, queue) == (id, Some(reads))
                || self.pressed == Some((id, source))
                || has_repeats
        };
        if let Some(&Poll { number, time, .. }) = self.polls.iter().rfind(would_notice) {
            // They would notice the line too soon.
            self.file.add(Command::WaitPolls(number));
            self.pass_polls(number, time);
        }
        self.address(window);
        self.file.add_input(Command::Input { input: input_for(event), nowait: false });
        let mut pending = PendingInput::read(window.id, queue);
        for poll in self.polls.iter().filter(|_| queue.is_none()) {
            pending.is_settled_by_poll(poll.window, poll.source);
        }
        self.turn = Some(StopWhen::Input(pending));
        if let Some((time, polls)) = self.empty_rest.take().filter(|_| queue.is_none()) {
            self.pass_polls(polls, time);
            self.turn = None;
        }
    }

    /// The replay gets past this many of the polls, and to this time.
    fn pass_polls(&mut self, count: usize, time: Duration) {
        self.script_time = time;
        self.polls.retain_mut(|poll| {
            poll.number = poll.number.saturating_sub(count);
            poll.number > 0
        });
        self.poll_count -= count;
        self.empty_rest =
            self.empty_rest.and_then(|(time, at)| Some((time, at.checked_sub(count)?)));
    }

    /// Writes a `window` line, unless the last one serves.
    fn address(&mut self, window: &SharedWindow) {
        let title = window.lock().title.clone();
        let namesakes: Vec<_> = self.windows.iter().filter(|it| it.lock().title == title).collect();
        let place = namesakes.iter().position(|other| other.id == window.id);
        let role = Role::Titled(title, place.filter(|place| place + 1 < namesakes.len()));
        if self.role.replace(role.clone()).as_ref() != Some(&role) {
            self.file.add(Command::Window(role));
        }
    }
}
