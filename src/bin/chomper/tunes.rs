//! What is heard when.

use crate::game::{ChomperGame, Phase};
use crate::ghost::GhostState;
use crate::shared::sounds::Tune;

pub const READY: Tune = &[(392, 180), (392, 180), (784, 300)];
const PELLETS: [Tune; 2] = [&[(440, 45)], &[(494, 45)]];
const GHOST_FRIGHTENED: Tune = &[(262, 50), (392, 50), (262, 50), (392, 50), (523, 90)];
const GHOST_EATEN: Tune = &[(784, 50), (988, 50), (1319, 140)];
const NEXT_ROW: Tune = &[(523, 60), (659, 60), (784, 120)];
const DEATH: Tune = &[(392, 110), (330, 110), (262, 110), (196, 300)];

/// The sound of the most important thing that has happened in a frame, if anything has.
pub fn of_change(before: &ChomperGame, after: &ChomperGame) -> Option<Tune> {
    let is_flying_off = |game: &ChomperGame| game.ghost.state == GhostState::FlyingOff;
    if before.phase != Phase::Playing {
        None
    } else if matches!(after.phase, Phase::Over(_)) {
        Some(DEATH)
    } else if is_flying_off(after) && !is_flying_off(before) {
        Some(GHOST_EATEN)
    } else if after.ghost.is_edible() && !before.ghost.is_edible() {
        Some(GHOST_FRIGHTENED)
    } else if after.multiplier > before.multiplier {
        Some(NEXT_ROW)
    } else {
        (after.score > before.score).then_some(PELLETS[after.pellets_left % 2])
    }
}
