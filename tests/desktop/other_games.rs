//! Guess Master and Chomper, and what all three games have.

use image::imageops::FilterType;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask};

use crate::screen::{BLACK, GOLD, Place, Process, Screen, WHITE, YELLOW, eventually, until};
use crate::support::{CHOMPER, GUESS_MASTER, PETE, in_project};

const GAME_PANEL: &str = "Save the Block P";
/// On the white plate of a message.
const PLATE: (i32, i32) = (24, 362);

fn circles(letters: &str) -> impl Iterator<Item = (i32, i32)> {
    let places = letters.bytes().map(|letter| i32::from(letter - b'A'));
    places.map(|place| (20 + 30 * (place % 13), if place < 13 { 440 } else { 472 }))
}

fn guess_master<'a>(screen: &'a Screen, words: &str) -> (Process, Place<'a>) {
    screen.home.write("words.txt", words);
    let game = screen.start(GUESS_MASTER, &[]);
    // On a busy machine the window may still be on its way to its place.
    screen.window("Welcome to:");
    game.assert_comes_to_rest();
    let control = screen.window("Welcome to:");
    control.click(70, 80);
    let panel = eventually("a game panel", || screen.titled(GAME_PANEL).pop());
    screen.xdotool(&format!("windowfocus {panel}"));
    (game, control)
}

/// Dismisses a win, and gives the next round's panel.
fn next_round<'a>(screen: &'a Screen, panel: &Place<'_>) -> Place<'a> {
    panel.await_pixel(PLATE.0, PLATE.1, WHITE);
    screen.xdotool("key Return");
    next_panel(screen, panel)
}

fn next_panel<'a>(screen: &'a Screen, panel: &Place<'_>) -> Place<'a> {
    until("the next round", || matches!(screen.titled(GAME_PANEL)[..], [id] if id != panel.id));
    let next = screen.window(GAME_PANEL);
    assert_eq!((next.left, next.top), (panel.left, panel.top), "it opens where the last one stood");
    next
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn guess_master_is_won_and_then_lost_by_rapid_clicks_and_replays() {
    let mut screen = Screen::bare();
    screen.set("GRAPHWIN_RECORD", "recording.txt");
    let (game, control) = guess_master(&screen, "RAIN");
    let panel = screen.window(GAME_PANEL);
    panel.click_all(circles("RBAIN"));
    let panel = next_round(&screen, &panel);
    assert_eq!(screen.home.read("data/graphwin/guess-master-best.txt"), "9\n");

    panel.click_all(circles("BCDEFGHJKLMZ"));
    panel.await_pixel(PLATE.0, PLATE.1, WHITE);
    game.assert_comes_to_rest();
    assert_eq!(screen.titled(GAME_PANEL), [panel.id], "the two extra clicks dismissed nothing");
    assert!(circles("BCDEFGHJKL").all(|(x, y)| panel.pixel(x - 11, y) == GOLD));
    assert!(circles("MZ").all(|(x, y)| panel.pixel(x - 11, y) == BLACK));
    let pictures = [control.pixels(0, 0, 300, 250), panel.pixels(0, 0, 400, 500)];
    crate::assert_replays_to(&screen, GUESS_MASTER, &["Welcome to:", GAME_PANEL], &pictures);

    panel.click(200, 200);
    until("the game panel to close", || screen.titled(GAME_PANEL).is_empty());
    control.click(230, 80);
    game.finish().assert(0, &[]);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn two_hundred_games_of_guess_master_use_no_more_memory_or_windows() {
    let screen = Screen::with_openbox();
    let (game, control) = guess_master(&screen, "GO");
    let (mut panel, mut early) = (screen.window(GAME_PANEL), [0; 3]);
    for round in 1..=220 {
        // A win stays up for a second, so most games are left unfinished.
        if round % 10 == 0 {
            screen.xdotool("key g o");
            panel.await_pixel(PLATE.0, PLATE.1, WHITE);
        }
        // Two places by turns make no double click.
        control.click(50 + 40 * (round % 2), 80);
        panel = next_panel(&screen, &panel);
        if round == 20 {
            early = game.resources();
        }
    }
    game.assert_no_growth_since(early);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn shortcuts_are_no_guesses_even_while_a_piece_falls_and_ctrl_q_quits() {
    let screen = Screen::bare();
    let (game, _) = guess_master(&screen, "GO");
    let panel = screen.window(GAME_PANEL);
    screen.xdotool("key b ctrl+c alt+d g");
    let is_guessed = |letter| circles(letter).all(|(x, y)| panel.pixel(x - 11, y) == GOLD);
    until("the last guess", || is_guessed("G"));
    assert!(is_guessed("B") && !is_guessed("C") && !is_guessed("D"));
    screen.xdotool("key ctrl+q");
    game.finish().assert(0, &[]);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn a_game_panel_is_always_there_between_rounds() {
    for driver in ["thread", "pump"] {
        let mut screen = Screen::with_openbox();
        screen.set("GRAPHWIN_DRIVER", driver);
        let (_game, _) = guess_master(&screen, "GO");
        let mut panel = screen.window(GAME_PANEL);
        // X reports each window that is shown or taken away, in order, however briefly.
        let watch = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        screen.x11.change_window_attributes(screen.root, &watch).unwrap().check().unwrap();
        for _ in 0..5 {
            screen.xdotool("key g o");
            panel = next_round(&screen, &panel);
        }
        let (mut panels, mut rounds) = (1, 0);
        while let Some(event) = screen.x11.poll_for_event().unwrap() {
            match event {
                Event::MapNotify(_) => (panels, rounds) = (panels + 1, rounds + 1),
                Event::UnmapNotify(_) => panels -= 1,
                _ => {}
            }
            assert!(panels > 0, "the desktop showed, with the {driver} driver");
        }
        assert_eq!(rounds, 5);
    }
}

/// A window's icon as X has it: the width, the height, and then `0xAARRGGBB` row by row.
fn icon_of(screen: &Screen, title: &str) -> Vec<u32> {
    let name = screen.x11.intern_atom(false, b"_NET_WM_ICON").unwrap().reply().unwrap().atom;
    let id = screen.window(title).id;
    eventually("an icon", || {
        let request = screen.x11.get_property(false, id, name, AtomEnum::CARDINAL, 0, 1 << 20);
        Some(request.unwrap().reply().ok()?.value32()?.collect())
    })
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn every_window_has_its_games_icon() {
    let screen = Screen::bare();
    let picture = |name: &str| image::open(in_project("data").join(name)).unwrap();
    let chomper = picture("chomper.png").crop(0, 0, 15, 15).resize(45, 45, FilterType::Nearest);
    let games = [
        (PETE, picture("pete-a-maze-icon.png"), &["Game Panel", "The Field"][..]),
        (GUESS_MASTER, picture("guess-master-icon.png"), &["Welcome to:", GAME_PANEL]),
        (CHOMPER, chomper, &["1D Chomper"]),
    ];
    // What cannot be seen may be of any colour.
    let visible = |argb: u32| if argb >> 24 == 0 { 0 } else { argb };
    for (game, picture, titles) in games {
        let picture = picture.into_rgba8();
        let pixels = picture.pixels().map(|pixel| u32::from_be_bytes(pixel.0).rotate_right(8));
        let pixels: Vec<u32> = pixels.map(visible).collect();
        let _game = screen.start(game, &[]);
        for title in titles {
            let icon = icon_of(&screen, title);
            assert_eq!(icon[..2], [picture.width(), picture.height()], "{title}");
            assert!(icon[2..].iter().copied().map(visible).eq(pixels.iter().copied()), "{title}");
            if *title == "Game Panel" {
                screen.xdotool("key Return");
                screen.window(title).await_pixel(250, 115, WHITE);
                screen.xdotool("key a");
            }
            screen.xdotool("key Return");
        }
    }
}

/// The chomper's leftmost yellow pixel.
fn chomper_x(win: &Place<'_>) -> Option<usize> {
    win.pixels(0, 100, 960, 1).iter().position(|pixel| *pixel == YELLOW)
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn chomper_turns_pauses_and_replays() {
    let mut screen = Screen::bare();
    screen.set("GRAPHWIN_RECORD", "recording.txt");
    let game = screen.start(CHOMPER, &[]);
    let win = screen.window("1D Chomper");
    game.assert_comes_to_rest();
    let pause_once = |has_arrived: &dyn Fn(usize) -> bool| {
        until("the chomper to get there", || chomper_x(&win).is_some_and(has_arrived));
        screen.xdotool("key p");
        game.assert_comes_to_rest();
    };
    screen.xdotool("key space");
    pause_once(&|x| x > 100);
    let farthest = chomper_x(&win).unwrap();
    screen.xdotool("key p Return");
    pause_once(&|x| x + 40 < farthest);

    let click = format!("{} click 1", win.point(9, 9));
    screen.xdotool(&format!("key p {click} sleep 0.5 key space sleep 0.1 key space sleep 1 key p"));
    game.assert_comes_to_rest();
    crate::assert_replays_to(&screen, CHOMPER, &["1D Chomper"], &[win.pixels(0, 0, 960, 240)]);
    screen.xdotool("key Escape");
    game.finish().assert(0, &[]);
}

#[test]
#[ignore = "needs real windows, and the packages that .ci/run installs"]
fn chomper_saves_its_high_score_when_the_display_is_lost() {
    let mut screen = Screen::bare();
    let game = screen.start(CHOMPER, &[]);
    let win = screen.window("1D Chomper");
    screen.xdotool("key space");
    eventually("three pellets to be eaten", || chomper_x(&win).filter(|x| *x > 100));
    screen.lose_display();
    game.finish().assert_one_plain_line(&["lost the display"]);
    assert!(screen.home.read("data/graphwin/chomper-best.txt").trim().parse::<u32>().unwrap() >= 3);
}
