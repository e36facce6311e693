//! A first program: one window, three shapes and a click.

use graphwin::*;

pub fn main() {
    let win = GraphWin::new("Hello", 320, 240);
    win.set_background("light sky blue");

    let sun = Circle::new(Point::new(260, 55), 30);
    sun.set_fill("gold");
    sun.draw(&win);

    let grass = Rectangle::new(Point::new(0, 190), Point::new(320, 240));
    grass.set_fill("forest green");
    grass.set_outline("");
    grass.draw(&win);

    let greeting = Text::new(Point::new(160, 130), "Hello! Click to move the sun.");
    greeting.set_size(14);
    greeting.draw(&win);

    sun.move_to(win.get_mouse());
    greeting.set_text("Click again to close.");
    win.get_mouse();
}
