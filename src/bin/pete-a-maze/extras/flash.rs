//! What shows for a moment and fades away: a sensor's cost, and the celebration of par.

use graphwin::more::*;

use crate::assignment::{label, rectangle};
use crate::shared::confetti::Confetti;

/// It fades in this last part of its time.
const FADE_SECONDS: f64 = 0.3;

/// It is undrawn when it is dropped.
pub struct Flash {
    shapes: Group,
    confetti: Option<Confetti>,
    ends: f64,
}

impl Flash {
    pub fn of_cost(win: &GraphWin, at: Point, cost: u64) -> Flash {
        let (shapes, badge) = (Group::new(), Circle::new(at, 14));
        badge.set_fill("red4");
        badge.set_outline("white");
        shapes.add(&badge);
        shapes.add(&label(at.x as i32, at.y as i32, &format!("+{cost}"), 12, "white"));
        Flash { shapes: shapes.draw(win), confetti: None, ends: clock() + 0.7 }
    }

    pub fn of_par(win: &GraphWin) -> Flash {
        let confetti = Some(Confetti::burst(win, Point::new(200, 150)));
        let shapes = Group::new();
        shapes.add(&rectangle(104, 126, 192, 48, "dark green", "black"));
        shapes.add(&label(200, 150, "★ PAR! ★", 26, "white"));
        Flash { shapes: shapes.draw(win), confetti, ends: clock() + 1.7 }
    }

    /// Brings it up to date, and says whether it goes on.
    pub fn animate(&self) -> bool {
        let time_left = self.ends - clock();
        self.shapes.set_opacity((time_left / FADE_SECONDS).clamp(0.0, 1.0));
        self.confetti.as_ref().map_or(time_left > 0.0, Confetti::animate)
    }
}

impl Drop for Flash {
    fn drop(&mut self) {
        self.shapes.undraw();
    }
}
