//! What the player and the ghost have in common.

use crate::sprites::Sprite;

/// A time on the game's own clock, or a length of time.
pub type Millis = u64;

/// The side of a sprite and of a tile, in world pixels.
pub const TILE: i32 = 15;
pub const WORLD_WIDTH: i32 = 320;

const SPRITE_TIME: Millis = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Left = -1,
    Right = 1,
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
        self as i32
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    /// Its left edge, in world pixels.
    pub x: i32,
    pub direction: Direction,
    /// A step comes when more than this has passed since the last.
    pub delay: Millis,
    /// The pictures that it shows by turns.
    pub sprites: &'static [Sprite],
    sprite_index: usize,
    since_step: Millis,
    age: Millis,
}

impl Entity {
    pub fn new(x: i32, direction: Direction, delay: Millis, sprites: &'static [Sprite]) -> Entity {
        Entity { x, direction, delay, sprites, sprite_index: 0, since_step: 0, age: 0 }
    }

    /// Lets one millisecond pass, and says whether it is time for a step.
    pub fn tick(&mut self) -> bool {
        self.age += 1;
        if self.age.is_multiple_of(SPRITE_TIME) {
            self.next_sprite();
        }
        self.since_step += 1;
        let is_due = self.since_step > self.delay;
        if is_due {
            self.since_step = 0;
        }
        is_due
    }

    /// Moves on to its next picture, and from the last to the first.
    pub fn next_sprite(&mut self) {
        self.sprite_index = (self.sprite_index + 1) % self.sprites.len();
    }

    pub fn sprite(&self) -> Sprite {
        // The list may have been changed for a shorter one.
        self.sprites[self.sprite_index % self.sprites.len()]
    }

    /// Whether the two boxes overlap. Touching edges do not.
    pub fn is_colliding(&self, other: &Entity) -> bool {
        (self.x - other.x).abs() < TILE
    }
}
