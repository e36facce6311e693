//! Lost pieces fall together while play goes on, where the assignment waits for each in turn.

use graphwin::*;

/// As fast and as far as the assignment's `drop_piece`, in pixels a second and in pixels.
const SPEED: f64 = 1000.0;
const DISTANCE: f64 = 400.0;

pub struct FallingPiece {
    piece: Polygon,
    home: Point,
    began: f64,
}

impl FallingPiece {
    pub fn begin(piece: Polygon) -> FallingPiece {
        piece.set_fill("red");
        piece.raise();
        FallingPiece { home: piece.get_center(), piece, began: clock() }
    }

    /// Brings it up to date, and says whether it goes on.
    pub fn animate(&self) -> bool {
        let fallen = (SPEED * (clock() - self.began)).min(DISTANCE);
        self.piece.move_to(Point::new(self.home.x, self.home.y + fallen));
        fallen < DISTANCE
    }
}
