//! The window, the controls and the high score.

use std::fs;
use std::path::Path;

use graphwin::testing::{App, Window};
use graphwin::{Image, Key, Point};
use tempfile::TempDir;

use crate::shared::best_score::BestScore;
use crate::sprites::{BLUE_GHOST, Sprite, WALL};

fn start(file: &Path) -> (App, Window) {
    let file = file.to_path_buf();
    let app = App::start(move || crate::arcade::play(file));
    let win = app.window("1D Chomper");
    (app, win)
}

/// Starts a game, and waits until its first frame of play.
fn set_off(app: &App, win: &Window) {
    win.key(Key::Space);
    while win.shows("Ready") {
        app.wait(1);
    }
}

/// In screen pixels. The player is the topmost image.
fn player_x(win: &Window) -> f64 {
    win.shapes().iter().rfind(|shape| shape.kind == "Image").unwrap().center.x
}

fn number_after(prefix: &str, win: &Window) -> u64 {
    win.texts().iter().find_map(|text| text.strip_prefix(prefix)?.parse().ok()).unwrap()
}

/// Runs straight on until the ghost is met, and gives the score.
fn lose(app: &App, win: &Window) -> u64 {
    win.key(Key::Space);
    while !win.shows("Game Over") {
        app.wait(100);
    }
    number_after("Score: ", win)
}

#[test]
fn the_first_screen_has_the_guides_layout_and_true_labels() {
    let folder = TempDir::new().unwrap();
    let (_app, win) = start(&folder.path().join("best.txt"));
    assert_eq!(win.size(), (960, 240));
    assert_eq!(win.texts()[1..4], ["Score: 0", "x1", "HI: 0"]);
    assert!(win.shows("Press Space"));
    let picture = win.screenshot();
    for (x, y) in (0..960).flat_map(|x| (36..171).map(move |y| (x, y))) {
        assert_eq!(
            picture.get_pixel(x, y),
            picture.get_pixel(x / 3 * 3, y / 3 * 3),
            "a soft edge at {x} {y}"
        );
    }
    assert!(win.pixel(12, 100) == "#ffff00" && win.pixel(3, 50) == "black");
}

#[test]
fn space_enter_and_a_click_each_turn_the_player_round() {
    let folder = TempDir::new().unwrap();
    let (app, win) = start(&folder.path().join("best.txt"));
    set_off(&app, &win);
    app.wait(350);
    let presses: [fn(&Window); 3] =
        [|win| win.key(Key::Space), |win| win.key(Key::Enter), |win| win.click(9, 9)];
    for (press, sign) in presses.into_iter().zip([-1.0, 1.0, -1.0]) {
        press(&win);
        let before = player_x(&win);
        app.wait(0);
        assert!(
            (player_x(&win) - before) * sign > 0.0,
            "it turns in the frame that reads the press"
        );
        app.wait(50);
    }
}

#[test]
fn a_double_click_starts_each_game_with_a_pause_and_no_turn() {
    let folder = TempDir::new().unwrap();
    let (app, win) = start(&folder.path().join("best.txt"));
    for _game in 0..2 {
        win.double_click(9, 9);
        let home = player_x(&win);
        app.wait(500);
        win.key(Key::Space);
        assert!(win.shows("Ready") && player_x(&win) == home);
        app.wait(500);
        assert!(!win.shows("Ready") && player_x(&win) > home);
        while !win.shows("Game Over") {
            app.wait(100);
        }
        app.wait(1000);
    }
}

#[test]
fn a_double_click_ends_a_pause_with_no_turn_but_in_play_it_is_two() {
    let folder = TempDir::new().unwrap();
    let (app, win) = start(&folder.path().join("best.txt"));
    set_off(&app, &win);
    win.key('p');
    for _ in 0..2 {
        win.double_click(9, 9);
        let before = player_x(&win);
        app.wait(100);
        assert!(player_x(&win) > before);
    }
}

#[test]
fn a_press_soon_after_the_lock_out_restarts_once_the_result_has_had_a_second() {
    let time_at_end = |moves: &str| {
        let lose = "key space\nrepeat 9999 until \"Game Over\"\nwait 5\nend";
        let script = format!("{lose}\n{moves}\nkey Escape\nexpect exit");
        let (folder, (send, time)) = (TempDir::new().unwrap(), std::sync::mpsc::channel());
        let file = folder.path().join("best.txt");
        let report = graphwin::testing::play(&script, move || {
            crate::arcade::play(file);
            send.send(graphwin::clock()).unwrap();
        });
        assert!(report.as_ref().unwrap().passed(), "{}", report.unwrap());
        time.recv().unwrap()
    };
    let mashing =
        "wait 450\nclick 9 9\nwait 100\nexpect \"Game Over\"\nclick 9 9\nexpect \"Ready\"";
    let shown_for = time_at_end(mashing) - time_at_end("");
    assert!((0.95..1.1).contains(&shown_for), "{shown_for}");
}

#[test]
fn help_pauses_the_game_and_its_closing_key_is_no_press() {
    let folder = TempDir::new().unwrap();
    let (app, win) = start(&folder.path().join("best.txt"));
    set_off(&app, &win);
    win.key(Key::F(1));
    app.wait(50);
    assert!(win.shows("Paused"));
    app.window("Help").key(Key::Escape);
    assert!(app.titles() == ["1D Chomper"] && win.shows("Paused"));
}

#[test]
fn a_click_on_help_is_no_press_and_escape_then_closes_only_the_help() {
    let folder = TempDir::new().unwrap();
    let (app, win) = start(&folder.path().join("best.txt"));
    win.double_click(902, 209);
    assert!(app.window("Help").shows("How to play") && win.shows("Press Space"));
    win.key(Key::Escape);
    assert_eq!(app.titles(), ["1D Chomper"]);
    set_off(&app, &win);
    win.click_text("F1: help");
    app.wait(50);
    assert!(win.shows("Paused") && app.titles().len() == 2);
}

#[test]
fn the_ghost_is_whole_on_the_first_screen_and_never_the_walls_colour() {
    let folder = TempDir::new().unwrap();
    let (_app, win) = start(&folder.path().join("best.txt"));
    let ghost = win.shapes().into_iter().filter(|shape| shape.kind == "Image").nth_back(1).unwrap();
    assert!((900.0..=960.0 - 22.5).contains(&ghost.center.x), "{ghost:?}");

    let sheet = include_bytes!("../../../../data/chomper.png");
    let sheet = Image::from_bytes(Point::new(0, 0), sheet).unwrap();
    let main_color = |sprite: Sprite| {
        let places = (0..225).map(|at| (15 * sprite + at % 15, at / 15));
        let opaque = places.filter(|(x, y)| sheet.get_alpha(x, y) > 0);
        let colors: Vec<_> = opaque.map(|(x, y)| sheet.get_pixel(x, y)).collect();
        *colors.iter().max_by_key(|it| colors.iter().filter(|other| other == it).count()).unwrap()
    };
    // Green makes up most of a colour's brightness.
    assert!(BLUE_GHOST.iter().all(|ghost| main_color(*ghost).1.abs_diff(main_color(WALL).1) > 100));
}

#[test]
fn a_pause_saves_the_high_score_and_new_hi_stays() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("best.txt");
    fs::write(&file, "1").unwrap();
    let (app, win) = start(&file);
    set_off(&app, &win);
    app.wait(250);
    win.set_focus(false);
    app.wait(50);
    assert_eq!(fs::read_to_string(&file).unwrap(), "3\n");
    assert!(win.shows("Paused") && win.shows("NEW HI"));
}

#[test]
fn p_and_losing_the_focus_pause() {
    let folder = TempDir::new().unwrap();
    let (app, win) = start(&folder.path().join("best.txt"));
    set_off(&app, &win);
    let pauses: [fn(&Window); 2] = [|win| win.key('p'), |win| win.set_focus(false)];
    for pause in pauses {
        app.wait(100);
        pause(&win);
        app.wait(50);
        let before = player_x(&win);
        app.wait(60_000);
        assert!(win.shows("Paused") && player_x(&win) == before);
        win.key('p');
        app.wait(70);
        assert!((20.0..=36.0).contains(&(player_x(&win) - before)), "it goes on from where it was");
    }
}

#[test]
fn the_high_score_is_saved_at_the_end_or_on_quitting_and_survives_a_restart() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("new folder/best.txt");
    let quits: [fn(&Window); 2] = [|win| win.key(Key::Escape), Window::close];
    for (quit, (time, pellets)) in quits.into_iter().zip([(250, 3), (460, 5)]) {
        let (app, win) = start(&file);
        set_off(&app, &win);
        app.wait(time);
        quit(&win);
        app.wait(20);
        assert!(app.has_exited());
        assert_eq!(number_after("HI: ", &start(&file).1), pellets);
    }
    let (app, win) = start(&file);
    let score = lose(&app, &win);
    assert_eq!(
        (number_after("HI: ", &win), fs::read_to_string(&file).unwrap()),
        (score, format!("{score}\n"))
    );
    win.key(Key::Space);
    assert!(win.shows("Game Over"));
    app.wait(501);
    win.key(Key::Space);
    assert!(!win.shows("Game Over"));
}

#[test]
fn points_pop_up_and_the_big_pellet_blinks() {
    let folder = TempDir::new().unwrap();
    let (app, win) = start(&folder.path().join("best.txt"));
    // Only a big pellet is white this far above the middle of its tile.
    let big = (1..21).map(|tile| 28 + 45 * tile).find(|x| win.pixel(x, 97) == "white").unwrap();
    assert!(big > 250, "the chomper must not reach it during this test");
    set_off(&app, &win);
    let is_solid = [(); 3].map(|()| {
        app.wait(110);
        win.pixel(big, 103) == "white"
    });
    assert_eq!(is_solid, [true, false, true]);
    assert!(win.shows("+1"));
}

#[test]
fn the_death_plays_out_within_the_lock_out_and_then_nothing_moves() {
    let folder = TempDir::new().unwrap();
    let (app, win) = start(&folder.path().join("best.txt"));
    lose(&app, &win);
    let x = player_x(&win).clamp(22.0, 937.0) - 22.0;
    let picture_after = |time: i32| {
        app.wait(time);
        let picture = win.screenshot().crop(x, 81, 45, 45);
        (0..45 * 45).map(|at| picture.get_pixel(at % 45, at / 45)).collect::<Vec<_>>()
    };
    let [early, later, last, much_later] = [0, 150, 300, 5000].map(picture_after);
    assert!(early != later && later != last && last == much_later);
    assert!(!win.shows("+"));
}

#[test]
fn new_hi_shows_from_when_the_old_one_is_beaten_until_the_next_game() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("best.txt");
    fs::write(&file, "3").unwrap();
    let (app, win) = start(&file);
    win.key(Key::Space);
    while !win.shows("Game Over") {
        assert_eq!(win.shows("NEW HI"), number_after("Score: ", &win) > 3);
        app.wait(100);
    }
    app.wait(501);
    assert!(win.shows("NEW HI"));
    win.key(Key::Space);
    assert!(!win.shows("NEW HI"));

    fs::write(&file, "9999").unwrap();
    let (app, win) = start(&file);
    lose(&app, &win);
    assert!(!win.shows("NEW HI") && win.shows("HI: 9999"));
}

#[test]
fn the_keys_are_shown_and_no_hint_shares_a_column_with_the_banner() {
    let folder = TempDir::new().unwrap();
    let (app, win) = start(&folder.path().join("best.txt"));
    let assert_apart = || {
        let picture = win.screenshot();
        let column_has =
            |x: i32, color| (171..240).any(|y| picture.get_pixel(x, y) == (color, color, color));
        let banner: Vec<i32> = (0..960).filter(|x| column_has(*x, 255)).collect();
        let (left, right) = (banner[0], banner[banner.len() - 1]);
        let is_clear = |from: i32| {
            (from..from + 20).all(|x| (171..240).all(|y| picture.get_pixel(x, y) == (0, 0, 0)))
        };
        assert!(is_clear(left - 24) && is_clear(right + 4) && win.shows("Esc: quit"));
        let below = win.shapes().into_iter().filter(|shape| shape.center.y > 171.0);
        let mut words = below.filter(|shape| shape.text.as_ref().is_some_and(|it| !it.is_empty()));
        assert!(words.all(|shape| shape.center.y == 209.0), "they stand on one line");
    };
    assert!(win.shows("P: pause"));
    assert_apart();
    win.type_text(" p");
    assert!(win.shows("Paused"));
    assert_apart();
    lose(&app, &win);
    assert_apart();
}

#[test]
fn a_damaged_file_is_set_aside_and_play_goes_on() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("best.txt");
    for (number, damage) in (1..).zip([&b"12O0\n"[..], b"\0\0\0"]) {
        fs::write(&file, damage).unwrap();
        let (app, win) = start(&file);
        assert!(win.shows("cannot be read") && win.shows("HI: 0"));
        let score = lose(&app, &win);
        assert_eq!(fs::read_to_string(&file).unwrap(), format!("{score}\n"));
        assert_eq!(fs::read(folder.path().join(format!("best.damaged-{number}"))).unwrap(), damage);
    }
}

#[test]
fn a_read_only_file_is_kept_and_play_goes_on() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("best.txt");
    fs::write(&file, "\u{feff}2\r\n").unwrap();
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    let (app, win) = start(&file);
    assert!(win.shows("HI: 2"));
    let score = lose(&app, &win);
    assert!(win.shows("could not be saved") && number_after("HI: ", &win) == score);
    assert_eq!(fs::read_to_string(&file).unwrap(), "\u{feff}2\r\n");
}

#[test]
fn games_that_end_at_once_never_lower_the_high_score() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("best.txt");
    let games: Vec<BestScore> = (0..20).map(|_| BestScore::load(file.clone())).collect();
    std::thread::scope(|scope| {
        for (score, mut best) in (1..=20).rev().zip(games) {
            scope.spawn(move || best.offer(score));
        }
    });
    assert_eq!(fs::read_to_string(&file).unwrap(), "20\n");
}
