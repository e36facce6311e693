//! The Block P, and Part 4: dropping a piece of it.

use graphwin::*;

/// The ten pieces of an upright P that is 240 pixels tall, in the order in which they fall.
const PIECES: [&[(i32, i32)]; 10] = [
    // The bowl, clockwise.
    &[(90, 0), (170, 0), (135, 48), (90, 48)],
    &[(170, 0), (210, 38), (210, 73), (148, 73), (148, 60), (135, 48)],
    &[(148, 73), (210, 73), (210, 108), (170, 146), (135, 98), (148, 86)],
    &[(90, 98), (135, 98), (170, 146), (90, 146)],
    // The top slab and the stem.
    &[(0, 0), (90, 0), (90, 48), (0, 48)],
    &[(28, 48), (90, 48), (90, 98), (28, 98)],
    &[(28, 98), (90, 98), (90, 146), (28, 146)],
    &[(28, 146), (90, 146), (90, 192), (28, 192)],
    // The foot.
    &[(59, 192), (120, 192), (120, 240), (59, 240)],
    &[(0, 192), (59, 192), (59, 240), (0, 240)],
];

/// Where the foot's bottom-left corner stands in the game panel.
const FOOT: Point = Point { x: 74.0, y: 346.0 };
/// How far the P leans to the right for each pixel of its height.
const SLANT: f64 = 0.22;

/// Below this a piece is out of sight: the height of the game panel, and its outline.
const OUT_OF_SIGHT: f64 = 502.0;
const FALL_SECONDS: f64 = 0.4;
/// Enough steps a second to keep each to a few pixels.
const FALL_RATE: i32 = 240;

/// Draws the ten pieces in one colour, and returns them.
pub fn draw_block_p(win: &GraphWin, fill: &str) -> Vec<Polygon> {
    let mut pieces = Vec::new();
    for outline in PIECES {
        let mut corners = Vec::new();
        for &(x, y) in outline {
            let height = (240 - y) as f64;
            corners.push(Point::new(FOOT.x + x as f64 + SLANT * height, FOOT.y - height));
        }
        let piece = Polygon::new(corners);
        piece.set_fill(fill);
        pieces.push(piece.draw(win));
    }
    pieces
}

/// Part 4: turns a piece red and lets it fall, a few pixels at a time, until it is out of sight.
pub fn drop_piece(piece: &Polygon) {
    piece.set_fill("red");
    piece.raise();
    let top = piece.get_points().iter().map(|corner| corner.y).fold(OUT_OF_SIGHT, f64::min);
    let distance = OUT_OF_SIGHT - top;

    // Going by the clock makes the fall take as long on a slow machine as on a fast one.
    let start = clock();
    let mut fallen = 0.0;
    while fallen < distance {
        update_at(FALL_RATE);
        let due = distance * (clock() - start) / FALL_SECONDS;
        piece.move_by(0, due - fallen);
        fallen = due;
    }
    piece.undraw();
}
