//! What is only for show. Each effect is worked out from the game, and changes nothing in it.

use crate::entity::{Millis, TILE, WORLD_WIDTH};
use crate::game::{AWARD_TIME, Award, ChomperGame, Pellet, Phase};
use crate::ghost::{Ghost, GhostState};
use crate::sprites::{BIG_PELLET, CHOMPER_DYING, HOLLOW_BIG_PELLET, SMALL_PELLET, Sprite};

const PELLET_BLINK_TIME: Millis = 150;
/// The whole death must fit in the half second in which presses are ignored.
const DYING_SPRITE_TIME: Millis = 100;
const DYING_TIME: Millis = DYING_SPRITE_TIME * (CHOMPER_DYING.len() as Millis - 1);

/// Whether the picture changes with time alone. When it does not, the program can sleep.
pub fn is_moving(game: &ChomperGame) -> bool {
    match game.phase {
        Phase::Playing => true,
        Phase::Over(since) => since < DYING_TIME.max(AWARD_TIME),
        Phase::Waiting | Phase::Paused => false,
    }
}

pub fn pellet_sprite(game: &ChomperGame, pellet: Pellet) -> Option<Sprite> {
    let is_hollow = game.phase == Phase::Playing && game.time / PELLET_BLINK_TIME % 2 == 1;
    match pellet {
        Pellet::Eaten => None,
        Pellet::Small => Some(SMALL_PELLET),
        Pellet::Big if is_hollow => Some(HOLLOW_BIG_PELLET),
        Pellet::Big => Some(BIG_PELLET),
    }
}

pub fn player_sprite(game: &ChomperGame) -> Sprite {
    match game.phase {
        Phase::Over(since) => CHOMPER_DYING[(since.min(DYING_TIME) / DYING_SPRITE_TIME) as usize],
        _ => game.player.entity.sprite(),
    }
}

/// Where the ghost is drawn. By the rules its home on the right is partly out of sight.
pub fn ghost_x(ghost: &Ghost) -> i32 {
    let has_left = ghost.state == GhostState::FlyingOff;
    if has_left { ghost.entity.x } else { ghost.entity.x.min(WORLD_WIDTH - TILE) }
}

/// While the eyes fly off: where the ghost will come back, unless the player turns round first.
pub fn return_mark(game: &ChomperGame) -> Option<i32> {
    if game.ghost.state != GhostState::FlyingOff {
        return None;
    }
    let (mut player, mut ghost) = (game.player.clone(), game.ghost.clone());
    while ghost.state == GhostState::FlyingOff {
        player.game_tick();
        ghost.game_tick(player.entity.x);
    }
    Some(ghost_x(&ghost))
}

/// The points that are on show, each with how much of its time has passed, from 0 to 1.
pub fn points_on_show(game: &ChomperGame) -> impl Iterator<Item = (Award, f64)> {
    let now = game.time + if let Phase::Over(since) = game.phase { since } else { 0 };
    let progress = move |award: &Award| (*award, (now - award.time) as f64 / AWARD_TIME as f64);
    game.awards.iter().map(progress).filter(|(_, progress)| *progress < 1.0)
}
