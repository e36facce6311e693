//! What passes in the Field: Pete's slide, a sensor's flash, and the celebration of par.
//!
//! None of it holds up a move, and nothing of it is left when it is over.

use graphwin::more::*;

use crate::assignment::label;
use crate::shared::confetti::Confetti;

const SLIDE_SECONDS: f64 = 0.12;
/// A slide begins this far in, so that the frame which reads a move already shows it.
const HEAD_START: f64 = 0.015;
const FLASH_SECONDS: f64 = 0.7;
const BANNER_SECONDS: f64 = 1.7;
/// Whatever fades does so in this last part of its time.
const FADE_SECONDS: f64 = 0.3;

struct Slide {
    from: Point,
    began: f64,
}

/// Shapes that fade away. They are undrawn when this is dropped.
struct Flash {
    shapes: Group,
    ends: f64,
}

impl Drop for Flash {
    fn drop(&mut self) {
        self.shapes.undraw();
    }
}

pub struct Effects {
    /// The rules, and any script, go by Pete's Rectangle, so that is always in its cell. While he
    /// slides it is faint, to show where he is going, and this picture of him stands in.
    stand_in: Image,
    pete: Rectangle,
    slide: Option<Slide>,
    flashes: Vec<Flash>,
    confetti: Option<Confetti>,
}

impl Effects {
    pub fn new(pete: &Rectangle) -> Effects {
        let stand_in = Image::new(pete.get_center(), 37, 37);
        for (x, y) in (0..37).flat_map(|x| (0..37).map(move |y| (x, y))) {
            let is_outline = x % 36 == 0 || y % 36 == 0;
            stand_in.set_pixel(x, y, if is_outline { pete.get_outline() } else { pete.get_fill() });
        }
        Effects { stand_in, pete: pete.handle(), slide: None, flashes: Vec::new(), confetti: None }
    }

    /// Pete has just left the cell at `from`. If he was still on his way there, he turns where he is.
    pub fn slide(&mut self, win: &GraphWin, from: Point) {
        if self.slide.is_none() {
            self.stand_in.move_to(from);
            self.stand_in.draw(win);
            self.pete.set_opacity(0.2);
        }
        self.slide = Some(Slide { from: self.stand_in.get_center(), began: clock() - HEAD_START });
    }

    /// Shows what a sensor has cost, on the sensor.
    pub fn flash(&mut self, win: &GraphWin, at: Point, cost: u64) {
        let badge = Circle::new(at, 14);
        badge.set_fill("red4");
        badge.set_outline("white");
        let shapes = Group::new();
        shapes.add(&badge);
        shapes.add(&label(at.x as i32, at.y as i32, &format!("+{cost}"), 12, "white"));
        self.flashes.push(Flash { shapes: shapes.draw(win), ends: clock() + FLASH_SECONDS });
    }

    pub fn celebrate(&mut self, win: &GraphWin) {
        let banner = Rectangle::new(Point::new(104, 126), Point::new(296, 174));
        banner.set_fill("dark green");
        let shapes = Group::new();
        shapes.add(&banner);
        shapes.add(&label(200, 150, "★ PAR! ★", 26, "white"));
        self.confetti = Some(Confetti::burst(win, banner.get_center()));
        self.flashes.push(Flash { shapes: shapes.draw(win), ends: clock() + BANNER_SECONDS });
    }

    /// Puts Pete, and what flashes, back on top of something new.
    pub fn raise(&self) {
        self.pete.raise();
        self.stand_in.raise();
        self.flashes.iter().for_each(|flash| flash.shapes.raise());
    }

    pub fn is_moving(&self) -> bool {
        self.slide.is_some() || !self.flashes.is_empty() || self.confetti.is_some()
    }

    pub fn animate(&mut self) {
        let now = clock();
        if let Some(Slide { from, began }) = self.slide {
            let (to, time_left) = (self.pete.get_center(), 1.0 - (now - began) / SLIDE_SECONDS);
            // He slows down as he arrives.
            let way_left = time_left.max(0.0).powi(2);
            let (x, y) = (to.x + (from.x - to.x) * way_left, to.y + (from.y - to.y) * way_left);
            self.stand_in.move_to(Point::new(x, y));
            if time_left <= 0.0 {
                self.end_slide();
            }
        }
        self.flashes.retain(|flash| now < flash.ends);
        for flash in &self.flashes {
            flash.shapes.set_opacity(((flash.ends - now) / FADE_SECONDS).min(1.0));
        }
        self.confetti.take_if(|confetti| !confetti.animate());
    }

    pub fn stop(&mut self) {
        self.end_slide();
        self.flashes.clear();
        self.confetti = None;
    }

    fn end_slide(&mut self) {
        self.slide = None;
        self.stand_in.undraw();
        self.pete.set_opacity(1);
    }
}
