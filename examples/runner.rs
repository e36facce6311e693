//! A side-scroller: Space jumps over the cacti. Shows `Group`, and the frames of an animated GIF.

use graphwin::more::*;

const WIDTH: f64 = 560.0;
const GROUND: f64 = 200.0;
/// In pixels for each frame, and for each frame again.
const RUNNING_SPEED: f64 = 5.0;
const JUMP_SPEED: f64 = 12.0;
const GRAVITY: f64 = 0.6;

fn filled(shape: impl Into<Shape>, color: &str) -> Shape {
    let shape = shape.into();
    shape.set_fill(color);
    shape.set_outline("");
    shape
}

fn block(left: f64, top: f64, width: f64, height: f64, color: &str) -> Shape {
    filled(Rectangle::new(Point::new(left, top), Point::new(left + width, top + height)), color)
}

/// A trunk, and two arms that each go out and then up.
fn cactus(x: f64) -> Group {
    let cactus = Group::new();
    for (left, above_ground, width, height) in
        [(-5, 48, 10, 48), (-15, 24, 10, 6), (-15, 38, 6, 14), (5, 30, 10, 6), (9, 42, 6, 12)]
    {
        let (left, top) = (x + left as f64, GROUND - above_ground as f64);
        cactus.add(&block(left, top, width as f64, height as f64, "forest green"));
    }
    cactus
}

fn cloud(x: f64, y: f64) -> Group {
    let cloud = Group::new();
    for (dx, dy, radius) in [(-20.0, 4.0, 13), (0.0, -3.0, 20), (22.0, 4.0, 13)] {
        cloud.add(&filled(Circle::new(Point::new(x + dx, y + dy), radius), "white"));
    }
    cloud
}

/// Moves it left, and says whether it went round to come in from the right again.
fn scroll(group: &Group, speed: f64) -> bool {
    group.move_by(-speed, 0);
    let has_left = group.get_center().x < -40.0;
    if has_left {
        group.move_by(WIDTH + 160.0, 0);
    }
    has_left
}

fn main() -> Result<(), Error> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets/runner.gif");
    let start = Point::new(90, GROUND - 24.0);
    let frames = Image::open_frames(start, path)?;

    let win = GraphWin::new("Runner", WIDTH, 240);
    win.set_autoflush(false);
    win.set_background("light sky blue");
    let clouds = [cloud(150.0, 60.0).draw(&win), cloud(470.0, 90.0).draw(&win)];
    block(0.0, GROUND, WIDTH, 40.0, "burlywood").draw(&win);
    let runner = frames[0].clone().draw(&win);
    let cacti = [cactus(WIDTH).draw(&win), cactus(WIDTH + 360.0).draw(&win)];
    let status = Text::new(Point::new(WIDTH / 2.0, 220), "Press Space to jump").draw(&win);

    let (mut height, mut rising, mut score, mut tick) = (0.0, 0.0, 0, 0);
    while win.is_open() {
        if win.check_key() == Some(Key::Space) && height == 0.0 {
            rising = JUMP_SPEED;
        }
        height = f64::max(height + rising, 0.0);
        rising = if height > 0.0 { rising - GRAVITY } else { 0.0 };
        runner.move_to(Point::new(start.x, start.y - height));
        if height == 0.0 {
            tick += 1;
            runner.set_picture(&frames[tick / 5 % frames.len()]);
        }

        clouds.iter().for_each(|cloud| _ = scroll(cloud, 0.5));
        for cactus in &cacti {
            if scroll(cactus, RUNNING_SPEED) {
                score += 1;
                status.set_text(format!("Score: {score}"));
            }
        }
        if cacti.iter().any(|cactus| runner.overlaps(cactus)) {
            status.set_text(format!("Ouch! You scored {score}. Press Enter to run again."));
            while win.try_get_key().is_ok_and(|key| key != Key::Enter) {}
            cacti.iter().for_each(|cactus| cactus.move_by(WIDTH, 0));
            score = 0;
            status.set_text("Score: 0");
        }
        update_at(60);
    }
    Ok(())
}
