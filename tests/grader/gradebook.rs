//! Mocks of the sites' gradebooks. The work is in PDFs, so nothing is built.

use std::fs;

use crate::projects::*;
use crate::support::{Home, Outcome};

/// Everyone has 5.5 but the last, whose manual row is not marked.
fn class_of(names: &[&str]) -> Home {
    let home = Home::new();
    home.write("rubric.txt", format!("rubric \"Lab 1\"\n{RUBRIC}"));
    write_all(&home, "class", &names.iter().map(|name| (name.to_string(), Vec::new())).collect());
    grade_unbuilt(&home, &["class"]);
    let students = columns(&home, &["submission"]);
    for (place, student) in students.iter().enumerate() {
        let style = if place + 1 < students.len() { "2.5" } else { "" };
        write_marks(&home, student, &[("points", "3"), ("Style", style)]);
    }
    home
}

/// `@` in the export is an empty cell that must get the total, and no other byte may change.
#[track_caller]
fn assert_filled(home: &Home, export: &str, total: &str, options: &[&str]) -> Outcome {
    home.write("export.csv", export.replace('@', "").replace('&', "@"));
    let outcome = grade_unbuilt(home, &[&["--gradebook", "export.csv"], options].concat());
    assert_eq!(
        home.read("out/gradebook.csv"),
        export.replace('@', total).replace('&', "@"),
        "{outcome:?}"
    );
    outcome
}

const CANVAS: &str = "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (5521)\r\n\
    ,,,,,Manual Posting\r\n    Points Possible,,,,,6.50\r\n\
    \"Quill, Ada\",101,102,aquill,A,@\r\n\"Quill, Ada\",77,007,aquill2,A,\r\n\
    \"Reed, Bo\",102,101,breed,A,EX\r\n\"Stone, Cy\",103,,cstone,A,\r\n";

#[test]
fn canvas_gets_no_other_column_of_marks_back() {
    let home = class_of(&["quillada_101_9001_a.pdf", "stonecy_103_9003_a.pdf"]);
    let export = "Student,ID,SIS Login ID,Root Account,Section,Notes,Quiz (5520),Lab 1 (5521),Current Score\n    \
        Points Possible,,,,,,10.00,6.50,(read only)\n\"Quill, Ada\",101,aq,r,A,\"a,\nb\",9.00,,90.00\n";
    home.write("export.csv", export);
    grade_unbuilt(&home, &["--gradebook", "export.csv"]);
    let filled = "Student,ID,SIS Login ID,Root Account,Section,Lab 1 (5521)\n    \
        Points Possible,,,,,6.50\n\"Quill, Ada\",101,aq,r,A,5.5\n";
    assert_eq!(home.read("out/gradebook.csv"), filled);
}

#[test]
fn a_column_out_of_other_points_waits_to_be_told_how() {
    let home = class_of(&["quillada_101_9001_a.pdf", "stonecy_103_9003_a.pdf"]);
    let export = CANVAS.replace("6.50", "100");
    home.write("export.csv", export.replace('@', ""));
    grade_unbuilt(&home, &["--gradebook", "export.csv"])
        .assert(2, &["out of 100", "--scale", "--as-is"]);
    assert!(!home.path("out/gradebook.csv").exists());
    // 5.5 of 6.5.
    assert_filled(&home, &export, "84.62", &["--scale"]).assert(0, &[]);
    assert_filled(&home, &export, "5.5", &["--as-is"]).assert(0, &[]);
}

#[test]
fn blackboards_cells_that_await_a_mark_are_filled_whatever_was_there_before() {
    let names =
        ["a", "b", "c", "d", "z"].map(|it| format!("Lab_{it}_attempt_2026-10-01-10-00-00_a.pdf"));
    let home = class_of(&names.each_ref().map(|it| &**it));
    let export = |[a, b, c]: [&str; 3]| {
        format!("Username,Lab [Total Pts: 6.5 Score] |1\na,{a}\nb,{b}\nc,{c}\nd,(away)\n")
    };
    home.write("export.csv", export(["Needs Grading", "Needs Grading(2.00)", "In Progress(1.00)"]));
    grade_unbuilt(&home, &["--gradebook", "export.csv"]);
    assert_eq!(home.read("out/gradebook.csv"), export(["5.5"; 3]));
}

#[test]
fn canvas_is_joined_by_id_and_what_is_excused_or_unfinished_is_left_and_listed() {
    let home =
        class_of(&["quillada_101_9001_a.pdf", "reedbo_102_9002_a.pdf", "stonecy_103_9003_a.pdf"]);
    let outcome = assert_filled(&home, CANVAS, "5.5", &[]);
    outcome.assert(
        0,
        &[
            "\"stonecy\" is not filled in: 1 manual row",
            "\"EX\" in the gradebook",
            "\"Quill, Ada\" is in the gradebook, but no work",
        ],
    );

    let european = "Student;ID;SIS Login ID;Section;Lab (1)\n    Points Possible;;;;6,50\nQuill, Ada;101;aq;A;@\n";
    assert_filled(&home, european, "5,5", &[])
        .assert(2, &["\"reedbo\" is left out of the gradebook: no row has that id"]);
}

#[test]
fn moodle_is_joined_by_participant_or_group_and_its_course_gradebook_by_name() {
    let home = class_of(
        &["Ada Quill_201", "Team 1_203", "Zed Young_204"]
            .map(|it| format!("{it}_assignsubmission_file/a.pdf"))
            .each_ref()
            .map(|it| &**it),
    );
    let worksheet = "Identifier,\"Full name\",Group,Grade,\"Maximum Grade\",\"Last modified (grade)\"\n\
        \"Participant 201\",\"Ada Quill\",,@,6.50,-\n\"Participant 202\",\"Bo Reed\",\"Team 1\",@,6.50,-\n\
        \"Participant 203\",\"Cy Stone\",,,6.50,-\n\"Participant 204\",\"Zed Young\",,,6.50,-\n";
    assert_filled(&home, worksheet, "5.5", &[]).assert(0, &["needs a fresh worksheet"]);
    let course = "First name,Last name,ID number,Email address,Assignment: Lab 1 (Real),Course total (Real)\n\
        Ada,Quill,204,a&example.edu,@,-\nZed,Young,201,z&example.edu,,-";
    assert_filled(&home, course, "5.5", &[]).assert(2, &["\"Team 1\" is left out"]);
}

#[test]
fn blackboard_keeps_its_quotes_and_its_utf_16() {
    let home = class_of(&[
        "Lab_aquill_attempt_2026-10-01-10-00-00_a.pdf",
        "Lab_breed_attempt_2026-10-01-10-00-00_a.pdf",
    ]);
    let export = "\u{feff}\"Last Name\",\"First Name\",\"Username\",\"Total [Total Pts: up to 9 Score] |1\",\"Maze [Total Pts: 6.5 Score] |2\"\n\
        \"Quill\",\"Adá\",\"aquill\",\"\",\"@\"\n\"Reed\",\"Bo\",\"breed\",\"\",\"Needs Grading\"\n";
    assert_filled(&home, export, "5.5", &[]).assert(0, &[]);
    let utf_16 = |cell| {
        Vec::from_iter(
            export.replace(',', "\t").replace('@', cell).encode_utf16().flat_map(u16::to_le_bytes),
        )
    };
    home.write("export.xls", utf_16("Needs Grading"));
    grade_unbuilt(&home, &["--gradebook", "export.xls"]).assert(0, &[]);
    assert_eq!(fs::read(home.path("out/gradebook.csv")).unwrap(), utf_16("5.5"));
}

#[test]
fn two_students_of_one_name_are_left_out_until_the_teacher_gives_an_id() {
    let names = ["1-5 - Ada Quill", "2-5 - breed Bo Reed", "3-5 - Zed Young"]
        .map(|it| format!("{it} - Oct 1, 2026 100 PM/a.pdf"));
    let home = class_of(&names.each_ref().map(|it| &**it));
    let export = "OrgDefinedId,Username,Last Name,First Name,Lab 1 Points Grade <Numeric MaxPoints:6.5>,End-of-Line Indicator\n\
        #11,#aq1,Quill,Ada,,#\n#12,#aq2,Quill,Ada,?,#\n#13,#breed,Reed,Bo,@,#\n#14,#zy,Young,Zed,,#\n";
    assert_filled(&home, &export.replace('?', ""), "5.5", &[])
        .assert(2, &["2 rows have that name"]);
    write_marks(&home, "Ada Quill", &[("id", "aq2")]);
    assert_filled(&home, &export.replace('?', "@"), "5.5", &[]).assert(0, &[]);
}

#[test]
fn work_belongs_to_the_one_student_whose_id_or_name_stands_in_its_name() {
    let export = "First name,Surname,ID number,Email address,Assignment: Lab 1 (Real)\n\
        Ada,Quill,500111,aq77&example.com,?\nAda,Quill,500112,aq7&example.com,\nBo,Reed,5,br&example.com,\n";
    for (name, is_hers) in [
        ("aq77 Ada Quill_70312_assignsubmission_file/a.pdf", true),
        ("Quill, Ada (500111) F26_70312_assignsubmission_file/a.pdf", true),
        ("11-90 - Quill Ada 500111- Oct 5, 2026 905 PM/a.pdf", true),
        ("maze-AQ77-final.pdf", true),
        ("aq777.pdf", false),
        ("Ada Quill.pdf", false),
        ("aq77 and Bo Reed.pdf", false),
    ] {
        let home = class_of(&[name, "zed.pdf"]);
        assert_filled(&home, &export.replace('?', if is_hers { "@" } else { "" }), "5.5", &[]);
    }
}

#[test]
fn a_first_name_is_nobodys_user_name_and_a_whole_name_beats_a_part() {
    let home = class_of(&["David Kim.pdf", "Maria Garcia Lopez.pdf", "zed.pdf"]);
    let export = "Username,First Name,Last Name,Lab 1 Points Grade\n#david,David,Ross,\n\
        #mg,Maria,Garcia,\n#mgl,Maria,Garcia Lopez,@\n";
    assert_filled(&home, export, "5.5", &[]).assert(2, &["\"David Kim\" is left out"]);
}

#[test]
fn a_number_in_a_groups_name_gives_no_stranger_its_mark() {
    let export = "Student,ID,Section,Lab 1 (1)\n\"Stone, Cy\",4419,A,?\n\"Vale, Ed\",101,A,\n";
    let home = class_of(&["team_101_4419_902115_a.pdf", "team_102_4420_902116_a.pdf"]);
    assert_filled(&home, &export.replace('?', "@"), "5.5", &[]);
    // Nothing here says which number is the id.
    let home = class_of(&["team_101_4419_902115_a.pdf", "zed_300_4420_902116_a.pdf"]);
    assert_filled(&home, &export.replace('?', ""), "5.5", &[])
        .assert(2, &["several numbers", "#101"]);
    write_marks(&home, "team", &[("id", "#4419")]);
    assert_filled(&home, &export.replace('?', "@"), "5.5", &[]);
}

#[test]
fn moodles_anonymous_work_and_its_cleaned_group_names_are_found() {
    let names = ["Participant_201", "RD 1_203", "Zed_9"]
        .map(|it| format!("{it}_assignsubmission_file/a.pdf"));
    let worksheet = "Identifier,Full name,Group,Grade\nParticipant 201,Ada Quill,,@\n\
        Participant 202,Bo Reed,R:D 1,@\nParticipant 203,Cy Stone,,\n";
    assert_filled(&class_of(&names.each_ref().map(|it| &**it)), worksheet, "5.5", &[]);
}

#[test]
fn a_column_in_doubt_is_never_guessed() {
    let home = class_of(&["quillada_101_9001_a.pdf", "stonecy_103_9003_a.pdf"]);
    let export = CANVAS.replace("Lab 1", "Lab 1 again");
    home.write("export.csv", export.replacen("\r\n", ",Quiz (5520)\r\n", 1));
    grade_unbuilt(&home, &["--gradebook", "export.csv"])
        .assert(2, &["--column", "Quiz (5520)", "Lab 1 again (5521)"]);
    grade_unbuilt(&home, &["--gradebook", "export.csv", "--column", "ID"])
        .assert(2, &["no column \"ID\""]);
    assert!(!home.path("out/gradebook.csv").exists());
    assert_filled(&home, &export, "5.5", &["--column", "lab 1 again"]).assert(0, &[]);
    grade_unbuilt(&home, &["--gradebook", "out/gradebook.csv"]).assert(2, &["another name"]);
}

#[test]
fn a_namesake_with_other_ids_gets_nothing_and_the_teachers_own_ids_and_rows_count() {
    let home = Home::new();
    home.write("rubric.txt", RUBRIC);
    let metadata = "1.pdf:\n  :submitters:\n  - :name: Wei Chen\n    :sid: '777'\n";
    write_all(&home, "class", &files("", &[("1.pdf", ""), ("submission_metadata.yml", metadata)]));
    grade_unbuilt(&home, &["class"]);
    write_marks(&home, "Wei Chen", &[("points", "3"), ("Style", "2.5")]);
    let export = "Student,ID,SIS User ID,Section,Lab (1)\nChen Wei,1,0777,A,?\nThorn Di,2,44,A,?\n";
    assert_filled(&home, &export.replace('?', ""), "5.5", &[]).assert(2, &["no row has that id"]);

    write_marks(&home, "Wei Chen", &[("id", "'0777")]);
    home.write("out/marks.csv", home.read("out/marks.csv") + "on paper,3.5,,,,,,2,,44,,,,,\n");
    assert_filled(&home, &export.replace('?', "@"), "5.5", &[]).assert(0, &[]);
}
