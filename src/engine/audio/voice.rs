//! One playing of a clip, and the controls that reach it from the program's thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rodio::mixer::Mixer;

use super::clip::Clip;
use super::sampler::Sampler;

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
        let (controls, mut samples) = (self.clone(), clip.samples());
        let looped = is_looped.then(|| clip.clone());
        let next_sample = move || {
            if number < controls.first_wanted.load(Relaxed) {
                return None;
            }
            let sample = samples.next().or_else(|| {
                samples = looped.as_ref()?.samples();
                samples.next()
            })?;
            Some(sample * controls.volume() as f32)
        };
        mixer.add(Sampler { next_sample, channels: clip.channels, rate: clip.rate });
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
