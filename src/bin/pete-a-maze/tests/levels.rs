//! Levels, the daily maze, and choosing them in the panel.

use std::collections::{BTreeSet, HashSet};

use chrono::NaiveDate;
use graphwin::Key;
use graphwin::testing::headless;

use super::{Table, pete, sensors_of};
use crate::assignment::{border_between, move_cost};
use crate::extras::dealer::Dealer;
use crate::extras::level::{self, Level};
use crate::extras::maze::Maze;
use crate::extras::par::Cell;

const ONWARD: [Cell; 2] = [(1, 0), (0, 1)];
const ANY_WAY: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Each step from a cell, with its cost by the assignment's own rule.
fn steps(sensors: &[String], from: Cell, ways: &[Cell]) -> Vec<(u64, Cell)> {
    let cells = ways.iter().map(|way| (from.0 + way.0, from.1 + way.1));
    let cells = cells.filter(|(column, row)| (0..10).contains(column) && (0..10).contains(row));
    cells.map(|to| (move_cost(sensors.contains(&border_between(from, to))), to)).collect()
}

/// Dijkstra's search, which shares nothing with the game's.
fn lowest_score(sensors: &[String], ways: &[Cell]) -> u64 {
    let (mut frontier, mut done) = (BTreeSet::from([(0, (0, 0))]), HashSet::new());
    loop {
        match frontier.pop_first().unwrap() {
            (score, (9, 9)) => return score,
            (score, cell) if done.insert(cell) => {
                frontier.extend(
                    steps(sensors, cell, ways).iter().map(|(cost, to)| (score + cost, *to)),
                );
            }
            _ => {}
        }
    }
}

/// The scores of all the routes that take the cheaper of Right and Down, and either in a tie.
fn greedy_scores(sensors: &[String]) -> BTreeSet<u64> {
    let mut walkers = BTreeSet::from([(0, (0, 0))]);
    for _step in 0..18 {
        let walk_on = |(score, cell)| {
            let steps = steps(sensors, cell, &ONWARD);
            let least = steps.iter().min().unwrap().0;
            steps
                .into_iter()
                .filter(move |step| step.0 == least)
                .map(move |(_, to)| (score + least, to))
        };
        walkers = walkers.into_iter().flat_map(walk_on).collect();
    }
    walkers.into_iter().map(|(score, _)| score).collect()
}

fn level_by_search(maze: &Maze) -> Option<Level> {
    let sensors = sensors_of(maze.number);
    let (par, greedy) = (lowest_score(&sensors, &ANY_WAY), greedy_scores(&sensors));
    assert_eq!(maze.par, par, "maze {}", maze.number);
    if par < lowest_score(&sensors, &ONWARD) {
        Some(Level::Hard)
    } else if !greedy.contains(&par) {
        Some(Level::Medium)
    } else {
        (greedy.len() == 1).then_some(Level::Easy)
    }
}

fn date(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

#[test]
fn each_level_deals_different_mazes_that_have_its_property() {
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        for seed in [0, 177, 654_321, u64::MAX] {
            let mut dealer = Dealer::new(level, seed, NaiveDate::default);
            let mut numbers = HashSet::new();
            for maze in headless(|| [(); 5].map(|()| dealer.deal())) {
                assert_eq!(level_by_search(&maze), Some(level), "maze {}", maze.number);
                assert!(maze.summary.ends_with(level.name()) && numbers.insert(maze.number));
            }
        }
    }
}

#[test]
fn the_best_route_of_a_hard_maze_steps_back_and_makes_par() {
    let maze = headless(|| Maze::deal(Level::Hard.first_from(0)));
    let sensors = sensors_of(maze.number);
    let cost = |step: &[Cell]| move_cost(sensors.contains(&border_between(step[0], step[1])));
    assert_eq!(maze.best_route.windows(2).map(cost).sum::<u64>(), maze.par);
    assert!(maze.best_route.len() > 19 && maze.best_route.ends_with(&[(9, 9)]));
}

/// The numbers were found by a separate implementation of the method in docs/pete-a-maze.md.
#[test]
fn a_date_always_gives_the_same_maze() {
    let days = [
        ("2026-12-30", 20_261_230_038),
        ("2026-12-31", 20_261_231_023),
        ("2027-01-01", 20_270_101_003),
        ("2028-02-29", 20_280_229_037),
        ("2099-07-04", 20_990_704_001),
    ];
    headless(|| {
        for (day, number) in days {
            assert_eq!(level::daily_number(date(day)), number);
            assert_eq!(
                (level::date_of(number), level::date_of(number + 1)),
                (Some(date(day)), None)
            );
        }
        assert_eq!([177, 20_261_301_000, u64::MAX].map(level::date_of), [None; 3]);
    });
    for (_, number) in days {
        assert_eq!(level_by_search(&headless(|| Maze::deal(number))), Some(Level::Medium));
    }
}

#[test]
fn a_level_is_chosen_before_or_during_a_game_and_lasts() {
    let table = Table::new(177, b"");
    table.panel.click_text("NEW PLAYER");
    table.panel.type_text("Ada");
    table.panel.click_text("Level");
    table.panel.click_text("Medium");
    table.panel.click_text("Play");
    assert!(table.panel.shows("Next maze: Medium"));
    table.panel.click_text("START!");
    assert!(table.panel.shows("Ada") && table.panel.shows("Medium"));

    table.panel.click_text("Level");
    table.panel.click_text("Hard");
    table.panel.click_text("Play");
    table.panel.key('n');
    assert!(table.panel.shows("Hard") && table.score() == 0);
}

#[test]
fn a_click_on_a_level_only_selects_it() {
    let table = Table::new(177, b"");
    let field = table.start("Ada");
    field.type_text("dl");
    table.panel.click_text("Hard");
    assert!(field.is_open() && table.panel.shows("a step back"));
    table.panel.click_text("Back");
    assert!(table.panel.shows("Maze 177 ") && (table.score(), pete(&field)) == (1, (60, 20)));
    field.key('n');
    assert!(table.panel.shows("Maze 178 "), "Back takes no choice");
}

#[test]
fn the_green_button_takes_what_is_in_the_chooser() {
    let table = Table::new(177, b"");
    table.panel.type_text("\nAda");
    table.panel.click_text("Level");
    table.panel.type_text("42x");
    table.panel.click_text("START!");
    assert!(table.panel.shows("No maze has that number"));
    table.panel.key(Key::Backspace);
    table.panel.click_text("START!");
    assert!(table.panel.shows("Ada") && table.panel.shows("Maze 42 "));
    table.panel.key('l');
    table.panel.key(Key::Down);
    table.panel.click_text("NEW PLAYER");
    assert!(table.panel.shows("Next maze: Easy"));
}

#[test]
fn every_player_gets_the_daily_maze_and_n_goes_on_to_others() {
    let table = Table::new(177, b"");
    table.panel.key('l');
    table.panel.key(Key::Up);
    table.panel.type_text("\nAda\n");
    assert!(table.panel.shows("Maze of 2026-12-30   Par 20   Daily"));
    table.start("Lin");
    assert!(table.panel.shows("2026-12-30") && !table.panel.shows("20261230038"));
    table.panel.key('n');
    assert!(table.panel.shows("Medium") && !table.panel.shows("2026"));
}

#[test]
fn a_number_can_be_typed_and_a_bad_one_is_refused_with_a_reason() {
    let table = Table::new(1, b"");
    let field = table.start("Ada");
    field.type_text("dl");
    for bad in ["17x", "-3", "1.5", "99999999999999999999"] {
        table.panel.type_text(&format!("{bad}\n"));
        assert!(table.panel.shows("No maze has that number"), "{bad}");
        table.panel.click_text("Any");
        assert!(!table.panel.shows("No maze has that number"));
    }
    table.panel.key(Key::Escape);
    assert!(table.panel.shows("Maze 1 ") && table.score() > 0 && pete(&field) == (60, 20));
    table.panel.type_text("l 177 \n");
    assert!(table.panel.shows("Maze 177   Par 18") && !field.is_open());
}
