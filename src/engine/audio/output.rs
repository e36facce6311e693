//! One mix of every sound, which outlasts any one audio device.
//!
//! A thread of its own opens each device, and never ends: on Windows, cpal shares what that thread's
//! COM owns. It also keeps COM, and ALSA's settings, away from the program's threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use rodio::mixer::{Mixer, MixerSource};
use rodio::{ChannelCount, SampleRate, Source};

use super::sampler::Sampler;
use crate::engine::console::report;
use crate::engine::lock;

/// The system needs a moment to choose another device, as when headphones are plugged in.
const REOPENING_DELAY: Duration = Duration::from_millis(200);
const MOST_TRIES: usize = 10;
/// A device takes whole frames from the mix, so that the next one begins with the left channel.
const FRAMES_AT_ONCE: usize = 64;

/// An open device. It closes when this is dropped.
pub(super) struct Device<Stream> {
    pub mixer: Mixer,
    pub channels: ChannelCount,
    pub rate: SampleRate,
    pub _stream: Stream,
}

#[derive(PartialEq)]
enum News {
    SoundWanted,
    DeviceLost,
}

/// How a device says that it has stopped working.
#[derive(Clone)]
pub(super) struct OnLoss(Sender<News>);

impl OnLoss {
    pub fn tell(&self) {
        let _ = self.0.send(News::DeviceLost);
    }
}

pub(super) struct Output {
    mixer: Mixer,
    news: Sender<News>,
}

impl Output {
    /// Opens the first device. `None`, after one message, if there is none.
    ///
    /// A device is closed once it has had nothing to play for `longest_silence`.
    pub fn start<Stream>(
        longest_silence: Duration,
        open: impl Fn(OnLoss) -> Result<Device<Stream>, String> + Send + 'static,
    ) -> Option<Output> {
        let (news, heard) = mpsc::channel();
        let (send_mixer, started) = mpsc::channel();
        let on_loss = OnLoss(news.clone());
        let run = move || {
            let open = || open(on_loss.clone());
            let cause = match open() {
                Ok(device) => {
                    let (mixer, source) = rodio::mixer::mixer(device.channels, device.rate);
                    let _ = send_mixer.send(mixer);
                    keep_playing(source, device, open, &heard, longest_silence)
                }
                Err(cause) => cause,
            };
            report(format!("no audio device could be opened ({cause}), so there will be no sound"));
            drop(send_mixer);
            heard.iter().for_each(drop);
        };
        thread::Builder::new().name("graphwin audio".into()).spawn(run).ok()?;
        Some(Output { mixer: started.recv().ok()?, news })
    }

    /// Sees that a device is open, and gives the mixer for a sound to be added to.
    pub fn wake(&self) -> &Mixer {
        let _ = self.news.send(News::SoundWanted);
        &self.mixer
    }
}

/// Plays the mix on one device after another. It returns, with the cause, only if none will open.
fn keep_playing<Stream>(
    source: MixerSource,
    mut device: Device<Stream>,
    open: impl Fn() -> Result<Device<Stream>, String>,
    heard: &Receiver<News>,
    longest_silence: Duration,
) -> String {
    let (channels, rate) = (source.channels(), source.sample_rate());
    let mix = Arc::new(Mix { source: Mutex::new(source), has_sounded: AtomicBool::new(false) });
    loop {
        device.mixer.add(Sampler { next_sample: feed(mix.clone()), channels, rate });
        let is_lost = loop {
            match heard.recv_timeout(longest_silence) {
                Ok(News::DeviceLost) => break true,
                Ok(News::SoundWanted) => {}
                Err(RecvTimeoutError::Timeout) if mix.has_sounded.swap(false, Relaxed) => {}
                Err(_) => break false,
            }
        };
        drop(device);
        if is_lost {
            thread::sleep(REOPENING_DELAY);
            // It may have said so many times.
            heard.try_iter().for_each(drop);
        } else {
            heard.iter().find(|news| *news == News::SoundWanted);
        }
        let try_once = |_| open().inspect_err(|_| thread::sleep(REOPENING_DELAY)).ok();
        // The last try gives the cause.
        device = match (1..MOST_TRIES).find_map(try_once).map_or_else(&open, Ok) {
            Ok(device) => device,
            Err(cause) => return cause,
        };
    }
}

struct Mix {
    source: Mutex<MixerSource>,
    /// Something has been playing since this was last cleared.
    has_sounded: AtomicBool,
}

/// The mix as one device hears it: endless, with silence between the sounds.
fn feed(mix: Arc<Mix>) -> impl FnMut() -> Option<f32> {
    let mut taken = Vec::new().into_iter();
    move || {
        if taken.len() == 0 {
            let mut source = lock(&mix.source);
            let mut samples = vec![0.0; FRAMES_AT_ONCE * usize::from(source.channels().get())];
            for sample in &mut samples {
                if let Some(heard) = source.next() {
                    *sample = heard;
                    mix.has_sounded.store(true, Relaxed);
                }
            }
            taken = samples.into_iter();
        }
        taken.next()
    }
}
