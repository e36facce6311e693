//! The panel's state table, the Field's look, and the keyboard.

use std::fs;

use graphwin::testing::Window;
use graphwin::{Key, Point};

use super::{Table, pete, walk_to_goal};

const RESET: (i32, i32) = (40, 180);
const GREEN_BUTTON: (i32, i32) = (150, 180);
const EXIT: (i32, i32) = (257, 180);

fn press(table: &Table, (x, y): (i32, i32)) {
    table.panel.click(x, y);
}

/// Which of the things that differ between states are shown.
fn controls(table: &Table) -> Vec<&'static str> {
    assert!(table.panel.shows("Pete-A-Maze") && table.panel.shows("EXIT"));
    let all = ["TOP SCORES", "Player Name:", "Score: ", "RESET", "NEW PLAYER", "START!"];
    all.into_iter().filter(|words| table.panel.shows(words)).collect()
}

const INITIAL: [&str; 2] = ["TOP SCORES", "NEW PLAYER"];
const NAMING: [&str; 2] = ["Player Name:", "START!"];
const PLAYING: [&str; 3] = ["Score: ", "RESET", "NEW PLAYER"];
const OVER: [&str; 3] = ["TOP SCORES", "RESET", "NEW PLAYER"];

fn sensors(field: &Window) -> Vec<Vec<Point>> {
    field
        .shapes()
        .into_iter()
        .filter(|shape| shape.fill == "orange")
        .map(|shape| shape.points)
        .collect()
}

#[test]
fn every_row_of_the_state_table() {
    let table = Table::new(1, b"");
    assert_eq!(controls(&table), INITIAL);
    assert_eq!(table.panel.texts().iter().filter(|text| text.ends_with(". -")).count(), 4);
    press(&table, RESET);
    assert_eq!(controls(&table), INITIAL, "a hidden control takes no clicks");

    press(&table, GREEN_BUTTON);
    press(&table, RESET);
    assert_eq!(controls(&table), NAMING);
    table.panel.type_text("  Ada ");
    press(&table, GREEN_BUTTON);
    assert_eq!(controls(&table), PLAYING);
    assert!(table.panel.texts().contains(&"Ada".to_string()));

    let field = table.app.window("The Field");
    let first_maze = sensors(&field);
    field.click(300, 20);
    press(&table, RESET);
    assert_eq!((controls(&table), table.score(), pete(&field)), (PLAYING.into(), 0, (20, 20)));

    walk_to_goal(&field);
    assert_eq!(controls(&table), OVER);
    assert!(table.panel.shows("Ada") && field.shows("Finished! Click to Close"));
    press(&table, RESET);
    assert_eq!((controls(&table), table.score()), (PLAYING.into(), 0));
    assert_eq!((field.texts(), sensors(&field)), (vec![], first_maze.clone()));

    press(&table, GREEN_BUTTON);
    assert_eq!(controls(&table), NAMING);
    assert!(!field.is_open() && table.panel.shows("Ada"));
    table.panel.type_text("Lin");
    press(&table, GREEN_BUTTON);
    let field = table.app.window("The Field");
    assert_ne!(sensors(&field), first_maze);
    walk_to_goal(&field);
    press(&table, GREEN_BUTTON);
    assert_eq!(controls(&table), NAMING);
    let names: Vec<_> = table.saved().lines().map(|line| line[..4].to_string()).collect();
    assert_eq!(names, ["Ada,", "Lin,"], "typing replaces the selected name");
}

#[test]
fn exit_and_the_close_box_end_every_state() {
    let ways_in: [fn(&Table); 4] = [
        |_| {},
        |table| press(table, GREEN_BUTTON),
        |table| drop(table.start("Ada")),
        |table| walk_to_goal(&table.start("Ada")),
    ];
    let ways_out: [fn(&Table); 2] = [|table| press(table, EXIT), |table| table.panel.close()];
    for way_in in ways_in {
        for way_out in ways_out {
            let table = Table::new(1, b"");
            way_in(&table);
            way_out(&table);
            assert!(table.app.has_exited() && table.app.titles().is_empty());
        }
    }
}

#[test]
fn a_blank_name_is_refused_with_a_reason() {
    let table = Table::new(1, b"");
    press(&table, GREEN_BUTTON);
    table.panel.type_text("   ");
    press(&table, GREEN_BUTTON);
    assert_eq!(controls(&table), NAMING);
    assert!(table.panel.shows("blank"));
    assert_eq!(table.app.titles(), ["Game Panel"]);
    table.panel.type_text("A\n");
    assert!(controls(&table) == PLAYING && !table.panel.shows("blank"));
}

#[test]
fn the_help_button_shows_the_rules_in_every_state() {
    let table = Table::new(1, b"");
    for keys in ["", "\n", "Ada\n", "dddddddddsssssssss"] {
        table.panel.type_text(keys);
        let before = controls(&table);
        table.panel.click_text("Help");
        let help = table.app.window("Help");
        assert!(
            ["row or column", "or 3 across", "lowest score wins"].iter().all(|it| help.shows(it))
        );
        help.click(5, 5);
        assert!(!help.is_open() && controls(&table) == before);
    }
}

#[test]
fn a_double_click_presses_the_green_control_once() {
    let table = Table::new(1, b"");
    let double_click = || table.panel.double_click(GREEN_BUTTON.0, GREEN_BUTTON.1);
    double_click();
    assert!(controls(&table) == NAMING && !table.panel.shows("blank"));
    table.panel.type_text("Ada");
    double_click();
    assert_eq!(controls(&table), PLAYING);
    double_click();
    assert_eq!(controls(&table), NAMING);
}

#[test]
fn escape_leaves_naming_and_enter_leaves_a_game_alone() {
    let table = Table::new(1, b"");
    table.panel.type_text("\nAda");
    table.panel.key(Key::Escape);
    assert_eq!(controls(&table), INITIAL);

    let field = table.start("Lin");
    let maze = sensors(&field);
    for key in [Key::Right, Key::Enter, Key::Escape] {
        field.key(key);
    }
    assert_eq!((controls(&table), pete(&field)), (PLAYING.into(), (60, 20)));
    press(&table, GREEN_BUTTON);
    table.panel.type_text("Bob");
    table.panel.key(Key::Escape);
    assert!(controls(&table) == OVER && table.panel.shows("gave up"));
    table.panel.key('r');
    assert!(table.panel.shows("Lin") && sensors(&table.app.window("The Field")) == maze);
}

#[test]
fn n_or_its_button_deals_the_same_player_a_new_maze() {
    let table = Table::new(1, b"");
    let mut field = table.start("Ada");
    for is_finished in [false, true] {
        let maze = sensors(&field);
        field.type_text(if is_finished { "dddddddddsssssssss" } else { "d" });
        if is_finished {
            table.panel.click_text("New maze")
        } else {
            field.key('n')
        }
        field = table.app.window("The Field");
        assert_eq!((table.app.titles().len(), table.score(), pete(&field)), (2, 0, (20, 20)));
        assert!(table.panel.shows("Ada") && sensors(&field) != maze);
    }
}

#[test]
fn only_the_control_under_the_pointer_is_lit() {
    let table = Table::new(1, b"");
    let lit_at = |(x, y)| {
        table.panel.move_pointer(x, y);
        let lit = table.panel.shapes().into_iter().filter(|shape| shape.width > 1);
        lit.map(|shape| shape.fill).collect::<Vec<_>>()
    };
    assert_eq!(lit_at(EXIT), ["red"]);
    assert_eq!(lit_at(GREEN_BUTTON), ["green"]);
    assert!(lit_at(RESET).is_empty(), "RESET is hidden");
    table.start("Ada");
    assert_eq!(lit_at(RESET), ["yellow"]);
    assert!(lit_at((150, 20)).is_empty());
}

#[test]
fn closing_the_field_gives_up_and_reset_reopens_it() {
    let table = Table::new(1, b"");
    let field = table.start("Ada");
    let maze = sensors(&field);
    field.click(300, 20);
    field.close();
    assert_eq!((controls(&table), table.saved()), (OVER.into(), String::new()));
    press(&table, RESET);
    let field = table.app.window("The Field");
    assert_eq!((sensors(&field), pete(&field)), (maze, (20, 20)));
}

#[test]
fn the_field_holds_only_what_the_spec_lists() {
    let table = Table::new(177, b"");
    let field = table.start("Ada");
    let shapes = field.shapes();
    assert_eq!((field.size(), shapes.len()), ((400, 400), 105 + sensors(&field).len()));
    let rings = shapes.iter().filter(|shape| shape.kind == "Circle");
    assert_eq!(rings.map(|ring| ring.center).collect::<Vec<_>>(), [Point::new(380, 380); 2]);
    assert_eq!(shapes.iter().filter(|shape| shape.outline == "light grey").count(), 102);
    assert_eq!(shapes.last().unwrap().points, [Point::new(2, 2), Point::new(38, 38)]);
    for (x, y, color) in [(1, 1, "green"), (20, 20, "gold"), (380, 380, "red"), (60, 60, "white")] {
        assert!(field.pixel(x, y) == color, "{x} {y}");
    }
    // Maze 177 has sensors on A1 and b2.
    assert!(sensors(&field).contains(&vec![Point::new(2, 38), Point::new(38, 43)]));
    assert!(sensors(&field).contains(&vec![Point::new(78, 42), Point::new(83, 78)]));
}

#[test]
fn the_whole_game_plays_by_keyboard_from_either_window() {
    let table = Table::new(177, b"");
    table.panel.type_text("\nwasdrb\n");
    let field = table.app.window("The Field");
    assert!(table.panel.shows("wasdrb") && table.panel.shows("Maze 177"));
    table.panel.type_text("dDsaw");
    field.key(Key::Up);
    assert_eq!(pete(&field), (60, 20));
    field.type_text("rb");
    assert_eq!((pete(&field), table.score()), ((20, 20), 0));
    let lines = || field.shapes().iter().filter(|shape| shape.kind == "Line").count();
    assert_eq!(lines(), 0, "no route before the finish");
    for _ in 0..9 {
        field.key(Key::Right);
        table.panel.key(Key::Down);
    }
    assert!(table.panel.shows("You: ") && field.shows("Finished!"));
    field.type_text("bb");
    let dots = field.shapes().into_iter().filter(|it| it.kind == "Circle" && it.fill == "black");
    assert_eq!((lines(), dots.count()), (18, 18 * 4), "the player's route and a best one");
    field.key(Key::Escape);
    assert!(!field.is_open() && controls(&table) == OVER);
    table.panel.key(Key::Enter);
    assert!(controls(&table) == PLAYING && table.panel.shows("Maze 178 "));
    table.panel.type_text("dddddddddsssssssssc");
    assert_eq!(controls(&table), NAMING);
}

#[test]
fn the_panel_says_what_a_sensor_costs_throughout_a_game() {
    let table = Table::new(177, b"");
    let field = table.start("Ada");
    for keys in ["", "ds", "ddddddddssssssssbr"] {
        field.type_text(keys);
        assert!(table.panel.shows("or 3 across an orange sensor"), "{keys}");
    }
}

#[test]
fn escape_in_any_window_closes_the_help_and_does_no_more() {
    let table = Table::new(1, b"");
    table.panel.key(Key::Enter);
    table.panel.double_click(269, 22);
    assert_eq!(table.app.titles(), ["Game Panel", "Help"]);
    table.panel.key(Key::Escape);
    assert!(table.app.titles() == ["Game Panel"] && controls(&table) == NAMING);
}

#[test]
fn long_names_are_cut_at_twenty_and_stay_inside_the_panel() {
    let table = Table::new(u64::MAX, b"");
    let field = table.start(&"W".repeat(30));
    let is_clear = |x: i32| (45..160).all(|y| table.panel.pixel(x, y) == "light grey");
    assert!(table.panel.shows("WWWWW") && is_clear(2) && is_clear(297));
    walk_to_goal(&field);
    assert!(table.panel.shows("W…") && table.panel.shows("Par ") && is_clear(2) && is_clear(297));
    assert!(table.saved().starts_with(&format!("{},", "W".repeat(20))));
}

#[test]
fn trouble_with_the_file_shows_on_the_panel_and_play_goes_on() {
    let table = Table::new(1, b"Lin,22\n");
    let mut permissions = fs::metadata(&table.file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&table.file, permissions).unwrap();
    walk_to_goal(&table.start("Ada"));
    assert!(
        table.panel.shows("Score not saved: the file is read-only") && table.panel.shows("Lin")
    );
    assert_eq!(table.saved(), "Lin,22\n");
    press(&table, RESET);
    assert_eq!(controls(&table), PLAYING);

    let table = Table::new(1, b"\0\0\0\x01");
    assert!(table.panel.shows("Cannot read the scores"));

    let table = Table::new(1, b"Zo\xeb;20\r\n");
    walk_to_goal(&table.start("Юра A"));
    assert!(table.panel.shows("encoding holds only: ??? A"));
}
