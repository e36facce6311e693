//! Bean Bag Toss, by the graphwin developers: a model answer.
//!
//! Step 1: the player chooses an angle and a power, and throws five bags at a red mat.

use graphwin::*;

const BAGS: i32 = 5;
const START_X: f64 = 40.0;
const START_Y: f64 = 270.0;

/// Step 1: answers the controls until QUIT is clicked.
fn main() {
    let controls = create_controls();
    let (lawn, bag) = create_lawn();
    let (mut thrown, mut hits) = (0, 0);
    while controls.win.is_open() && lawn.is_open() {
        // The pause keeps this loop from using the whole processor.
        sleep(0.01);
        let Some(click) = controls.win.check_mouse() else { continue };
        if controls.quit.contains(click) {
            break;
        } else if controls.throw.contains(click) && thrown < BAGS {
            let angle = read_number(&controls.angle, 10.0, 80.0);
            let power = read_number(&controls.power, 20.0, 100.0);
            if let (Some(angle), Some(power)) = (angle, power) {
                let distance = throw_bag(&bag, angle, power);
                thrown += 1;
                if is_hit(distance) {
                    hits += 1;
                }
                show_result(&controls, distance, thrown, hits);
            } else {
                controls.message.set_text("Invalid throw");
            }
        }
    }
}

/// Step 2: the window of controls, and its objects.
struct Controls {
    win: GraphWin,
    angle: Entry,
    power: Entry,
    throw: Rectangle,
    quit: Rectangle,
    score: Text,
    message: Text,
}

/// Step 2: opens the window of controls, and returns its objects.
fn create_controls() -> Controls {
    let win = GraphWin::new("Toss Controls", 260, 300);
    win.set_position(80, 80);
    let angle = draw_entry(&win, 30, "Angle");
    let power = draw_entry(&win, 70, "Power");
    let throw = draw_button(&win, 70, "THROW");
    let quit = draw_button(&win, 190, "QUIT");
    let score = Text::new(Point::new(130, 190), format!("Bags: {BAGS}")).draw(&win);
    let message = Text::new(Point::new(130, 260), "").draw(&win);
    Controls { win, angle, power, throw, quit, score, message }
}

/// Step 2: draws an Entry, with its label on the left.
fn draw_entry(win: &GraphWin, y: i32, label: &str) -> Entry {
    Text::new(Point::new(70, y), label).draw(win);
    Entry::new(Point::new(170, y), 8).draw(win)
}

/// Step 2: draws a Rectangle, with its label in the middle.
fn draw_button(win: &GraphWin, x: i32, label: &str) -> Rectangle {
    let button = Rectangle::new(Point::new(x - 45, 105), Point::new(x + 45, 135)).draw(win);
    Text::new(button.get_center(), label).draw(win);
    button
}

/// Step 3: opens the Lawn, and returns it with the bag.
fn create_lawn() -> (GraphWin, Circle) {
    let lawn = GraphWin::new("The Lawn", 600, 300);
    lawn.set_position(380, 80);
    lawn.set_background("light blue");
    let grass = Rectangle::new(Point::new(0, 280), Point::new(600, 300)).draw(&lawn);
    grass.set_fill("green");
    let mat = Rectangle::new(Point::new(400, 276), Point::new(460, 284)).draw(&lawn);
    mat.set_fill("red");
    let bag = Circle::new(Point::new(START_X, START_Y), 8).draw(&lawn);
    bag.set_fill("orange");
    (lawn, bag)
}

/// Step 4: the number in an Entry, if it has one that is in range.
fn read_number(entry: &Entry, least: f64, most: f64) -> Option<f64> {
    let number: f64 = entry.get_text().trim().parse().ok()?;
    if least <= number && number <= most { Some(number) } else { None }
}

/// Step 5: flies the bag and brings it back, and returns how far it went.
fn throw_bag(bag: &Circle, angle: f64, power: f64) -> f64 {
    let across = 4.0 * power * angle.to_radians().cos();
    let up = 4.0 * power * angle.to_radians().sin();
    let (mut time, landing) = (0.0, up / 100.0);
    while time < landing {
        let height = up * time - 100.0 * time * time;
        bag.move_to(Point::new(START_X + across * time, START_Y - height));
        sleep(0.02);
        time += 0.02;
    }
    bag.move_to(Point::new(START_X, START_Y));
    across * landing
}

/// Step 6: whether a bag that goes so far lands on the mat.
fn is_hit(distance: f64) -> bool {
    (360.0..=420.0).contains(&distance)
}

/// Step 6: shows how the last throw went, and how the game stands.
fn show_result(controls: &Controls, distance: f64, thrown: i32, hits: i32) {
    let (left, accuracy) = (BAGS - thrown, 100.0 * f64::from(hits) / f64::from(thrown));
    let words = format!("Bags: {left}\nDistance: {distance:.0}\nAccuracy: {accuracy:.1}%");
    controls.score.set_text(words);
    controls.message.set_text(if left == 0 { "Game over" } else { "" });
}
