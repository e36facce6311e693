//! The finish: its message, the routes, the player's row, and practice.

use graphwin::Key;

use super::{BEST_OF_177, Table, pete, play, walk_to_goal};

#[test]
fn the_score_is_saved_once_and_the_next_click_closes_the_field() {
    let table = Table::new(1, b"");
    let field = table.start("Ada");
    walk_to_goal(&field);
    let saved = table.saved();
    field.key(Key::Left);
    assert!(pete(&field) == (380, 380));
    field.click(20, 380);
    assert!(!field.is_open());
    assert_eq!((saved.lines().count(), table.saved()), (1, saved));
}

#[test]
fn neither_early_clicks_nor_a_double_click_close_the_field() {
    for last_moves in ["repeat 4\nclick 380 380 nowait\nend\nwait 0", "double-click 380 380"] {
        let folder = tempfile::TempDir::new().unwrap();
        let file = folder.path().join("scores.txt");
        let script = format!(
            r#"
            type "\nAda\n"
            window "The Field"
            type "dddddddddssssssss"
            {last_moves}
            expect "Finished! Click to Close"
            click 380 380
            expect closed
            "#
        );
        let report = graphwin::testing::play(&script, play(&file, 1));
        let report = report.unwrap();
        assert!(report.passed(), "{report}");
    }
}

#[test]
fn any_click_at_once_acts_only_after_a_second() {
    let cases = [
        ("The Field", "5 5", "windows 1"),
        ("Game Panel", r#""NEW PLAYER""#, r#""START!""#),
        ("Game Panel", r#""RESET""#, r#""Score: 0""#),
    ];
    for (window, target, effect) in cases {
        let folder = tempfile::TempDir::new().unwrap();
        let game = play(&folder.path().join("scores.txt"), 1);
        let script = format!(
            r#"
            type "\nAda\ndddddddddsssssssss"
            window "{window}"
            click {target}
            expect {effect}
            window "Game Panel"
            click "EXIT"
            expect exit
            "#
        );
        let report = graphwin::testing::play(&script, move || {
            game();
            // Each of the 18 moves has taken a frame at most.
            assert!((1.0..1.5).contains(&graphwin::clock()), "{target}: {}", graphwin::clock());
        });
        assert!(report.as_ref().unwrap().passed(), "{}", report.unwrap());
    }
}

#[test]
fn the_players_route_goes_under_the_message() {
    let table = Table::new(1, b"");
    let field = table.start("Ada");
    // With a step back, and then down the column at x = 220, which the message lies across.
    field.type_text("ddddddasssssssssddd");
    assert!(field.shapes().iter().all(|shape| shape.kind != "Line"));
    field.type_text("d");
    table.app.wait(1000);
    let is_blue = |x: i32, y: i32| field.pixel(x, y) == "sky blue";
    assert!((21..=260).all(|x| is_blue(x, 20)) && (220..360).all(|x| is_blue(x, 380)));
    assert!((20..=380).all(|y| is_blue(220, y) != (187..=213).contains(&y)));
    assert!(field.shows("Finished! Click to Close"));
}

#[test]
fn b_shows_the_routes_even_after_the_field_has_closed() {
    let table = Table::new(177, b"");
    let field = table.start("Ada");
    assert!(!table.panel.shows("Best route"));
    walk_to_goal(&field);
    let saved = table.saved();
    field.click(200, 200);
    assert!(!field.is_open() && table.panel.shows("You: 28") && table.panel.shows("10 over par"));

    table.panel.click_text("Best route");
    let field = table.app.window("The Field");
    // Every best route begins with a step right, since the step down is across a sensor.
    assert!(field.pixel(50, 20) == "black" && field.pixel(55, 20) == "sky blue");
    assert!(pete(&field) == (380, 380));
    field.click(200, 200);
    assert!(!field.is_open() && table.saved() == saved);
}

#[test]
fn nothing_hides_the_best_route() {
    let table = Table::new(700_425, b"");
    let field = table.start("Ada");
    field.type_text("dddddddddsssssssssb");
    let dots = field.shapes().into_iter().filter(|it| it.kind == "Circle" && it.fill == "black");
    // The last two lie under Pete.
    let dots: Vec<_> = dots.map(|dot| dot.center).filter(|at| at.x.min(at.y) < 362.0).collect();
    let picture = field.screenshot();
    assert!(dots.len() > 68 && dots.iter().all(|at| picture.get_pixel(at.x, at.y) == (0, 0, 0)));
}

#[test]
fn the_game_just_played_is_marked_in_the_table() {
    // That walk through maze 177 scores 28.
    let cases: [(&str, Option<usize>); 4] = [
        ("", Some(0)),
        ("Lin,30\nAda,28\nBob,20\n", Some(2)),
        ("Lin,20\nBob,21\nCy,28\nDi,29\n", Some(3)),
        ("Lin,20\nBob,21\nCy,22\nAda,28\n", None),
    ];
    for (earlier, place) in cases {
        let table = Table::new(177, earlier.as_bytes());
        walk_to_goal(&table.start("Ada"));
        let shapes = table.panel.shapes();
        let row = |rank| shapes.iter().find(|it| it.text.iter().any(|it| it.starts_with(rank)));
        let ranks = ["1.", "2.", "3.", "4."].map(|rank| row(rank).unwrap());
        let is_marked = |place: &usize| table.panel.pixel(250, ranks[*place].center.y) == "white";
        assert_eq!((0..4).filter(is_marked).collect::<Vec<_>>(), place.as_slice(), "{earlier:?}");
    }
}

#[test]
fn once_a_best_route_is_shown_that_maze_is_only_practice() {
    let table = Table::new(177, b"");
    let field = table.start("Ada");
    walk_to_goal(&field);

    field.type_text("br");
    assert!(table.panel.shows("Practice"));
    field.type_text(BEST_OF_177);
    assert!(table.panel.shows("Practice, so not saved") && table.panel.shows("You: 18"));
    field.click(200, 200);
    table.panel.key('r');
    table.panel.type_text(BEST_OF_177);
    assert_eq!(table.saved(), "Ada,28\n");

    table.panel.key('n');
    assert!(!table.panel.shows("Practice"));
    walk_to_goal(&table.app.window("The Field"));
    assert_eq!(table.saved().lines().count(), 2);
}
