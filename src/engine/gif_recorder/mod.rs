//! `GRAPHWIN_GIF`: an animated picture of all the program's windows, at their true pace.

mod file;
mod palette;
mod sheet;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use file::GifFile;
#[cfg(feature = "command")]
pub use file::STAMP;
use sheet::Sheet;

use super::open_windows::OpenWindows;
use super::paint::{Canvas, resample};
use super::window_state::SharedWindow;
use super::{console, lock, own_waits, render};

/// The least time between two frames. Viewers slow down a GIF whose frames come much faster.
pub(crate) const FRAME_TIME: Duration = Duration::from_millis(30);
const LONGEST: Duration = Duration::from_secs(60);
const MOST_MEGABYTES: u64 = 50;
/// A script's input comes with no delay, so a picture that waits for it is shown for this long.
const THINKING_TIME: Duration = Duration::from_millis(500);

/// Where the GIF is to go. It is set before `main`.
pub(crate) static PATH: OnceLock<PathBuf> = OnceLock::new();

/// How long the windows will stay as they are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stay {
    /// They are real, and are looked at again and again.
    Unknown,
    /// On the program's clock.
    Until(Duration),
    /// Until a script's next input.
    ForInput,
    /// For all that is known.
    ForGood,
}

pub(crate) struct GifRecorder {
    path: PathBuf,
    open_windows: Arc<OpenWindows>,
    /// `None` once it has reached a limit, or failed.
    recording: Mutex<Option<Recording>>,
}

#[derive(Default)]
struct Recording {
    sheet: Sheet,
    file: Option<GifFile>,
    /// The program's time at the first frame.
    start: Option<Duration>,
    /// All the thinking time so far.
    added: Duration,
    /// On the GIF's clock.
    next_frame: Duration,
    /// The program's time when the latest frame began to wait for input.
    waiting_since: Option<Duration>,
}

impl GifRecorder {
    /// If a GIF is asked for.
    pub fn new(open_windows: &Arc<OpenWindows>) -> Option<Arc<GifRecorder>> {
        let path = PATH.get()?.clone();
        let recording = Mutex::new(Some(Recording::default()));
        Some(Arc::new(GifRecorder { path, open_windows: open_windows.clone(), recording }))
    }

    /// Adds a frame if one is due. Says whether the recording goes on.
    pub fn look(&self, now: Duration, stay: Stay) -> bool {
        own_waits::timed(|| {
            let mut recording = lock(&self.recording);
            let outcome = recording.as_mut().map(|it| self.record(it, now, stay));
            if let Some(Err(cause)) = outcome {
                console::report(format!("the GIF {} {cause}", self.path.display()));
                *recording = None;
            }
            recording.is_some()
        })
    }

    /// `Err` ends the sentence "the GIF ...".
    fn record(&self, recording: &mut Recording, now: Duration, stay: Stay) -> Result<(), String> {
        let windows = self.open_windows.list();
        if windows.is_empty() {
            return Ok(());
        }
        let start = *recording.start.get_or_insert(now);
        let on_gifs_clock =
            |time: Duration| time.saturating_sub(start).saturating_add(recording.added);
        let due = recording.next_frame;
        let is_brief = matches!(stay, Stay::Until(end) if on_gifs_clock(end) <= due + FRAME_TIME);
        if is_brief && on_gifs_clock(now) < due {
            return Ok(());
        }
        let mut time = on_gifs_clock(now).max(due);
        let pictures = windows.iter().filter_map(|it| Some((it.id, picture_of(it, stay)?)));
        let change = recording.sheet.update(pictures.collect(), time);

        let failed = |cause: std::io::Error| format!("cannot be written: {cause}");
        if change.is_some() && recording.waiting_since.take() == Some(now) {
            recording.added += THINKING_TIME;
            time = time.max(now.saturating_sub(start) + recording.added);
        }
        if let Some(file) = &mut recording.file {
            file.hold_until(time.min(LONGEST)).map_err(failed)?;
        }
        if time >= LONGEST {
            return Err(format!("ends here, at its limit of {} seconds", LONGEST.as_secs()));
        }
        if let Some(change) = change {
            let file = match &mut recording.file {
                Some(file) => file,
                empty => empty.insert(GifFile::create(&self.path).map_err(failed)?),
            };
            let size = recording.sheet.size();
            if !file.add(change, size, time, MOST_MEGABYTES << 20).map_err(failed)? {
                return Err(format!("ends here, at its limit of {MOST_MEGABYTES} MB"));
            }
            recording.next_frame = time + FRAME_TIME;
        } else if matches!(stay, Stay::Until(_)) {
            recording.next_frame = time + FRAME_TIME;
        }
        if stay == Stay::ForInput {
            recording.waiting_since = Some(now);
        }
        Ok(())
    }
}

/// In logical pixels. It leaves the window as it is, so a script's run is the same without a GIF.
fn picture_of(window: &SharedWindow, stay: Stay) -> Option<Canvas> {
    let state = window.lock();
    let is_behind = state.is_open() && state.scene.autoflush() && state.scene.has_changes();
    if is_behind && stay != Stay::Unknown {
        let scene = state.scene.snapshot();
        drop(state);
        return Some(render::fresh_picture(&scene, 1.0, false));
    }
    // With autoflush off and no `update`, the screen too shows an empty window.
    let renderer =
        state.renderer.as_ref().filter(|it| it.has_frame() || !state.scene.autoflush())?;
    let picture = renderer.canvas().clone();
    drop(state);
    let (width, height) = window.size;
    if (picture.width, picture.height) == window.size {
        return Some(picture);
    }
    let pixels = resample(&picture.to_bitmap(), width, height).pixels().to_vec();
    Some(Canvas { width, height, pixels })
}
