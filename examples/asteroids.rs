//! Asteroids: the arrows turn and thrust, and Space fires. Shows `rotate`, `overlaps`, a flipped
//! sprite and fading. For sound: `cargo run --example asteroids --features sound`.

use graphwin::more::*;

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 420.0;
const MIDDLE: Point = Point { x: WIDTH / 2.0, y: HEIGHT / 2.0 };
const BIG_ROCK: f64 = 40.0;

/// Anything that drifts. Its speeds are in pixels, and its spin in degrees, for each frame.
struct Body {
    shape: Shape,
    dx: f64,
    dy: f64,
    spin: f64,
    /// Of a rock, which splits in two while it is large.
    radius: f64,
}

impl Body {
    fn new(shape: impl Into<Shape>, degrees: f64, speed: f64) -> Body {
        let mut body = Body { shape: shape.into(), dx: 0.0, dy: 0.0, spin: 0.0, radius: 0.0 };
        body.push(degrees, speed);
        body
    }

    fn push(&mut self, degrees: f64, speed: f64) {
        self.dx += speed * degrees.to_radians().cos();
        self.dy -= speed * degrees.to_radians().sin();
    }

    /// What leaves by one edge comes back by the other.
    fn drift(&self) {
        let at = self.shape.get_center();
        let (x, y) = ((at.x + self.dx).rem_euclid(WIDTH), (at.y + self.dy).rem_euclid(HEIGHT));
        self.shape.move_to(Point::new(x, y));
        self.shape.rotate(self.spin);
    }
}

fn rock(win: &GraphWin, at: Point, radius: f64) -> Body {
    let rock = Polygon::new((0..10).map(|corner| {
        let (angle, reach) = (f64::from(corner * 36).to_radians(), radius * uniform(0.7, 1.1));
        Point::new(at.x + reach * angle.cos(), at.y + reach * angle.sin())
    }));
    rock.set_fill("gray25");
    rock.set_outline("gray80");
    Body {
        spin: uniform(-2, 2),
        radius,
        ..Body::new(rock.draw(win), uniform(0, 360), 24.0 / radius)
    }
}

/// The picture faces right, so a scout that flies left is flipped.
fn scout(win: &GraphWin, picture: &Image, x: f64, flies_left: bool) -> Body {
    let sprite = if flies_left { picture.flipped_horizontally() } else { picture.clone() };
    sprite.move_to(Point::new(x, uniform(50, 110)));
    Body::new(sprite.draw(win), if flies_left { 180.0 } else { 0.0 }, 1.5)
}

fn label(win: &GraphWin, at: Point, words: &str) -> Text {
    let text = Text::new(at, words).draw(win);
    text.set_fill("white");
    text
}

/// Plays until the ship is hit, or the window is closed.
fn play(win: &GraphWin) -> Result<(), Error> {
    let scout_picture = Image::from_bytes(MIDDLE, include_bytes!("assets/scout.png"))?;
    #[cfg(feature = "sound")]
    let boom = Sound::from_bytes(include_bytes!("assets/boom.wav"))?;
    let hull = Polygon::new([(14, 0), (-14, -9), (-8, 0), (-14, 9)].map(|(x, y)| Point::new(x, y)));
    hull.move_to(MIDDLE);
    hull.rotate(90);
    hull.set_fill("cyan");
    let mut ship = Body::new(hull.draw(win), 0.0, 0.0);
    let (mut enemies, mut shots): (Vec<Body>, Vec<Body>) = (Vec::new(), Vec::new());
    let (mut score, mut wave) = (0, 0);
    let status = label(win, Point::new(10, 16), "");
    status.set_align("left");

    while win.is_open() && !enemies.iter().any(|enemy| enemy.shape.overlaps(&hull)) {
        if enemies.is_empty() {
            wave += 1;
            // They start as far across from the ship as can be.
            let x = (hull.get_center().x + WIDTH / 2.0) % WIDTH;
            enemies.extend(
                (0..2 + wave).map(|_| rock(win, Point::new(x, uniform(0, HEIGHT)), BIG_ROCK)),
            );
            enemies.push(scout(win, &scout_picture, x, wave % 2 == 1));
        }
        if win.is_key_down(Key::Left) {
            hull.rotate(4);
        }
        if win.is_key_down(Key::Right) {
            hull.rotate(-4);
        }
        if win.is_key_down(Key::Up) && ship.dx.hypot(ship.dy) < 6.0 {
            ship.push(hull.get_angle(), 0.12);
        }
        (ship.dx, ship.dy) = (ship.dx * 0.99, ship.dy * 0.99);
        if win.check_key() == Some(Key::Space) {
            let shot = Circle::new(hull.get_points()[0], 3).draw(win);
            shot.set_fill("yellow");
            shots.push(Body::new(shot, hull.get_angle(), 7.0));
            #[cfg(feature = "sound")]
            beep(880, 0.05);
        }
        enemies.iter().chain(&shots).chain([&ship]).for_each(Body::drift);

        for shot in &shots {
            shot.shape.set_opacity(shot.shape.get_opacity() - 0.02);
            if let Some(place) = enemies.iter().position(|enemy| enemy.shape.overlaps(&shot.shape))
            {
                let hit = enemies.remove(place);
                hit.shape.undraw();
                shot.shape.undraw();
                if hit.radius > BIG_ROCK / 3.0 {
                    enemies.extend(
                        [0, 1].map(|_| rock(win, hit.shape.get_center(), hit.radius / 2.0)),
                    );
                }
                score += if hit.radius > 0.0 { 10 } else { 50 };
                #[cfg(feature = "sound")]
                boom.play();
            } else if shot.shape.get_opacity() < 0.2 {
                shot.shape.undraw();
            }
        }
        shots.retain(|shot| shot.shape.is_drawn());
        status.set_text(format!("Score: {score}    Wave {wave}"));
        update_at(60);
    }
    hull.set_fill("red");
    Ok(())
}

fn main() -> Result<(), Error> {
    let win = GraphWin::new("Asteroids", WIDTH, HEIGHT);
    win.set_autoflush(false);
    win.set_key_repeat(false);
    win.set_background("black");
    while win.is_open() {
        win.clear();
        play(&win)?;
        label(&win, Point::new(MIDDLE.x, 380), "Game over. Press Enter to play again.");
        while win.try_get_key().is_ok_and(|key| key != Key::Enter) {}
    }
    Ok(())
}
