//! Sounds from files, and beeps.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::engine::asset;
use crate::engine::audio::{Clip, Controls, speaker};
use crate::engine::driver::Noise;
use crate::engine::runtime::Runtime;
use crate::values::{Error, ErrorKind, Number, finite, in_range};

const MOST_MEGABYTES: u64 = 256;

/// A sound effect or a piece of music. It needs the crate's feature `sound`.
///
/// It plays while your program goes on, even if this value is dropped, and stops when the program
/// ends. A clone is the same sound. With no audio device there is one message, and then silence.
///
/// ```no_run
/// use graphwin::more::*;
///
/// let win = GraphWin::default();
/// let pop = Sound::open("pop.wav")?;
/// while win.try_get_mouse().is_ok() {
///     pop.play();
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Sound {
    /// What a script calls it.
    name: String,
    clip: Clip,
    controls: Arc<Controls>,
}

impl Sound {
    /// Reads a WAV, MP3, FLAC or Ogg Vorbis file of up to 256 MB.
    pub fn open(path: impl AsRef<Path>) -> Result<Sound, Error> {
        let name = path.as_ref().display().to_string();
        Sound::of(asset::read(path.as_ref(), MOST_MEGABYTES), name)
    }

    /// Like [`open`](Self::open), from a file's contents. With `include_bytes!("pop.wav")` the
    /// sound becomes part of your program. Scripts know it as `"from_bytes"`.
    pub fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<Sound, Error> {
        Sound::of(Ok(bytes.as_ref().to_vec()), "from_bytes".to_string())
    }

    /// Starts it from the beginning, and returns at once. Up to eight playings of it can overlap.
    pub fn play(&self) {
        self.start(false);
    }

    /// Starts it afresh, and repeats it until [`stop`](Self::stop).
    pub fn play_looped(&self) {
        self.stop();
        self.start(true);
    }

    /// Stops every playing of it.
    pub fn stop(&self) {
        Runtime::current().driver.hear(Noise::Stop { id: self.id() });
        self.controls.stop();
    }

    /// Sets how loud it is, even while it plays: 0 is silent, and 1, as at first, is as recorded.
    /// A number beyond those counts as the nearer one.
    #[track_caller]
    pub fn set_volume(&self, volume: impl Number) {
        Runtime::note_call();
        self.controls.set_volume(finite("the volume", volume).clamp(0.0, 1.0));
    }

    /// How loud it is, from 0 to 1.
    pub fn get_volume(&self) -> f64 {
        Runtime::note_call();
        self.controls.volume()
    }

    fn of(bytes: Result<Vec<u8>, String>, name: String) -> Result<Sound, Error> {
        Runtime::note_call();
        match bytes.and_then(|bytes| Clip::of_file(bytes.into())) {
            Ok(clip) => Ok(Sound { name, clip, controls: Controls::new() }),
            Err(cause) => {
                Err(Error::new(ErrorKind::File, format!("cannot read the sound {name}: {cause}")))
            }
        }
    }

    fn id(&self) -> u64 {
        self.controls.id
    }

    fn start(&self, is_looped: bool) {
        let length = if is_looped { Duration::MAX } else { self.clip.length };
        let noise = Noise::Start { id: self.id(), name: &self.name, length };
        if Runtime::current().driver.hear(noise)
            && let Some(mixer) = speaker()
        {
            self.controls.play(&self.clip, is_looped, mixer);
        }
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Sound({:?})", self.name)
    }
}

/// Starts a plain tone, and returns at once. It needs the crate's feature `sound`.
///
/// ```no_run
/// use graphwin::more::*;
///
/// for hz in [262, 330, 392] {
///     beep(hz, 0.2);
///     sleep(0.25);
/// }
/// ```
///
/// # Panics
/// If `hz` is not from 0 to 20,000, or `seconds` from 0 to 3,600.
#[track_caller]
pub fn beep(hz: impl Number, seconds: impl Number) {
    static BEEPS: LazyLock<Arc<Controls>> = LazyLock::new(Controls::new);
    let hz = in_range("the pitch in hertz", hz, 0.0..=20_000.0);
    let length = Duration::from_secs_f64(in_range("the time in seconds", seconds, 0.0..=3600.0));
    Sound { name: "beep".to_string(), clip: Clip::tone(hz, length), controls: BEEPS.clone() }
        .play();
}
