//! Whether to share a frame between two threads, and where.
//!
//! An animation's frames are much alike, so the times of the last ones decide.

use std::time::Duration;

/// With less painting than this, starting a thread costs more than it saves.
const WORTH_SHARING: Duration = Duration::from_micros(250);
/// Sharing may lose this much of what it has saved before it stops.
const MOST_CREDIT: Duration = Duration::from_millis(2);
/// It is then tried again after this many frames.
const PAUSE: u32 = 30;
const STEP: f64 = 0.02;

/// One thread's part of a frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Times {
    pub work: Duration,
    /// From the start of the frame.
    pub end: Duration,
}

#[derive(Default)]
pub(super) struct Sharing {
    last_work: Duration,
    upper_share: f64,
    credit: Duration,
    frames_to_pause: u32,
}

impl Sharing {
    pub fn new() -> Sharing {
        Sharing { upper_share: 0.5, ..Sharing::default() }
    }

    /// If the next frame is to be shared: how much of its changed rows is in the upper part.
    pub fn upper_share(&self) -> Option<f64> {
        (self.last_work > WORTH_SHARING && self.frames_to_pause == 0).then_some(self.upper_share)
    }

    pub fn note_alone(&mut self, work: Duration) {
        (self.last_work, self.frames_to_pause) = (work, self.frames_to_pause.saturating_sub(1));
    }

    /// `whole` is how long the frame took.
    pub fn note_shared(&mut self, upper: Times, lower: Times, whole: Duration) {
        self.last_work = upper.work + lower.work;
        let step = if lower.end > upper.end { STEP } else { -STEP };
        self.upper_share = (self.upper_share + step).clamp(0.1, 0.9);
        // On a busy machine the second thread starts late, and the first must wait for it.
        match (self.credit + self.last_work).checked_sub(whole) {
            Some(credit) => self.credit = credit.min(MOST_CREDIT),
            None => (self.credit, self.frames_to_pause) = (Duration::ZERO, PAUSE),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    fn times(ms: f64) -> Times {
        Times { work: MS.mul_f64(ms), end: MS.mul_f64(ms) }
    }

    #[test]
    fn only_slow_frames_are_shared_and_the_line_finds_the_middle_of_the_work() {
        let mut sharing = Sharing::new();
        sharing.note_alone(MS / 10);
        assert_eq!(sharing.upper_share(), None);
        sharing.note_alone(4 * MS);
        // All the work is in the lower half, so its middle is three quarters of the way down.
        for _ in 0..50 {
            let upper = 8.0 * (sharing.upper_share().unwrap() - 0.5).max(0.0);
            sharing.note_shared(
                times(upper),
                times(4.0 - upper),
                MS.mul_f64(upper.max(3.9 - upper)),
            );
        }
        assert!((sharing.upper_share().unwrap() - 0.75).abs() < 2.0 * STEP);
    }

    #[test]
    fn sharing_that_loses_time_stops_for_a_while() {
        let mut sharing = Sharing::new();
        sharing.note_shared(times(1.0), times(1.0), MS);
        sharing.note_shared(times(1.0), times(1.0), MS.mul_f64(2.5));
        assert!(sharing.upper_share().is_some());
        sharing.note_shared(times(1.0), times(1.0), 5 * MS);
        for _ in 0..PAUSE {
            assert_eq!(sharing.upper_share(), None);
            sharing.note_alone(2 * MS);
        }
        assert!(sharing.upper_share().is_some());
    }
}
