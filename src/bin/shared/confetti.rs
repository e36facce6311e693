//! A burst of confetti. It takes no random numbers, since those decide the next maze or word.

use graphwin::*;

const SCRAPS: usize = 70;
const SECONDS: f64 = 1.7;
const COLORS: [&str; 5] = ["dodger blue", "deep pink", "green3", "purple", "turquoise4"];
/// In pixels a second, each second.
const GRAVITY: f64 = 800.0;

pub struct Confetti {
    scraps: Vec<Line>,
    origin: Point,
    began: f64,
}

/// A number from 0 to 1. The multiples of a `step` that is far from any simple fraction look random.
fn scattered(index: usize, step: f64) -> f64 {
    (index as f64 * step).fract()
}

impl Confetti {
    /// Throws it up from a point. It is undrawn when it is dropped.
    pub fn burst(win: &GraphWin, origin: Point) -> Confetti {
        let scrap = |index: usize| {
            let line = Line::new(origin, origin);
            line.set_fill(COLORS[index % COLORS.len()]);
            line.set_width(5);
            line.draw(win)
        };
        Confetti { scraps: (0..SCRAPS).map(scrap).collect(), origin, began: clock() }
    }

    /// Brings it up to date, and says whether it is still in the air.
    pub fn animate(&self) -> bool {
        let time = clock() - self.began;
        for (index, scrap) in self.scraps.iter().enumerate() {
            let right = 380.0 * (scattered(index, 0.754_878) - 0.5);
            let up = 180.0 + 320.0 * scattered(index, 0.569_840);
            let x = self.origin.x + right * time;
            let y = self.origin.y - up * time + GRAVITY * time * time / 2.0;
            let (dy, dx) = (index as f64 + 9.0 * time).sin_cos();
            scrap.set_p1(Point::new(x - 5.0 * dx, y - 5.0 * dy));
            scrap.set_p2(Point::new(x + 5.0 * dx, y + 5.0 * dy));
        }
        time < SECONDS
    }
}

impl Drop for Confetti {
    fn drop(&mut self) {
        self.scraps.iter().for_each(Line::undraw);
    }
}
