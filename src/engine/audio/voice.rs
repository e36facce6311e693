//! One playing of a clip, and the controls that reach it from the program's thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rodio::mixer::Mixer;
use rodio::{ChannelCount, SampleRate, Source};

use super::clip::{Clip, Samples};

/// A sound that is played in every frame must not pile up, so the oldest playing makes way.
const MOST_AT_ONCE: u64 = 8;

/// Shared by every playing of one sound. They are numbered from 0.
pub(crate) struct Controls {
    /// No other sound has the same.
    pub id: u64,
    started: AtomicU64,
    /// Those before this one are to stop.
    first_wanted: AtomicU64,
    /// The bits of an `f64`.
    volume: AtomicU64,
}

impl Controls {
    pub fn new() -> Arc<Controls> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Arc::new(Controls {
            id: NEXT_ID.fetch_add(1, Relaxed),
            started: 0.into(),
            first_wanted: 0.into(),
            volume: 1_f64.to_bits().into(),
        })
    }

    pub fn play(self: &Arc<Controls>, clip: &Clip, is_looped: bool, mixer: &Mixer) {
        let number = self.started.fetch_add(1, Relaxed);
        self.first_wanted.fetch_max((number + 1).saturating_sub(MOST_AT_ONCE), Relaxed);
        let (controls, samples, clip) = (self.clone(), clip.samples(), clip.clone());
        mixer.add(Voice { controls, number, clip, samples, is_looped });
    }

    pub fn stop(&self) {
        self.first_wanted.fetch_max(self.started.load(Relaxed), Relaxed);
    }

    pub fn set_volume(&self, volume: f64) {
        self.volume.store(volume.to_bits(), Relaxed);
    }

    pub fn volume(&self) -> f64 {
        f64::from_bits(self.volume.load(Relaxed))
    }
}

struct Voice {
    controls: Arc<Controls>,
    number: u64,
    clip: Clip,
    samples: Samples,
    is_looped: bool,
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.number < self.controls.first_wanted.load(Relaxed) {
            return None;
        }
        let mut sample = self.samples.next();
        if sample.is_none() && self.is_looped {
            self.samples = self.clip.samples();
            sample = self.samples.next();
        }
        Some(sample? * self.controls.volume() as f32)
    }
}

impl Source for Voice {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.clip.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.clip.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
