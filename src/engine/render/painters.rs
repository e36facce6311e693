//! Paints a frame on one thread, or on two: one above a line and one below it.
//! The pixels are the same either way.

use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::layers::Layers;
use super::sharing::{Sharing, Times};
use super::stencils::Stencils;
use crate::engine::lock;
use crate::engine::paint::{Canvas, Strip};
use crate::values::Rect;

/// How many may paint a window.
#[derive(Clone, Copy)]
pub(crate) enum Threads {
    /// For a picture that is not on the screen.
    One,
    /// When that is quicker.
    Two,
    /// Always two, with this share of the rows above the line.
    #[cfg(test)]
    SplitAt(f64),
}

pub(super) struct Painters {
    pub threads: Threads,
    /// Each thread has its own, so that neither waits for the other.
    stencils: [Stencils; 2],
    sharing: Sharing,
}

/// Says how long it took.
fn paint_strip(layers: &[Layers], mut strip: Strip, stencils: &mut Stencils) -> Duration {
    let began = Instant::now();
    layers.iter().for_each(|layers| layers.paint(&mut strip, stencils));
    began.elapsed()
}

impl Painters {
    pub fn new(threads: Threads) -> Painters {
        Painters { threads, stencils: [Stencils::new(), Stencils::new()], sharing: Sharing::new() }
    }

    pub fn stencils(&mut self) -> &mut Stencils {
        &mut self.stencils[0]
    }

    pub fn paint(&mut self, layers: &[Layers], canvas: &mut Canvas) {
        static HAS_CORES: LazyLock<bool> =
            LazyLock::new(|| thread::available_parallelism().is_ok_and(|count| count.get() > 1));
        let upper_share = match self.threads {
            Threads::One => None,
            Threads::Two => self.sharing.upper_share().filter(|_| *HAS_CORES),
            #[cfg(test)]
            Threads::SplitAt(share) => Some(share),
        };
        match upper_share {
            Some(share) => self.paint_together(layers, canvas, share),
            None => {
                self.sharing.note_alone(paint_strip(layers, canvas.whole(), &mut self.stencils[0]))
            }
        }
    }

    fn paint_together(&mut self, layers: &[Layers], canvas: &mut Canvas, upper_share: f64) {
        let changed = layers.iter().fold(Rect::EMPTY, |all, it| all.union(it.area));
        let line = changed.top + (f64::from(changed.height()) * upper_share) as i32;
        let ([upper, lower], [ours, theirs]) = (canvas.split_at(line), &mut self.stencils);
        let began = Instant::now();
        let timed = |strip, stencils| Times {
            work: paint_strip(layers, strip, stencils),
            end: began.elapsed(),
        };
        let (lower, lower_times) = (Mutex::new(Some((lower, theirs))), Mutex::default());
        let paint_lower = || {
            let Some((strip, stencils)) = lock(&lower).take() else { return };
            *lock(&lower_times) = timed(strip, stencils);
        };
        let upper_times = thread::scope(|scope| {
            // If the thread is refused, or is late, this one paints both parts.
            let _ = thread::Builder::new()
                .name("graphwin paint".into())
                .spawn_scoped(scope, paint_lower);
            let times = timed(upper, ours);
            paint_lower();
            times
        });
        self.sharing.note_shared(upper_times, *lock(&lower_times), began.elapsed());
    }
}
