//! The chomper.

use crate::entity::{Direction, Entity, Millis, TILE, WORLD_WIDTH};
use crate::sprites::{CHOMPER_LEFT, CHOMPER_RIGHT};

const FIRST_DELAY: Millis = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub entity: Entity,
}

impl Player {
    pub fn new(x: i32) -> Player {
        Player { entity: Entity::new(x, Direction::Right, FIRST_DELAY, CHOMPER_RIGHT) }
    }

    /// Lets one millisecond pass.
    pub fn game_tick(&mut self) {
        let entity = &mut self.entity;
        if !entity.tick() {
            return;
        }
        entity.x += entity.direction.sign();
        if entity.x > WORLD_WIDTH {
            entity.x = 0;
        } else if entity.x < -TILE {
            entity.x = WORLD_WIDTH;
        }
    }

    pub fn reverse(&mut self) {
        self.entity.direction = self.entity.direction.reversed();
        self.entity.sprites = match self.entity.direction {
            Direction::Left => CHOMPER_LEFT,
            Direction::Right => CHOMPER_RIGHT,
        };
    }

    /// The tile that it eats from, which may lie off either end of the map.
    pub fn tile(&self) -> i32 {
        // Plain division would round -1 up to tile 0.
        match self.entity.direction {
            Direction::Left => self.entity.x.div_euclid(TILE),
            Direction::Right => (self.entity.x + 1).div_euclid(TILE),
        }
    }
}
