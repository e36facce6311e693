//! Shares a slow frame between two threads, one above a line and one below it.
//!
//! An animation's frames are much alike, so the last one's times decide whether to share the next,
//! and where. The pixels are the same either way.

use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use graphwin_paint::{Canvas, Strip};

use super::layers::Layers;
use super::stencils::Stencils;
use crate::values::{Rect, lock};

/// With less painting than this, starting a thread costs more than it saves.
const WORTH_SHARING: Duration = Duration::from_micros(250);

/// How many may paint a window.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Threads {
    /// A script watches every thread of its program, so it must see none of ours.
    One,
    Two,
}

pub(super) struct Painters {
    threads: Threads,
    /// Each thread has its own, so that neither waits for the other.
    stencils: [Stencils; 2],
    /// The last frame's painting, on both threads together.
    last_work: Duration,
    /// How much of the changed rows lies above the line.
    upper_share: f64,
}

/// Says how long it took.
fn paint_strip(layers: &[Layers], mut strip: Strip, stencils: &mut Stencils) -> Duration {
    let began = Instant::now();
    layers.iter().for_each(|layers| layers.paint(&mut strip, stencils));
    began.elapsed()
}

impl Painters {
    pub fn new(threads: Threads) -> Painters {
        Painters {
            threads,
            stencils: Default::default(),
            last_work: Duration::ZERO,
            upper_share: 0.5,
        }
    }

    pub fn stencils(&mut self) -> &mut Stencils {
        &mut self.stencils[0]
    }

    pub fn paint(&mut self, layers: &[Layers], canvas: &mut Canvas) {
        static HAS_CORES: LazyLock<bool> =
            LazyLock::new(|| thread::available_parallelism().is_ok_and(|count| count.get() > 1));
        let is_worth_sharing = self.threads == Threads::Two && self.last_work > WORTH_SHARING;
        self.last_work = if is_worth_sharing && (cfg!(test) || *HAS_CORES) {
            self.paint_together(layers, canvas)
        } else {
            self.paint_alone(layers, canvas)
        };
    }

    /// Says how long it took.
    pub fn paint_alone(&mut self, layers: &[Layers], canvas: &mut Canvas) -> Duration {
        paint_strip(layers, canvas.whole(), &mut self.stencils[0])
    }

    fn paint_together(&mut self, layers: &[Layers], canvas: &mut Canvas) -> Duration {
        let changed = layers.iter().fold(Rect::EMPTY, |all, it| all.union(it.area));
        let line = changed.top + (f64::from(changed.height()) * self.upper_share) as i32;
        let ([upper, lower], [ours, theirs]) = (canvas.split_at(line), &mut self.stencils);
        let began = Instant::now();
        let lower = Mutex::new(Some((lower, theirs)));
        // How long it took, and when it was done.
        let lower_times = Mutex::new((Duration::ZERO, Duration::ZERO));
        let paint_lower = || {
            let Some((strip, stencils)) = lock(&lower).take() else { return };
            *lock(&lower_times) = (paint_strip(layers, strip, stencils), began.elapsed());
        };
        let (upper_work, upper_end) = thread::scope(|scope| {
            // If the thread is refused, or is late, this one paints both parts.
            let _ = thread::Builder::new()
                .name("graphwin paint".into())
                .spawn_scoped(scope, paint_lower);
            let times = (paint_strip(layers, upper, ours), began.elapsed());
            paint_lower();
            times
        });
        let (lower_work, lower_end) = *lock(&lower_times);
        let step = if lower_end > upper_end { 0.02 } else { -0.02 };
        self.upper_share = (self.upper_share + step).clamp(0.1, 0.9);
        upper_work + lower_work
    }

    #[cfg(test)]
    pub fn share_next_frame(&mut self, upper_share: f64) {
        (self.last_work, self.upper_share) = (Duration::MAX, upper_share);
    }
}
