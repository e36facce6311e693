//! What the player and the ghost have in common.

/// A time on the game's own clock, or a length of time.
pub type Millis = u64;

/// The side of a sprite and of a tile, in world pixels.
pub const TILE: i32 = 15;
pub const WORLD_WIDTH: i32 = 320;

const FRAME_TIME: Millis = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Left,
    Right,
}

impl Direction {
    pub fn reversed(self) -> Direction {
        match self {
            Direction::Left => Direction::Right,
            Direction::Right => Direction::Left,
        }
    }

    /// What a step of one pixel adds to x.
    pub fn sign(self) -> i32 {
        match self {
            Direction::Left => -1,
            Direction::Right => 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    /// Its left edge, in world pixels.
    pub x: i32,
    pub direction: Direction,
    /// A step comes when more than this has passed since the last.
    pub delay: Millis,
    since_step: Millis,
    age: Millis,
}

impl Entity {
    pub fn new(x: i32, direction: Direction, delay: Millis) -> Entity {
        Entity { x, direction, delay, since_step: 0, age: 0 }
    }

    /// Lets one millisecond pass, and says whether it is time for a step.
    pub fn tick(&mut self) -> bool {
        self.age += 1;
        self.since_step += 1;
        let is_due = self.since_step > self.delay;
        if is_due {
            self.since_step = 0;
        }
        is_due
    }

    /// Which of its two pictures is showing: 0 or 1.
    pub fn frame(&self) -> i32 {
        (self.age / FRAME_TIME % 2) as i32
    }

    /// Whether the two boxes overlap. Touching edges do not.
    pub fn collides_with(&self, other: &Entity) -> bool {
        (self.x - other.x).abs() < TILE
    }
}
