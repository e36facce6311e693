//! The rules of a whole game. Time is passed in, so a game is the same at any frame rate.

use graphwin::more::{choice, randrange};

use crate::entity::{Millis, TILE};
use crate::ghost::{Ghost, GhostState, RIGHT_HOME};
use crate::player::Player;

pub const ROW_LENGTH: usize = 21;

/// The multipliers at which each gets a millisecond quicker.
const GHOST_SPEED_UPS: [u64; 5] = [5, 10, 20, 40, 80];
const PLAYER_SPEED_UP: u64 = 20;
/// Presses this soon after the end were meant for the game that is over.
pub const LOCK_OUT: Millis = 500;
/// How long points that have just been won are remembered, for the screen.
pub const AWARD_TIME: Millis = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pellet {
    Eaten,
    Small,
    Big,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// Before the first press.
    Waiting,
    Playing,
    Paused,
    /// With the time since the end.
    Over(Millis),
}

/// Points that have just been won.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Award {
    pub points: u64,
    pub is_for_ghost: bool,
    /// The left edge of what was eaten, in world pixels.
    pub x: i32,
    pub time: Millis,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChomperGame {
    pub phase: Phase,
    pub player: Player,
    pub ghost: Ghost,
    pub pellets: [Pellet; ROW_LENGTH],
    pub pellets_left: usize,
    pub score: u64,
    pub multiplier: u64,
    /// How long it has been played for, not counting pauses.
    pub time: Millis,
    pub awards: Vec<Award>,
}

impl ChomperGame {
    /// The first game, which waits for a press.
    pub fn new() -> ChomperGame {
        ChomperGame::starting(Phase::Waiting, 0, RIGHT_HOME)
    }

    fn starting(phase: Phase, player_x: i32, ghost_x: i32) -> ChomperGame {
        ChomperGame {
            phase,
            player: Player::new(player_x),
            ghost: Ghost::new(ghost_x),
            pellets: new_row(),
            pellets_left: ROW_LENGTH,
            score: 0,
            multiplier: 1,
            time: 0,
            awards: Vec::new(),
        }
    }

    /// The one button.
    pub fn press(&mut self) {
        match self.phase {
            Phase::Playing => self.player.reverse(),
            Phase::Waiting | Phase::Paused => self.phase = Phase::Playing,
            Phase::Over(time) if time > LOCK_OUT => {
                *self = ChomperGame::starting(Phase::Playing, 15, 240)
            }
            Phase::Over(_) => {}
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        if matches!(self.phase, Phase::Playing | Phase::Paused) {
            self.phase = if paused { Phase::Paused } else { Phase::Playing };
        }
    }

    /// Lets some milliseconds pass, one at a time.
    pub fn game_tick(&mut self, mut elapsed: Millis) {
        while elapsed > 0 && self.phase == Phase::Playing {
            elapsed -= 1;
            self.time += 1;
            self.player.game_tick();
            self.eat_pellet();
            self.ghost.game_tick(self.player.entity.x);
            self.meet_ghost();
        }
        if let Phase::Over(time) = &mut self.phase {
            *time += elapsed;
        }
    }

    fn eat_pellet(&mut self) {
        let Ok(tile) = usize::try_from(self.player.tile()) else { return };
        match self.pellets.get(tile) {
            None | Some(Pellet::Eaten) => return,
            Some(Pellet::Big) => self.ghost.frighten(),
            Some(Pellet::Small) => {}
        }
        self.pellets[tile] = Pellet::Eaten;
        self.pellets_left -= 1;
        self.award(self.multiplier, tile as i32 * TILE, false);
        if self.pellets_left == 0 {
            self.next_row();
        }
    }

    fn award(&mut self, points: u64, x: i32, is_for_ghost: bool) {
        self.score += points;
        self.awards.retain(|award| self.time - award.time < AWARD_TIME);
        // A row's last pellet is followed at once by the new row's in the same place.
        match self.awards.iter_mut().find(|old| (old.x, old.is_for_ghost) == (x, is_for_ghost)) {
            Some(old) => old.points += points,
            None => self.awards.push(Award { points, is_for_ghost, x, time: self.time }),
        }
    }

    fn next_row(&mut self) {
        self.pellets = new_row();
        self.pellets_left = ROW_LENGTH;
        self.multiplier += 1;
        if GHOST_SPEED_UPS.contains(&self.multiplier) {
            self.ghost.entity.delay -= 1;
        }
        if self.multiplier == PLAYER_SPEED_UP {
            self.player.entity.delay -= 1;
        }
    }

    fn meet_ghost(&mut self) {
        if self.ghost.state == GhostState::FlyingOff
            || !self.player.entity.is_colliding(&self.ghost.entity)
        {
            return;
        }
        if !self.ghost.is_edible() {
            self.phase = Phase::Over(0);
            return;
        }
        self.award(2 * self.multiplier, self.ghost.entity.x, true);
        self.ghost.get_eaten();
        let small: Vec<usize> =
            (0..ROW_LENGTH).filter(|tile| self.pellets[*tile] == Pellet::Small).collect();
        if !self.pellets.contains(&Pellet::Big) && !small.is_empty() {
            self.pellets[*choice(&small)] = Pellet::Big;
        }
    }
}

fn new_row() -> [Pellet; ROW_LENGTH] {
    let mut row = [Pellet::Small; ROW_LENGTH];
    row[randrange(0, ROW_LENGTH)] = Pellet::Big;
    row
}
