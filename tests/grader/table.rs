//! `marks.csv` as teachers write in it. The work is in PDFs, so nothing is built.

use std::fs;

use crate::projects::*;
use crate::support::{Home, in_project};

/// Ada has 3 + 2.5 - 1, and Zoë has nothing yet.
fn marked_class() -> Home {
    let home = Home::new();
    home.write("rubric.txt", RUBRIC);
    write_all(&home, "class", &files("", &[("Ada.pdf", ""), ("Zoë.pdf", "")]));
    grade_unbuilt(&home, &["class"]).assert(2, &[]);
    write_marks(
        &home,
        "Ada",
        &[("points", "3"), ("Style", "2.5"), ("adjust", "-1"), ("comment", "Très bien")],
    );
    home
}

const MARKS: [&str; 5] = ["submission", "Style", "adjust", "comment", "total"];

#[test]
fn new_columns_are_last_and_excel_is_told_the_encoding() {
    let home = marked_class();
    grade_unbuilt(&home, &[]);
    let headings = "submission,points,out_of,manual,result,It greets,'=It ends,Style,name,id,late,notes,adjust,comment,total";
    assert!(home.read("out/marks.csv").starts_with(&format!("\u{feff}{headings}\n")));
}

#[test]
fn marks_are_kept_however_a_spreadsheet_saved_them() {
    let text = "Comment ,total,STYLE,submission,adjust,points\r\n\r\n,,1,Zoë,,\r\nTrès bien,,2.50,Ada, -1 ,3\r\n,,,,,\r\n";
    let utf_16 = format!("\u{feff}{}", text.replace(',', "\t"));
    let saved: [(Vec<u8>, &str); 5] = [
        (text.into(), "."),
        (text.chars().map(|it| it as u8).collect(), "."),
        (text.replace('ë', "?").replace("\r\n", "\r").into(), "."),
        (utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect(), "."),
        (format!("sep=;\n{}", text.replace(',', ";").replace('.', ",")).into(), ","),
    ];
    for (bytes, point) in saved {
        let home = marked_class();
        home.write("out/marks.csv", bytes);
        grade_unbuilt(&home, &["class"]);
        let rows = [format!("Ada|2{point}5|-1|Très bien|4{point}5"), "Zoë|1|||".into()];
        assert_eq!(columns(&home, &MARKS), rows);
    }
}

#[test]
fn a_cell_in_doubt_is_kept_and_named_and_holds_back_the_total() {
    for (heading, cell, words) in [
        ("Style", "good", "not a number"),
        ("Style", "30", "from 0 to 3"),
        ("adjust", "-10%", "not a number"),
        ("manual", "2", "where graphwin has 3"),
    ] {
        let home = marked_class();
        write_marks(&home, "Ada", &[(heading, cell)]);
        for _ in 0..2 {
            grade_unbuilt(&home, &[]).assert(2, &["\"Ada\"", heading, words]);
            let row = &table_of(&home)[0];
            assert_eq!((row[heading].trim_start_matches('\''), &*row["total"]), (cell, ""));
        }
    }
}

#[test]
fn a_table_whose_cells_have_slipped_is_refused_and_left_alone() {
    for (from, to, words) in [("2.5", "2,5", "more cells"), ("Très", "\"Très", "quote")] {
        let home = marked_class();
        let slipped = home.read("out/marks.csv").replace(from, to);
        home.write("out/marks.csv", &slipped);
        grade_unbuilt(&home, &[]).assert(2, &["row 2", words]);
        assert_eq!(home.read("out/marks.csv"), slipped);
    }
}

#[test]
fn a_comment_stays_text_and_the_teachers_own_columns_and_rows_are_kept() {
    let home = marked_class();
    write_marks(&home, "Ada", &[("comment", "=1+1, <b>\"so\"</b>\nsee me")]);
    let table = home.read("out/marks.csv").replacen("total\n", "total,seen\n", 1)
        + "Average,2,,,,,,,,,,,,,,-1\n";
    home.write("out/marks.csv", table);
    for _ in 0..2 {
        grade_unbuilt(&home, &[]);
        let rows = ["Ada|'=1+1, <b>\"so\"</b>\nsee me|", "Zoë||", "Average||-1"];
        assert_eq!(columns(&home, &["submission", "comment", "seen"]), rows);
    }
    for page in ["out/Ada/report.html", "out/for the teacher/Ada.html"] {
        assert!(
            home.read(page).contains(">=1+1, &lt;b&gt;") && home.read(page).contains("4.5 of 6.5")
        );
    }
}

#[test]
fn a_spreadsheet_that_was_open_all_along_loses_nobody() {
    let home = marked_class();
    grade_unbuilt(&home, &[]);
    let open = home.read("out/marks.csv");
    write_marks(&home, "Ada", &[("adjust", "0")]);
    write_all(&home, "late", &files("", &[("Bo.pdf", "")]));
    home.write("out/~$marks.csv", "");
    grade_unbuilt(&home, &["late"]).assert(2, &["is open in a spreadsheet"]);
    home.write("out/marks.csv", open.replace(",-1,", ",-2,"));
    grade_unbuilt(&home, &[]);
    assert_eq!(columns(&home, &["submission", "total"]), ["Ada|3.5", "Bo|", "Zoë|"]);
}

#[test]
fn a_student_leaves_only_when_both_the_row_and_the_report_are_deleted() {
    let home = marked_class();
    let without_zoe = home.read("out/marks.csv").split("Zoë").next().unwrap().to_string();
    for (deletes_report, count) in [(false, 2), (true, 1)] {
        home.write("out/marks.csv", &without_zoe);
        if deletes_report {
            fs::remove_dir_all(home.path("out/Zoë")).unwrap();
        }
        grade_unbuilt(&home, &[]);
        assert_eq!(table_of(&home).len(), count);
    }
}

#[test]
fn marks_under_a_renamed_row_are_kept_and_another_assignment_is_refused() {
    let home = marked_class();
    home.write("rubric.txt", RUBRIC.replace("Style", "Design"));
    grade_unbuilt(&home, &[]).assert(2, &["\"Style\" is no longer in the rubric"]);
    assert_eq!(columns(&home, &["Style", "Design", "total"])[0], "2.5||");
    home.write("rubric.txt", format!("rubric \"Lab 2\"\n{}", RUBRIC.replace("It ", "Lab 2 ")));
    grade_unbuilt(&home, &["class"]).assert(2, &["choose another --out"]);
}

#[test]
fn a_table_of_version_1_opens_whole() {
    let home = Home::new();
    home.write("rubric.txt", RUBRIC);
    fs::create_dir(home.path("out")).unwrap();
    fs::copy(in_project("tests/data/marks-a9a41d7.csv"), home.path("out/marks.csv")).unwrap();
    write_all(
        &home,
        "class",
        &files("reedbo_LATE_102_", &[("9002_a.pdf", ""), ("9003_b.pdf", "")]),
    );
    for _ in 0..2 {
        grade_unbuilt(&home, &["class"]);
        let rows = ["reedbo|||2||", "'=Ada|3.5|2.5|3|6.5|tidy", "Zoë|1|0|||"];
        assert_eq!(
            columns(&home, &["submission", "points", "It greets", "Style", "total", "mine"]),
            rows
        );
    }
}

#[test]
fn names_in_another_alphabet_are_told_apart_and_can_be_corrected() {
    let home = Home::new();
    home.write("rubric.txt", RUBRIC);
    write_all(&home, "class", &files("", &[("李明.pdf", ""), ("王芳.pdf", "")]));
    grade_unbuilt(&home, &["class"]);
    write_marks(&home, "李明", &[("name", "李铭"), ("Style", "1")]);
    grade_unbuilt(&home, &["class"]);
    assert_eq!(columns(&home, &["name", "Style"]), ["李铭|1", "王芳|"]);
}
