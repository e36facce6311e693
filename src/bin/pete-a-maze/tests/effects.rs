//! What passes in the Field.

use graphwin::testing::Window;

use super::{BEST_OF_177, Table, pete, play};

/// The left edge of the gold that is on the screen in the top row.
fn gold_edge(field: &Window) -> i32 {
    let picture = field.screenshot();
    (0..400).find(|x| picture.get_pixel(x, 5) == (255, 215, 0)).unwrap()
}

#[test]
fn pete_slides_to_a_cell_that_he_is_in_at_once() {
    let table = Table::new(177, b"");
    let field = table.start("Ada");
    field.key('d');
    assert_eq!((pete(&field), table.score()), ((60, 20), 1));
    let edges = [0, 35, 35, 100].map(|time| {
        table.app.wait(time);
        gold_edge(&field)
    });
    assert!(edges[0] > 3 && edges.is_sorted_by(|a, b| a < b) && edges[3] == 43, "{edges:?}");
}

#[test]
fn a_script_finds_pete_in_his_new_cell_with_no_wait() {
    let script = r#"
        type "\nAda\n"
        window "The Field"
        click 300 20
        expect 1 Shape fill "gold" visible
        expect Rectangle fill "gold" size 36 36 at 60 20 visible
    "#;
    let folder = tempfile::tempdir().unwrap();
    let report =
        graphwin::testing::play(script, play(&folder.path().join("scores.txt"), 1)).unwrap();
    assert!(report.passed(), "{report}");
}

#[test]
fn a_move_does_not_wait_for_the_last_slide() {
    let table = Table::new(177, b"");
    let field = table.start("Ada");
    field.type_text("ddddd");
    assert!(pete(&field) == (220, 20) && gold_edge(&field) < 163);
    table.app.wait(150);
    assert_eq!(gold_edge(&field), 203);
}

#[test]
fn a_sensor_flashes_its_cost_and_nothing_of_it_is_left() {
    let table = Table::new(177, b"");
    let field = table.start("Ada");
    let at_rest = field.shapes().len();
    field.type_text("da");
    assert!(!field.shows("+"));
    // Maze 177 has a sensor on A1.
    field.key('s');
    assert_eq!(field.texts(), ["+3"]);
    table.app.wait(1000);
    assert_eq!((field.shapes().len(), field.pixel(20, 40) == "orange"), (at_rest, true));
    field.type_text("wr");
    assert_eq!((field.shapes().len(), gold_edge(&field)), (at_rest, 3));
}

#[test]
fn only_par_is_celebrated() {
    let table = Table::new(177, b"");
    let field = table.start("Ada");
    field.type_text(&format!("da{BEST_OF_177}"));
    assert!(
        table.panel.shows("You: 20") && table.panel.shows("2 over par") && !field.shows("PAR!")
    );
    field.type_text(&format!("r{BEST_OF_177}"));
    assert!(field.shows("PAR!") && field.shows("Finished! Click to Close"));
    table.app.wait(2000);
    assert_eq!(field.texts(), ["Finished! Click to Close"]);
}
