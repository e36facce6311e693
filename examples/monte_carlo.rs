//! Estimates π by throwing darts at a square. Shows coloured points and `uniform`.

use graphwin::more::*;

const DARTS: i32 = 10_000;
const DARTS_A_FRAME: i32 = 50;

fn main() {
    let win = GraphWin::new("Monte Carlo", 361, 406);
    win.set_background("white");
    win.set_coords(-1.2, -1.5, 1.2, 1.2);
    Rectangle::new(Point::new(-1, -1), Point::new(1, 1)).draw(&win);
    let board = Circle::new(Point::new(0, 0), 1).draw(&win);
    let estimate = Text::new(Point::new(0, -1.25), "").draw(&win);
    estimate.set_size(14);

    let mut hits = 0;
    for thrown in 1..=DARTS {
        let dart = Point::new(uniform(-1, 1), uniform(-1, 1));
        if board.contains(dart) {
            hits += 1;
            dart.draw(&win).set_fill("tomato");
        } else {
            dart.draw(&win).set_fill("steel blue");
        }
        if thrown % DARTS_A_FRAME == 0 {
            // The circle covers π/4 of the square.
            estimate
                .set_text(format!("{thrown} darts: π ≈ {:.3}", 4.0 * hits as f64 / thrown as f64));
            update_at(60);
            if win.is_closed() {
                return;
            }
        }
    }
    board.raise();
    // A click or the close box ends it; which one does not matter.
    let _ = win.try_get_mouse();
}
