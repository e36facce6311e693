use graphwin::*;

fn main() {
    let win = GraphWin::new("My first window", 400, 300);
    win.set_background("white");
    Text::new(Point::new(200, 30), "Click to move the ball").draw(&win);
    let ball = Circle::new(Point::new(200, 150), 20).draw(&win);
    ball.set_fill("gold");

    // This goes on until the window is closed.
    while let Ok(click) = win.try_get_mouse() {
        ball.move_to(click);
    }
}
