//! Pete slides from cell to cell. That never holds up his next move.
//!
//! The rules, and any script, go by Pete's Rectangle, so that is always in its cell. While he slides
//! it is faint, to show where he is going, and a picture of him stands in.

use graphwin::*;

use super::routes::along;

const SECONDS: f64 = 0.12;
/// A slide begins this far in, so that the frame which reads a move already shows it.
const HEAD_START: f64 = 0.015;

pub struct Slide {
    pete: Rectangle,
    stand_in: Image,
    from: Point,
    began: f64,
}

impl Slide {
    pub fn of(pete: &Rectangle) -> Slide {
        let stand_in = Image::new(pete.get_center(), 37, 37);
        for x in 0..37 {
            for y in 0..37 {
                let is_outline = x % 36 == 0 || y % 36 == 0;
                stand_in.set_pixel(x, y, if is_outline { "black" } else { "gold" });
            }
        }
        Slide { pete: pete.handle(), stand_in, from: pete.get_center(), began: 0.0 }
    }

    /// Pete has just left the cell at `from`. If he was still on his way there, he turns where he is.
    pub fn begin(&mut self, win: &GraphWin, from: Point) {
        self.from = if self.stand_in.is_drawn() { self.stand_in.get_center() } else { from };
        self.began = clock() - HEAD_START;
        self.pete.set_opacity(0.2);
        self.pete.raise();
        self.stand_in.undraw();
        self.stand_in.move_to(self.from);
        self.stand_in.draw(win);
    }

    /// Brings it up to date, and says whether it goes on.
    pub fn animate(&self) -> bool {
        let time_left = 1.0 - (clock() - self.began) / SECONDS;
        if time_left > 0.0 {
            // He slows down as he arrives.
            self.stand_in.move_to(along(self.pete.get_center(), self.from, time_left * time_left));
        } else {
            self.stop();
        }
        self.stand_in.is_drawn()
    }

    pub fn stop(&self) {
        self.stand_in.undraw();
        self.pete.set_opacity(1);
    }
}
