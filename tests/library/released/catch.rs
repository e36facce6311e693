//! Catch the dot: the two-window game that the tutorial builds.

use graphwin::*;

const SECONDS: f64 = 20.0;

pub fn main() {
    let panel = GraphWin::new("Score", 200, 120);
    panel.set_position(80, 80);
    let status = Text::new(Point::new(100, 35), "").draw(&panel);
    let quit = Rectangle::new(Point::new(60, 70), Point::new(140, 105)).draw(&panel);
    quit.set_fill("white");
    Text::new(quit.get_center(), "Quit").draw(&panel);

    let field = GraphWin::new("Catch the dot", 300, 300);
    field.set_position(300, 80);
    field.set_background("white");
    let dot = Circle::new(Point::new(150, 150), 15).draw(&field);
    dot.set_fill("red");

    let mut score = 0;
    let end = clock() + SECONDS;
    while panel.is_open() && field.is_open() {
        if panel.check_mouse().is_some_and(|click| quit.contains(click)) {
            break;
        }
        let click = field.check_mouse();
        if clock() < end {
            if click.is_some_and(|click| dot.contains(click)) {
                score += 1;
                dot.move_to(Point::new(randrange(15, 285), randrange(15, 285)));
            }
            status.set_text(format!("Caught: {score}\nSeconds left: {:.0}", end - clock()));
        } else {
            dot.undraw();
            status.set_text(format!("Time is up!\nYou caught {score}."));
        }
        update_at(30);
    }
}
