//! Each player's record, and its file.

use std::fs;

use super::{BEST_OF_177, Table, walk_to_goal};
use crate::extras::record::{self, Finish};

const HEADER: &str = "name,maze,par,try,score\n";

fn recorded(table: &Table) -> String {
    fs::read_to_string(table.record_file()).unwrap()
}

/// The words of the record's page, with a bar between one Text and the next.
fn page(table: &Table) -> String {
    table.panel.click_text("Record");
    table.app.window("Record").texts().join("|")
}

#[test]
fn another_finish_of_a_maze_is_saved_only_if_it_is_better() {
    let mut table = Table::new(177, b"");
    let field = table.start("Ada");
    walk_to_goal(&field);
    field.type_text("rdddddddddsssssssss");
    assert!(table.panel.shows("No better, so not saved") && table.saved() == "Ada,28\n");
    field.type_text(&format!("rda{BEST_OF_177}"));
    assert_eq!(table.saved(), "Ada,28\nAda,20\n");

    table.restart(177);
    table.start("ada").type_text(&format!("dada{BEST_OF_177}rda{BEST_OF_177}"));
    assert_eq!(table.saved(), "Ada,28\nAda,20\n", "22 and 20 are no better after a restart");
    table.start("Lin");
    table.panel.type_text("l177\ndddddddddsssssssss");
    assert_eq!(table.saved(), "Ada,28\nAda,20\nLin,28\n");
    let lines = "Ada,177,18,1,28\nAda,177,18,3,20\nLin,177,18,1,28\n";
    assert_eq!(recorded(&table), format!("{HEADER}{lines}"));
    table.start("Ada");
    assert!(page(&table).contains("|Mazes finished|1|First tries|0 of 1 made par|On average|10.0"));
}

#[test]
fn a_finish_that_the_score_file_lacks_is_saved_again() {
    let table = Table::new(177, b"");
    let field = table.start("Ada");
    field.type_text(BEST_OF_177);
    fs::write(&table.file, "").unwrap();
    field.type_text("rdddddddddsssssssss");
    assert_eq!(table.saved(), "Ada,28\n");
}

#[test]
fn the_last_players_name_is_offered_after_a_restart() {
    let mut table = Table::new(177, b"Bo,18\n");
    table.panel.type_text("\n\n");
    assert!(table.panel.shows("blank"), "a name in the scores may be anyone's");
    table.panel.type_text(&format!("Ada\n{BEST_OF_177}cLin\ndddddddddsssssssss"));
    table.restart(177);
    table.panel.type_text(&format!("\n\n{BEST_OF_177}"));
    assert!(table.saved().ends_with("\nLin,18\n"));
}

#[test]
fn a_reset_after_a_move_uses_up_the_first_try() {
    let table = Table::new(177, b"");
    table.start("Ada").type_text(&format!("rrsr{BEST_OF_177}"));
    assert!(table.panel.shows("You: 18") && table.panel.shows("perfect!"));
    assert_eq!(recorded(&table), format!("{HEADER}Ada,177,18,2,18\n"));
}

#[test]
fn one_players_look_at_the_best_route_is_no_practice_for_the_next() {
    let table = Table::new(177, b"");
    table.start("Ada").type_text(&format!("{BEST_OF_177}b"));
    table.start("Lin");
    table.panel.type_text(&format!("l177\n{BEST_OF_177}"));
    assert_eq!(table.saved(), "Ada,18\nLin,18\n");
}

#[test]
fn the_record_goes_on_from_the_file_and_the_page_sums_it_up() {
    let table = Table::new(177, b"");
    fs::write(table.record_file(), include_bytes!("../../../../tests/data/record.txt")).unwrap();
    table.start("ADA").type_text(BEST_OF_177);
    let expected = "ADA|Mazes finished|8|First tries|5 of 7 made par|On average|0.9 over par|\
        Daily mazes|2026-12-31|22, perfect!   (try 2)|2026-12-30|24, 4 over par|Click";
    assert!(page(&table).starts_with(expected), "{}", page(&table));

    table.start("Newcomer");
    assert!(page(&table).contains("|0 of 0 made par|Daily mazes|None yet"));
}

#[test]
fn a_record_reads_the_same_after_a_spreadsheet_and_keeps_its_bad_lines() {
    let finish = |maze| Finish { player: "=Zoë, 2".into(), maze, par: 20, attempt: 1, score: 22 };
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("record.txt");
    let forms: [&[u8]; 4] = [
        "name,maze,par,try,score\n\"'=Zoë, 2\",5,20,1,22\n".as_bytes(),
        b"name;maze;par;try;score;\r\n'=Zo\xeb, 2;5,0;20;\"1\";22;\r\n",
        "\u{feff}'=Zoë, 2\t5\t20\t1\t22".as_bytes(),
        // Too few columns, too many, a score under par, and a number that Excel has rounded.
        "\"=Zoë, 2\",5,20,1,22\n\"=Zoë, 2\",20,1,22\n\"=Zoë, 2\",7,20,1,22,9\n\
         \"=Zoë, 2\",8,20,1,2\n\"=Zoë, 2\",1.8E+19,20,1,22\n"
            .as_bytes(),
    ];
    for form in forms {
        fs::write(&file, form).unwrap();
        record::add(&file, &finish(u64::MAX)).unwrap();
        assert_eq!(record::read(&file).unwrap(), [finish(5), finish(u64::MAX)]);
        assert!(fs::read(&file).unwrap().starts_with(form));
    }
}

#[test]
fn a_record_that_cannot_be_used_is_named_and_the_score_is_still_saved() {
    let table = Table::new(177, b"");
    fs::write(table.record_file(), b"\0\0\0").unwrap();
    walk_to_goal(&table.start("Ada"));
    assert!(table.panel.shows("Record not saved: it is a binary") && table.panel.shows("You: 28"));
    assert!(page(&table).contains("record.txt: it is a binary file"));
    assert_eq!((table.saved(), recorded(&table)), ("Ada,28\n".into(), "\0\0\0".into()));
}
