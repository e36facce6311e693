//! Any run of samples, in the form that rodio's mixers take.

use std::time::Duration;

use rodio::{ChannelCount, SampleRate, Source};

pub(super) struct Sampler<F> {
    /// Gives the channels by turns, and `None` at the end.
    pub next_sample: F,
    pub channels: ChannelCount,
    pub rate: SampleRate,
}

impl<F: FnMut() -> Option<f32>> Iterator for Sampler<F> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        (self.next_sample)()
    }
}

impl<F: FnMut() -> Option<f32>> Source for Sampler<F> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
