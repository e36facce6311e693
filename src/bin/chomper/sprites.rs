//! The sprite sheet, and which sprite shows what.

use graphwin::*;

use crate::entity::{Direction, Entity, TILE};
use crate::game::Pellet;
use crate::ghost::{Ghost, GhostState};
use crate::player::Player;

/// Screen pixels for each world pixel.
pub const SCALE: i32 = 3;

/// A place on the sheet, counted in tiles from the left.
pub type Sprite = i32;

// The chomper and the ghost have two frames facing right, then two facing left.
const CHOMPER: Sprite = 0;
const RED_GHOST: Sprite = 4;
// These have two frames each.
const BLUE_GHOST: Sprite = 8;
const WHITE_GHOST: Sprite = 10;
const EYES_RIGHT: Sprite = 12;
const EYES_LEFT: Sprite = 13;
const SMALL_PELLET: Sprite = 14;
const BIG_PELLET: Sprite = 15;
pub const WALL: Sprite = 16;

/// Every sprite, at its size on the screen.
pub fn load() -> Vec<Image> {
    let sheet = Image::from_bytes(Point::new(0, 0), include_bytes!("../../../data/chomper.png"))
        .expect("the built-in sprite sheet is a valid picture");
    (0..=WALL).map(|sprite| sheet.crop(sprite * TILE, 0, TILE, TILE).scaled(SCALE)).collect()
}

fn walking(first: Sprite, entity: &Entity) -> Sprite {
    first + entity.frame() + if entity.direction == Direction::Left { 2 } else { 0 }
}

pub fn of_player(player: &Player) -> Sprite {
    walking(CHOMPER, &player.entity)
}

pub fn of_ghost(ghost: &Ghost) -> Sprite {
    match ghost.state {
        GhostState::Normal => walking(RED_GHOST, &ghost.entity),
        GhostState::FlyingOff if ghost.entity.direction == Direction::Left => EYES_LEFT,
        GhostState::FlyingOff => EYES_RIGHT,
        _ if ghost.is_white() => WHITE_GHOST + ghost.entity.frame(),
        _ => BLUE_GHOST + ghost.entity.frame(),
    }
}

pub fn of_pellet(pellet: Pellet) -> Option<Sprite> {
    match pellet {
        Pellet::Eaten => None,
        Pellet::Small => Some(SMALL_PELLET),
        Pellet::Big => Some(BIG_PELLET),
    }
}
