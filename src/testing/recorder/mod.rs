//! Another driver, with what the program reads from it written down as a script.
//!
//! The program is given the same virtual clock that it will have in the replay, held in step with
//! real time.

mod replay_state;
mod script_file;
#[cfg(test)]
mod tests;
mod transcript;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::real_sleeps;
use super::virtual_clock::VirtualClock;
use crate::engine::driver::{Activity, Driver, Source};
use crate::engine::lock;
use crate::engine::open_windows::OpenWindows;
use crate::engine::window_state::{SharedWindow, WindowId};
use crate::values::Error;
use script_file::ScriptFile;
use transcript::Transcript;

/// The virtual clock does not try to make up for a stall longer than this.
const MOST_LAG: Duration = Duration::from_millis(100);

pub(crate) struct Recorder {
    real: Arc<dyn Driver>,
    open_windows: Arc<OpenWindows>,
    recording: Mutex<Recording>,
}

struct Recording {
    transcript: Transcript,
    clock: VirtualClock,
    /// How far real time is ahead of the virtual clock.
    lead: Duration,
    /// The virtual time at which the program was last not spinning.
    spin_began: Duration,
}

impl Recorder {
    pub fn new(
        real: Arc<dyn Driver>,
        open_windows: Arc<OpenWindows>,
        path: PathBuf,
        seed: u64,
    ) -> Recorder {
        let transcript = Transcript::new(ScriptFile::new(path, seed));
        let (clock, lead, spin_began) = Default::default();
        let recording = Recording { transcript, clock, lead, spin_began };
        Recorder { real, open_windows, recording: Mutex::new(recording) }
    }
}

impl Recording {
    /// Lets the virtual clock run on by the real time that has passed, in whole milliseconds.
    fn follow_real_time(&mut self, real_now: Duration) {
        let passed = real_now.saturating_sub(self.lead).saturating_sub(self.clock.now);
        self.clock.now += Duration::from_millis(passed.as_millis() as u64);
        self.transcript.note_stop(self.clock.now);
    }
}

impl Driver for Recorder {
    fn open(&self, window: &Arc<SharedWindow>) -> Result<(), Error> {
        self.real.open(window)?;
        lock(&self.recording).transcript.note_opened(window)
    }

    fn opened(&self) {
        self.real.opened();
    }

    fn before_close(&self, is_dropped: bool) {
        self.real.before_close(is_dropped);
    }

    fn enter(&self) {
        self.real.enter();
    }

    fn changed(&self) {
        self.real.changed();
    }

    fn needs_every_change(&self) -> bool {
        self.real.needs_every_change()
    }

    fn present(&self, wait: bool) {
        self.real.present(wait);
        lock(&self.recording).transcript.catch_up();
    }

    fn collect_input(&self) {
        self.real.collect_input();
    }

    fn keep_alive(&self) {
        self.real.keep_alive();
    }

    /// In the replay this is a wait with no end, as that of `get_mouse` is.
    fn read_line(&self) -> Option<String> {
        let mut recording = lock(&self.recording);
        let began = recording.clock.now;
        recording.transcript.note_rest(began, None);
        drop(recording);

        let line = self.real.read_line()?;

        let mut recording = lock(&self.recording);
        recording.clock.relax();
        recording.follow_real_time(self.real.now());
        recording.transcript.note_answer(&line);
        Some(line)
    }

    fn protected_input(&self, window: WindowId, source: Source) -> usize {
        self.real.protected_input(window, source)
    }

    fn observe(&self, mut activity: Activity<'_>) {
        let mut recording = lock(&self.recording);
        let before = recording.clock.now;
        let is_charged = recording.clock.charge(&activity);
        if !recording.clock.is_spinning() {
            recording.spin_began = recording.clock.now;
        }
        // A brief spin may be only a burst of clicks in a program that does sleep.
        let latest = before.max(self.real.now().saturating_sub(recording.lead));
        let is_brief = latest <= recording.spin_began + MOST_LAG;
        let keeps_charge =
            is_charged && (is_brief || real_sleeps::is_in_loop_with_no_pause(before));
        let now = if keeps_charge { recording.clock.now } else { before };
        recording.transcript.observe(&activity, now);
        if keeps_charge && matches!(activity, Activity::Polled { .. }) {
            // It takes as long as it will in the replay.
            activity = Activity::Step;
        } else if is_charged && !keeps_charge {
            // A program that never sleeps has only real time to go by.
            recording.clock.now = before;
            recording.follow_real_time(self.real.now());
        }
        drop(recording);
        self.real.observe(activity);
    }

    fn now(&self) -> Duration {
        lock(&self.recording).clock.now
    }

    fn players_time(&self) -> Duration {
        self.real.players_time()
    }

    fn pacing_time(&self) -> Duration {
        self.now() + real_sleeps::between_changes()
    }

    /// In the replay, polls take time enough, and so a loop of them does not rest.
    fn rest(&self, seen: u64, time: Duration) {
        if lock(&self.recording).clock.is_spinning() {
            return self.real.rest(seen, time);
        }
        self.block_until(seen, Some(self.now() + time));
    }

    fn block_until(&self, seen: u64, until: Option<Duration>) {
        let mut recording = lock(&self.recording);
        let began = recording.clock.now;
        recording.transcript.note_rest(began, until);
        if self.real.now() > began + recording.lead + MOST_LAG {
            recording.lead = self.real.now() - began;
        }
        let real_end = until.map(|end| end.saturating_add(recording.lead));
        drop(recording);

        self.real.block_until(seen, real_end);

        let mut recording = lock(&self.recording);
        match until {
            None => {
                recording.clock.relax();
                recording.follow_real_time(self.real.now());
            }
            Some(end) if self.open_windows.generation() == seen => {
                recording.clock.rest_until(end);
                recording.transcript.note_woken(end);
            }
            // Input came, and the sleep goes on.
            Some(_) => return,
        }
        recording.transcript.catch_up();
    }
}
