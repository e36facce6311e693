//! The hint for an animation that is slow because of how the library was built.

use std::time::{Duration, Instant};

use super::hint_about;

const PROFILE: &str = include_str!("../../../data/project/profile.toml");

const SMOOTH_RATE: f64 = 30.0;
/// Frames are judged together, when they have lasted this long and are this many.
const LEAST_TIME: Duration = Duration::from_secs(1);
const LEAST_FRAMES: u32 = 3;
/// With less of the time than this spent on painting, the program itself sets the pace.
/// Autoflush lets painting have a third at most.
const LEAST_SHARE: f64 = 0.25;

/// The latest frames of one window.
#[derive(Default)]
pub(crate) struct FrameWatch {
    /// When the frame before them ended.
    since: Option<Instant>,
    frames: u32,
    painting: Duration,
}

impl FrameWatch {
    pub fn note_frame(&mut self, began: Instant) {
        if cfg!(slow_build) && self.is_slow_with(began, Instant::now()) {
            hint_about("slow build", || {
                format!(
                    "drawing has fallen under {SMOOTH_RATE} frames a second, since graphwin is \
                     not optimised in this build. Put these lines at the end of Cargo.toml, in \
                     place of any [profile.dev] sections:\n\n{PROFILE}"
                )
            });
        }
    }

    fn is_slow_with(&mut self, began: Instant, ended: Instant) -> bool {
        let Some(since) = self.since else {
            self.since = Some(ended);
            return false;
        };
        self.frames += 1;
        self.painting += ended - began;
        let time = ended - since;
        if time < LEAST_TIME || self.frames < LEAST_FRAMES {
            return false;
        }
        let is_slow = f64::from(self.frames) / time.as_secs_f64() < SMOOTH_RATE
            && self.painting.div_duration_f64(time) >= LEAST_SHARE;
        *self = FrameWatch { since: Some(ended), ..FrameWatch::default() };
        is_slow
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of ten seconds of frames, each painted for this long in every `period`, in milliseconds.
    fn is_slow(painting: u64, period: u64) -> bool {
        let (start, mut watch) = (Instant::now(), FrameWatch::default());
        let at = |ms| start + Duration::from_millis(ms);
        (0..10_000 / period).any(|n| watch.is_slow_with(at(n * period), at(n * period + painting)))
    }

    #[test]
    fn frames_are_slow_only_if_they_are_few_and_painting_is_the_cause() {
        assert!(is_slow(35, 36) && is_slow(20, 62) && is_slow(2000, 2000));
        assert!(!is_slow(30, 31) && !is_slow(10, 100) && !is_slow(200, 2000));
    }
}
