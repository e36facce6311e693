//! Aim with the arrow keys and fire with Space. Shows animation with `update_at`, and keys.

use graphwin::*;

const GRAVITY: f64 = 9.8;
const FRAME_RATE: f64 = 60.0;
/// Seconds of flight in each frame. The flight is shown at three times its true speed.
const TIME_STEP: f64 = 3.0 / FRAME_RATE;

/// Positions are in metres, and speeds in metres a second.
struct Shot {
    ball: Circle,
    speed_x: f64,
    speed_y: f64,
}

impl Shot {
    fn fire(win: &GraphWin, degrees: f64, speed: f64) -> Shot {
        let ball = Circle::new(Point::new(0, 0), 2).draw(win);
        ball.set_fill("black");
        let angle = degrees.to_radians();
        Shot { ball, speed_x: speed * angle.cos(), speed_y: speed * angle.sin() }
    }

    fn fly(&mut self, win: &GraphWin) {
        let next_speed_y = self.speed_y - GRAVITY * TIME_STEP;
        self.ball
            .move_by(self.speed_x * TIME_STEP, (self.speed_y + next_speed_y) / 2.0 * TIME_STEP);
        self.speed_y = next_speed_y;
        let place = self.ball.get_center();
        win.plot(place.x, place.y, "navy");
    }
}

fn aim(barrel: &Line, degrees: f64, speed: f64) {
    let (angle, length) = (degrees.to_radians(), speed / 2.0);
    barrel.set_p2(Point::new(length * angle.cos(), length * angle.sin()));
}

fn main() {
    let win = GraphWin::new("Cannonball", 640, 360);
    win.set_autoflush(false);
    win.set_background("light cyan");
    win.set_coords(-10, -10, 246, 134);
    Rectangle::new(Point::new(-11, -11), Point::new(247, 0)).draw(&win).set_fill("tan");
    let target = Rectangle::new(Point::new(155, -4), Point::new(175, 0)).draw(&win);
    target.set_fill("red");
    let status = Text::new(Point::new(118, 127), "").draw(&win);
    let news = Text::new(Point::new(118, 117), "Arrows aim, and Space fires.").draw(&win);

    let (mut degrees, mut speed) = (60.0, 40.0);
    let barrel = Line::new(Point::new(0, 0), Point::new(0, 0)).draw(&win);
    barrel.set_arrow("last");
    barrel.set_width(3);
    let mut shots: Vec<Shot> = Vec::new();
    while win.is_open() {
        if let Some(key) = win.check_key() {
            match key {
                Key::Up if degrees < 90.0 => degrees += 5.0,
                Key::Down if degrees > 5.0 => degrees -= 5.0,
                Key::Right if speed < 50.0 => speed += 2.0,
                Key::Left if speed > 10.0 => speed -= 2.0,
                Key::Space => shots.push(Shot::fire(&win, degrees, speed)),
                Key::Escape => break,
                _ => {}
            }
        }
        aim(&barrel, degrees, speed);
        status.set_text(format!("{degrees}° at {speed} m/s"));

        for shot in &mut shots {
            shot.fly(&win);
            let place = shot.ball.get_center();
            if place.y < 0.0 {
                let verdict =
                    if target.contains(Point::new(place.x, 0)) { "Hit" } else { "Missed" };
                news.set_text(format!("{verdict} at {:.0} m", place.x));
                shot.ball.undraw();
            }
        }
        shots.retain(|shot| shot.ball.is_drawn());
        update_at(FRAME_RATE);
    }
}
