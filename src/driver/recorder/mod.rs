//! Real windows, with what the program reads written down as a script.
//!
//! The program is given the same virtual clock that it will have in the replay, held in step with
//! real time. Each input is written with the time at which the program read it.

mod script_file;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use script_file::{ScriptFile, round_up};

use super::turn::{PendingInput, Phase};
use super::virtual_clock::VirtualClock;
use super::{Activity, Desktop, Driver, OpenWindows, Reader, Source};
use crate::scene::Event;
use crate::values::{Error, lock};
use crate::window_state::{SharedWindow, WindowId};

/// The virtual clock does not try to make up for a stall longer than this.
const MOST_LAG: Duration = Duration::from_millis(100);

pub(crate) struct Recorder {
    desktop: Desktop,
    open_windows: Arc<OpenWindows>,
    recording: Mutex<Recording>,
}

struct Recording {
    script_file: ScriptFile,
    clock: VirtualClock,
    /// How far real time is ahead of the virtual clock.
    lead: Duration,
    /// The last input, until the program has dealt with it.
    unsettled: Option<PendingInput>,
    /// The virtual time at which the replay will be ready for its next line, once it has started.
    script_time: Option<Duration>,
    /// A wait that ends at this time ends within the program's latest rest.
    last_rest: Duration,
    windows: Vec<Arc<SharedWindow>>,
}

impl Recorder {
    pub fn new(open_windows: Arc<OpenWindows>, path: PathBuf, seed: u64) -> Recorder {
        let recording = Recording {
            script_file: ScriptFile::new(path, seed),
            clock: VirtualClock::default(),
            lead: Duration::ZERO,
            unsettled: None,
            script_time: None,
            last_rest: Duration::ZERO,
            windows: Vec::new(),
        };
        Recorder {
            desktop: Desktop::new(open_windows.clone()),
            open_windows,
            recording: Mutex::new(recording),
        }
    }
}

/// Whether a program that has just polled `polled`, if anything, may know of this event.
fn may_be_known(event: &Event, polled: Option<Source>) -> bool {
    match event {
        Event::Hold(key) | Event::LetGo(key) => polled == Some(Source::Held(key.lowercase())),
        Event::Pointer(_) => polled == Some(Source::Pointer),
        // Losing the focus lets go of every key.
        Event::Focus(_) => matches!(polled, Some(Source::Focus | Source::Held(_))),
        // Reading an Entry is no poll, and may happen at any moment.
        _ => true,
    }
}

/// Where the pointer is, if the program cares and it has moved on since this click.
fn pointer_gone_from(click: &Event, window: &SharedWindow) -> Option<Event> {
    let Event::Press { at, .. } = click else { return None };
    let input = &window.lock().input;
    (input.watched.pointer && input.pointer != Some(*at)).then_some(Event::Pointer(input.pointer))
}

impl Recording {
    /// For the middle of a frame. What the program cannot know yet belongs to a later one.
    fn catch_up_if_known(&mut self, polled: Option<Source>) {
        let is_due = |window: &Arc<SharedWindow>| {
            let state = window.lock();
            !state.is_open() || state.log.iter().flatten().any(|event| may_be_known(event, polled))
        };
        if self.windows.iter().any(is_due) {
            self.catch_up();
        }
    }

    /// Writes down what reached a window without passing through a queue.
    fn catch_up(&mut self) {
        for window in self.windows.clone() {
            let mut state = window.lock();
            let events = state.log.as_mut().map(std::mem::take).unwrap_or_default();
            let is_open = state.is_open();
            drop(state);
            for event in events {
                self.write(&window, &event, None);
            }
            self.windows.retain(|other| is_open || other.id != window.id);
        }
    }

    fn write(&mut self, window: &SharedWindow, event: &Event, queue: Option<Source>) {
        let Some(line) = script_file::line_for(event) else { return };
        if let Some(pointer) = pointer_gone_from(event, window) {
            self.write(window, &pointer, None);
        }
        if self.unsettled.is_some() {
            self.script_file.hurry_last_line();
        }
        let title = window.lock().title.clone();
        let namesakes: Vec<_> =
            self.windows.iter().filter(|other| other.lock().title == title).collect();
        let place = namesakes.iter().position(|other| other.id == window.id).map(|index| index + 1);
        let address = (&*title, place.filter(|place| *place < namesakes.len()));
        self.script_file.add(self.wait_before_input(), address, &line);
        self.script_time = Some(self.clock.now);
        self.unsettled = Some(PendingInput::new(window.id, queue, Phase::Read, false));
    }

    /// The wait that brings the replay to the program's latest rest.
    fn wait_needed(&self) -> Duration {
        self.last_rest.saturating_sub(self.script_time.unwrap_or(self.clock.now))
    }

    /// `None` if the clock has stood still. Even `wait 0` takes the replay on to the next frame.
    fn wait_before_input(&self) -> Option<Duration> {
        let passed = self.clock.now - self.script_time.filter(|since| *since < self.clock.now)?;
        let (exact, rounded) = (self.wait_needed(), round_up(self.wait_needed()));
        // Whole milliseconds read better, but must not outlast the rest.
        Some(if rounded < passed { rounded } else { exact })
    }

    /// The replay's next line will run at this point.
    fn settle(&mut self) {
        if self.unsettled.take().is_some() || self.script_time.is_none() && !self.windows.is_empty()
        {
            self.script_time = Some(self.clock.now);
        }
    }

    /// Lets the virtual clock run on by the real time that has passed, to a whole millisecond of
    /// the script's time.
    fn follow_real_time(&mut self, real_now: Duration) {
        let since = self.script_time.unwrap_or_default();
        let target = real_now.saturating_sub(self.lead).max(self.clock.now);
        let whole = Duration::from_millis((target - since).as_millis() as u64);
        self.clock.now = self.clock.now.max(since + whole);
        self.last_rest = self.clock.now;
    }
}

impl Driver for Recorder {
    fn open(&self, window: &Arc<SharedWindow>) -> Result<(), Error> {
        self.desktop.open(window)?;
        let mut recording = lock(&self.recording);
        recording.script_file.open()?;
        window.lock().log = Some(Vec::new());
        recording.windows.push(window.clone());
        Ok(())
    }

    fn changed(&self) {
        self.desktop.changed();
    }

    fn present(&self, wait: bool) {
        self.desktop.present(wait);
        lock(&self.recording).catch_up_if_known(None);
    }

    fn collect_input(&self) {
        self.desktop.collect_input();
        lock(&self.recording).catch_up_if_known(None);
    }

    fn protected_input(&self, window: WindowId, source: Source) -> usize {
        self.desktop.protected_input(window, source)
    }

    fn observe(&self, activity: Activity<'_>) {
        let mut recording = lock(&self.recording);
        match activity {
            Activity::Took { source: Source::Clicks | Source::Keys, .. } => recording.catch_up(),
            Activity::Took { source, .. } | Activity::FoundNothing { source, .. } => {
                recording.catch_up_if_known(Some(source));
            }
            Activity::Tick => recording.catch_up_if_known(None),
        }
        let before = recording.clock.now;
        if recording.clock.charge(&activity) {
            // A program that never sleeps has only real time to go by.
            recording.clock.now = before;
            recording.follow_real_time(self.desktop.now());
            let wait = recording.wait_needed();
            recording.script_file.end_with_wait(wait, false);
        }
        match &activity {
            Activity::Took { source: Source::Held(_), .. } | Activity::Tick => {}
            // A handler has seen every click that `check_mouse` goes on to find.
            Activity::Took {
                window,
                source: Source::Clicks,
                reader: Reader::Check | Reader::Get,
                ..
            } if window.lock().input.handler_clicks.is_some() => {}
            Activity::Took { window, source, event, .. } => {
                recording.write(window, event, Some(*source))
            }
            &Activity::FoundNothing { window, source, .. } => {
                let last = recording.unsettled.as_mut();
                if last.map_or(source != Source::Openness, |last| {
                    last.is_settled_by_poll(window, source)
                }) {
                    recording.settle();
                }
            }
        }
        drop(recording);
        self.desktop.observe(activity);
    }

    fn now(&self) -> Duration {
        lock(&self.recording).clock.now
    }

    fn block_until(&self, seen: u64, until: Option<Duration>) {
        let mut recording = lock(&self.recording);
        recording.settle();
        let began = recording.clock.now;
        if self.desktop.now() > began + recording.lead + MOST_LAG {
            recording.lead = self.desktop.now() - began;
        }
        if until.is_none_or(|end| end > began) {
            recording.last_rest = began;
        }
        let wait = recording.wait_needed();
        recording.script_file.end_with_wait(wait, until.is_none());
        let real_end = until.map(|end| end.saturating_add(recording.lead));
        drop(recording);

        self.desktop.block_until(seen, real_end);

        let mut recording = lock(&self.recording);
        match until {
            None => {
                recording.clock.relax();
                recording.follow_real_time(self.desktop.now());
                recording.catch_up();
            }
            Some(end) if self.open_windows.generation() == seen => {
                recording.clock.rest_until(end);
                recording.catch_up();
            }
            // The sleep goes on, and this input must not look as if the program had dealt with it.
            Some(_) => {}
        }
    }
}
