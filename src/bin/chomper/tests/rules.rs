//! The rules, with no window. Every number is the spec's.

use graphwin::testing::headless;
use graphwin::{randrange, seed};

use crate::arcade::playing_time;
use crate::effects;
use crate::entity::{Direction, Millis};
use crate::game::{ChomperGame, Pellet, Phase};
use crate::ghost::{Ghost, GhostState};
use crate::player::Player;
use crate::sprites::{BLUE_GHOST, CHOMPER_LEFT, EYES_RIGHT, RED_GHOST_LEFT, WHITE_GHOST};

/// Out of reach, so that a test can watch one thing at a time.
const FAR_AWAY: i32 = 1_000_000;

/// A game in play, with these pellets only.
fn game(player_x: i32, ghost_x: i32, pellets: &[(usize, Pellet)]) -> ChomperGame {
    let mut game = headless(ChomperGame::new);
    game.press();
    (game.player.entity.x, game.ghost.entity.x) = (player_x, ghost_x);
    game.pellets.fill(Pellet::Eaten);
    for &(tile, pellet) in pellets {
        game.pellets[tile] = pellet;
    }
    game.pellets_left = pellets.len();
    game
}

/// A game in whose last millisecond a big pellet was eaten.
fn frightened() -> ChomperGame {
    let mut game = game(0, FAR_AWAY, &[(0, Pellet::Big)]);
    game.pellets_left = 2;
    game.game_tick(1);
    game
}

fn player_after(x: i32, direction: Direction, time: Millis) -> Player {
    let mut player = Player::new(x);
    player.entity.direction = direction;
    (0..time).for_each(|_| player.game_tick());
    player
}

fn ghost_after(mut ghost: Ghost, player_x: i32, time: Millis) -> Ghost {
    (0..time).for_each(|_| ghost.game_tick(player_x));
    ghost
}

#[test]
fn the_first_game_waits_and_a_press_sends_the_player_right() {
    let mut game = headless(ChomperGame::new);
    game.game_tick(5000);
    assert_eq!(
        (game.player.entity.x, game.ghost.entity.x, game.score, game.multiplier),
        (0, 315, 0, 1)
    );
    assert_eq!(game.pellets.iter().filter(|pellet| **pellet == Pellet::Big).count(), 1);
    game.press();
    assert_eq!((game.phase, game.player.entity.direction), (Phase::Playing, Direction::Right));
}

#[test]
fn the_player_steps_every_7_ms_and_chomps_every_200() {
    let x = |time| player_after(0, Direction::Right, time).entity.x;
    assert_eq!([x(6), x(7), x(13), x(14), x(700)], [0, 1, 1, 2, 100]);
    let frame = |time| player_after(0, Direction::Right, time).entity.sprite();
    assert_eq!([frame(199), frame(200), frame(399), frame(400)], [0, 1, 1, 0]);
}

#[test]
fn the_player_wraps_both_ways() {
    assert_eq!([7, 14].map(|time| player_after(319, Direction::Right, time).entity.x), [320, 0]);
    assert_eq!([7, 14].map(|time| player_after(-14, Direction::Left, time).entity.x), [-15, 320]);
}

#[test]
fn the_tile_eaten_depends_on_the_direction() {
    assert_eq!(
        [13, 14, -1, -2].map(|x| player_after(x, Direction::Right, 0).tile()),
        [0, 1, 0, -1]
    );
    assert_eq!([14, 15, 0, -1].map(|x| player_after(x, Direction::Left, 0).tile()), [0, 1, 0, -1]);
    for x in [-10, 316] {
        let mut game = game(x, FAR_AWAY, &[(0, Pellet::Small), (20, Pellet::Small)]);
        game.game_tick(1);
        assert_eq!(game.score, 0);
    }
}

#[test]
fn a_normal_ghost_chases_every_9_ms_within_its_limits() {
    let x = |from, player_x, time| ghost_after(Ghost::new(from), player_x, time).entity.x;
    assert_eq!([x(100, 0, 8), x(100, 0, 9), x(100, 200, 18)], [100, 99, 102]);
    assert_eq!([x(3, -15, 900), x(300, 320, 900), x(315, 320, 900)], [0, 304, 315]);
}

#[test]
fn an_edible_ghost_flees() {
    let mut ghost = Ghost::new(100);
    ghost.frighten();
    assert_eq!(ghost_after(ghost.clone(), 50, 1800).entity.x, 300);
    assert_eq!(ghost_after(ghost, 150, 1800).entity.x, 0);
}

#[test]
fn the_ghost_changes_state_at_the_exact_millisecond() {
    use GhostState::{Edible, Normal, Warning};
    for (time, state) in
        [(0, Edible), (1000, Edible), (1001, Warning), (2000, Warning), (2001, Normal)]
    {
        let mut game = frightened();
        game.game_tick(time);
        assert_eq!(game.ghost.state, state, "{time} ms after the pellet");
    }
}

#[test]
fn the_warning_blinks_every_100_ms() {
    let mut game = frightened();
    for time in 1..=2100 {
        game.game_tick(1);
        let is_white = (1001..=2000).contains(&time) && (time - 1001) % 200 < 100;
        assert_eq!(game.ghost.is_white(), is_white, "{time} ms after the pellet");
    }
}

#[test]
fn another_big_pellet_starts_the_time_again_unless_the_ghost_is_flying() {
    for earlier in [500, 1500] {
        let mut game = frightened();
        game.game_tick(earlier);
        (game.player.entity.x, game.pellets[1], game.pellets_left) = (20, Pellet::Big, 2);
        game.game_tick(1 + 1000);
        assert_eq!(game.ghost.state, GhostState::Edible);
        game.game_tick(1000);
        assert_eq!(game.ghost.state, GhostState::Warning);
        game.game_tick(1);
        assert_eq!(game.ghost.state, GhostState::Normal);
    }
    let mut ghost = Ghost::new(100);
    ghost.get_eaten();
    ghost.frighten();
    assert_eq!(ghost.state, GhostState::FlyingOff);
}

#[test]
fn the_eyes_fly_to_either_edge_and_come_back_away_from_the_player() {
    for (heading, from, last_x) in [(Direction::Right, 4, 2), (Direction::Left, 316, 318)] {
        for (player_x, home) in [(160, 0), (159, 315)] {
            let mut ghost = Ghost::new(from);
            ghost.entity.direction = heading;
            ghost.get_eaten();
            let ghost = ghost_after(ghost, player_x, 17);
            assert_eq!((ghost.entity.x, ghost.state), (last_x, GhostState::FlyingOff));
            let ghost = ghost_after(ghost, player_x, 1);
            assert_eq!((ghost.entity.x, ghost.state), (home, GhostState::Normal));
        }
    }
}

#[test]
fn boxes_collide_only_when_they_overlap_and_eyes_never() {
    for (ghost_x, is_over) in [(115, false), (114, true), (86, true), (85, false)] {
        let mut game = game(100, ghost_x, &[(20, Pellet::Small)]);
        game.game_tick(1);
        assert_eq!(game.phase != Phase::Playing, is_over, "ghost at {ghost_x}");
    }
    let mut game = game(100, 100, &[(20, Pellet::Small)]);
    game.ghost.get_eaten();
    game.game_tick(1);
    assert_eq!((game.phase, game.score), (Phase::Playing, 0));
}

#[test]
fn a_pellet_counts_before_the_collision_and_the_ghosts_points_come_at_once() {
    let mut game = game(30, 40, &[(2, Pellet::Big), (9, Pellet::Small)]);
    game.multiplier = 3;
    headless(|| game.game_tick(1));
    assert_eq!(
        (game.score, game.ghost.state, game.pellets[9]),
        (3 + 6, GhostState::FlyingOff, Pellet::Big)
    );
}

#[test]
fn no_pellet_grows_if_one_is_big_or_none_is_small() {
    for pellets in [&[(8, Pellet::Big), (9, Pellet::Small)][..], &[(8, Pellet::Big)], &[]] {
        let mut game = game(30, 40, pellets);
        let before = game.pellets;
        game.ghost.frighten();
        game.game_tick(1);
        assert_eq!((game.score, game.pellets), (2, before));
    }
}

#[test]
fn the_five_speed_ups_take_effect() {
    let mut game = game(0, FAR_AWAY, &[]);
    for multiplier in 2..=100 {
        game.pellets.fill(Pellet::Eaten);
        (game.player.entity.x, game.pellets[0], game.pellets_left) = (0, Pellet::Small, 1);
        headless(|| game.game_tick(1));
        assert_eq!((game.multiplier, game.pellets_left), (multiplier, 21));

        let ghost_step =
            9 - [5, 10, 20, 40, 80].iter().filter(|at| multiplier >= **at).count() as u64;
        let ghost = ghost_after(game.ghost.clone(), 0, 20 * ghost_step);
        assert_eq!(game.ghost.entity.x - ghost.entity.x, 20, "ghost at x{multiplier}");
        let mut player = game.player.clone();
        (0..20 * if multiplier >= 20 { 6 } else { 7 }).for_each(|_| player.game_tick());
        assert_eq!(player.entity.x - game.player.entity.x, 20, "player at x{multiplier}");
    }
}

#[test]
fn after_the_lock_out_a_press_restarts_everything() {
    let mut game = game(100, 110, &[(20, Pellet::Small)]);
    (game.score, game.multiplier, game.ghost.entity.delay, game.player.entity.delay) =
        (900, 40, 4, 5);
    game.player.reverse();
    game.game_tick(1 + 500);
    game.press();
    assert_eq!(
        (game.phase, game.player.entity.x, game.ghost.entity.x),
        (Phase::Over(500), 100, 110)
    );
    game.game_tick(1);
    game.ghost.frighten();
    headless(|| game.press());
    assert_eq!(
        (game.phase, game.score, game.multiplier, game.pellets_left),
        (Phase::Playing, 0, 1, 21)
    );
    assert_eq!((&game.player, &game.ghost), (&Player::new(15), &Ghost::new(240)));
}

#[test]
fn a_stall_counts_as_one_frame() {
    assert_eq!([7, 17, 34, 3000].map(playing_time), [7, 17, 34, 16]);
}

/// The game at the end of each second, with frames cut at the presses.
fn replay(number: u64, presses: &[Millis], rate: u64) -> Vec<ChomperGame> {
    seed(number);
    let (mut game, mut now, mut seconds) = (ChomperGame::new(), 0, Vec::new());
    let mut presses = presses.iter().peekable();
    for frame in 1..=60 * rate {
        let end = frame * 1000 / rate;
        while let Some(&time) = presses.next_if(|time| **time < end) {
            game.game_tick(time - now);
            game.press();
            now = time;
        }
        game.game_tick(end - now);
        now = end;
        if frame % rate == 0 {
            seconds.push(game.clone());
        }
    }
    seconds
}

#[test]
fn the_frame_rate_does_not_change_the_game() {
    headless(|| {
        for number in 0..5 {
            seed(number);
            let mut presses: Vec<Millis> = (0..90).map(|_| randrange(0, 60_000)).collect();
            presses.sort();
            let at_60 = replay(number, &presses, 60);
            assert!(at_60.iter().any(|game| game.score > 10));
            assert!(
                replay(number, &presses, 30) == at_60 && replay(number, &presses, 144) == at_60
            );
        }
    });
}

#[test]
fn an_hour_of_random_play_keeps_the_pellets_counted() {
    headless(|| {
        let (mut game, mut played, mut ghosts_eaten, mut most_rows) = (ChomperGame::new(), 0, 0, 0);
        while played < 3_600_000 {
            if randrange(0, 50) == 0 {
                game.press();
            }
            let (was_edible, elapsed) = (game.ghost.is_edible(), randrange(1, 30));
            game.game_tick(elapsed);
            played += if game.phase == Phase::Playing { elapsed } else { 0 };
            ghosts_eaten += usize::from(was_edible && game.ghost.state == GhostState::FlyingOff);
            most_rows = most_rows.max(game.multiplier);
            let on_the_map = game.pellets.iter().filter(|pellet| **pellet != Pellet::Eaten).count();
            assert_eq!(game.pellets_left, on_the_map);
            assert!(
                (-15..=320).contains(&game.player.entity.x)
                    && (0..320).contains(&game.ghost.entity.x)
            );
        }
        assert!(ghosts_eaten > 0 && most_rows > 1, "the play must reach the rarer rules");
    });
}

#[test]
fn an_entity_cycles_through_the_sprites_for_its_direction_and_state() {
    let mut player = Player::new(0);
    player.reverse();
    let shown = [(); 3].map(|()| {
        player.entity.next_sprite();
        player.entity.sprite()
    });
    assert_eq!(shown, [CHOMPER_LEFT[1], CHOMPER_LEFT[0], CHOMPER_LEFT[1]]);

    let mut game = frightened();
    for (time, wanted) in [(0, BLUE_GHOST), (1001, WHITE_GHOST), (1000, RED_GHOST_LEFT)] {
        game.game_tick(time);
        game.game_tick(9);
        assert_eq!(game.ghost.entity.sprites, wanted);
    }
    game.ghost.get_eaten();
    assert_eq!(game.ghost.entity.sprite(), EYES_RIGHT[0]);
}

#[test]
fn the_mark_stands_where_the_ghost_then_comes_back() {
    for player_x in (0..320).step_by(20) {
        let mut game = game(player_x, 200, &[]);
        assert_eq!(effects::return_mark(&game), None);
        game.ghost.get_eaten();
        let mark = effects::return_mark(&game).unwrap();
        while game.ghost.state == GhostState::FlyingOff {
            assert_eq!(effects::return_mark(&game), Some(mark));
            game.game_tick(1);
        }
        // At 315 most of the ghost is beyond the edge; the mark is wholly inside.
        assert!(matches!((mark, game.ghost.entity.x), (0, 0) | (305, 315)), "from {player_x}");
    }
}

#[test]
fn points_show_for_a_moment_and_those_in_one_place_are_added_up() {
    let mut game = game(30, 40, &[(2, Pellet::Big)]);
    let on_show = |game: &ChomperGame| -> Vec<u64> {
        effects::points_on_show(game).map(|(award, _)| award.points).collect()
    };
    // The row's last pellet at x1, the ghost at x2, and then the new row's pellet in that place.
    headless(|| game.game_tick(2));
    assert_eq!((on_show(&game), game.score), (vec![1 + 2, 4], 7));
    game.pellets.fill(Pellet::Eaten);
    game.game_tick(400);
    assert!(on_show(&game).is_empty());
}
