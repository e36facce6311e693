//! The ghost.

use std::cmp::Ordering;

use crate::entity::{Direction, Entity, Millis, WORLD_WIDTH};
use crate::sprites;

const FIRST_DELAY: Millis = 8;
/// It steps right only while it is left of here.
const RIGHT_LIMIT: i32 = 304;
/// Where it starts, and where it comes back on the right.
pub const RIGHT_HOME: i32 = 315;

/// Both are counted from the big pellet.
const WARNING_AFTER: Millis = 1000;
const NORMAL_AFTER: Millis = 2000;
const BLINK_TIME: Millis = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GhostState {
    Normal,
    Edible,
    Warning,
    FlyingOff,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    pub entity: Entity,
    pub state: GhostState,
    since_big_pellet: Millis,
}

impl Ghost {
    pub fn new(x: i32) -> Ghost {
        Ghost {
            entity: Entity::new(x, Direction::Left, FIRST_DELAY, sprites::RED_GHOST_LEFT),
            state: GhostState::Normal,
            since_big_pellet: 0,
        }
    }

    /// Lets one millisecond pass.
    pub fn game_tick(&mut self, player_x: i32) {
        if self.is_edible() {
            if self.since_big_pellet > NORMAL_AFTER {
                self.state = GhostState::Normal;
            } else if self.since_big_pellet > WARNING_AFTER {
                self.state = GhostState::Warning;
            }
            // Counted after the test, since the pellet was eaten earlier in its first tick.
            self.since_big_pellet += 1;
        }
        let is_step_due = self.entity.tick();
        if is_step_due && self.state == GhostState::FlyingOff {
            self.fly(player_x);
        } else if is_step_due {
            self.walk(player_x);
        }
        self.choose_sprites();
    }

    /// The player has eaten a big pellet.
    pub fn frighten(&mut self) {
        if self.state != GhostState::FlyingOff {
            self.state = GhostState::Edible;
            self.since_big_pellet = 0;
        }
    }

    pub fn get_eaten(&mut self) {
        self.state = GhostState::FlyingOff;
        self.entity.direction = self.entity.direction.reversed();
        self.choose_sprites();
    }

    pub fn is_edible(&self) -> bool {
        matches!(self.state, GhostState::Edible | GhostState::Warning)
    }

    /// In Warning it is white and blue by turns, white first.
    pub fn is_white(&self) -> bool {
        // The count stands at this after the first tick of Warning.
        let first = WARNING_AFTER + 2;
        self.state == GhostState::Warning
            && (self.since_big_pellet - first) % (2 * BLINK_TIME) < BLINK_TIME
    }

    fn choose_sprites(&mut self) {
        self.entity.sprites = match (self.state, self.entity.direction) {
            (GhostState::Normal, Direction::Left) => sprites::RED_GHOST_LEFT,
            (GhostState::Normal, Direction::Right) => sprites::RED_GHOST_RIGHT,
            (GhostState::FlyingOff, Direction::Left) => sprites::EYES_LEFT,
            (GhostState::FlyingOff, Direction::Right) => sprites::EYES_RIGHT,
            _ if self.is_white() => sprites::WHITE_GHOST,
            _ => sprites::BLUE_GHOST,
        };
    }

    /// One pixel toward the player, or away while it is edible.
    fn walk(&mut self, player_x: i32) {
        let toward_player = match player_x.cmp(&self.entity.x) {
            Ordering::Less => Direction::Left,
            Ordering::Greater => Direction::Right,
            Ordering::Equal => return,
        };
        let direction = if self.is_edible() { toward_player.reversed() } else { toward_player };
        self.entity.direction = direction;
        match direction {
            Direction::Left if self.entity.x > 0 => self.entity.x -= 1,
            Direction::Right if self.entity.x < RIGHT_LIMIT => self.entity.x += 1,
            _ => {}
        }
    }

    /// Two pixels toward an edge, and from there back to life on the side away from the player.
    fn fly(&mut self, player_x: i32) {
        let entity = &mut self.entity;
        entity.x += 2 * entity.direction.sign();
        if entity.x <= 0 || entity.x >= WORLD_WIDTH {
            self.state = GhostState::Normal;
            if player_x >= WORLD_WIDTH / 2 {
                (entity.x, entity.direction) = (0, Direction::Right);
            } else {
                (entity.x, entity.direction) = (RIGHT_HOME, Direction::Left);
            }
        }
    }
}
