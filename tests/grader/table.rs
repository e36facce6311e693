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
fn marks_under_a_row_that_the_rubric_renamed_are_kept() {
    let home = marked_class();
    home.write("rubric.txt", RUBRIC.replace("Style", "Design"));
    grade_unbuilt(&home, &[]).assert(2, &["\"Style\" is no longer in the rubric"]);
    assert_eq!(columns(&home, &["Style", "Design", "total"])[0], "2.5||");
    let table = home.read("out/marks.csv").replacen("Design", "", 1).replacen("Style", "Design", 1);
    home.write("out/marks.csv", table);
    grade_unbuilt(&home, &[]);
    assert_eq!(columns(&home, &["Design", "total"])[0], "2.5|4.5");
}

#[test]
fn a_rubric_of_mostly_new_tests_is_refused_whatever_its_title_until_the_teacher_insists() {
    let script = |words| format!("expect windows 1\nexpect \"{words}\"\nexpect not \"No {words}\"");
    for (first, second) in
        [(RUBRIC.into(), RUBRIC.replace("It ", "Lab 2 ")), (script("Lamp"), script("Box"))]
    {
        let home = Home::new();
        home.write("rubric.txt", first);
        grade_zip(&home, "class.zip", &["Ada.pdf"]);
        write_marks(&home, "Ada", &[("adjust", "1")]);
        let table = home.read("out/marks.csv");
        home.write("rubric.txt", second);
        grade_zip(&home, "class.zip", &["Bo.pdf"])
            .assert(2, &["another --out", "--same-assignment"]);
        assert_eq!(home.read("out/marks.csv"), table);
        grade_unbuilt(&home, &["--same-assignment"]);
        assert_eq!(columns(&home, &["submission", "adjust"]), ["Ada|1"]);
        assert!(!grade_unbuilt(&home, &[]).err.contains("--same-assignment"));
    }
}

#[test]
fn a_column_of_the_teachers_marks_that_is_gone_or_renamed_stops_the_run() {
    for (heading, new) in [("Style", "Style (0-3)"), ("adjust", "late penalty"), ("comment", "")] {
        for was_counted in [false, true] {
            let home = marked_class();
            if was_counted {
                grade_unbuilt(&home, &[]);
            }
            let table = home.read("out/marks.csv").replacen(heading, new, 1);
            home.write("out/marks.csv", &table);
            grade_unbuilt(&home, &[])
                .assert(2, &[&format!("the column \"{heading}\""), "gone or renamed"]);
            assert_eq!(home.read("out/marks.csv"), table);
        }
    }
    let home = marked_class();
    grade_unbuilt(&home, &[]);
    home.write("out/marks.csv", "submission,points,Style,comment\nAda,3,2.5,\n");
    grade_unbuilt(&home, &[]).assert(2, &["the column \"adjust\""]);
    assert!(home.read("out/.graphwin/earlier/marks-1.csv").contains(",-1,"));
}

#[test]
fn a_row_for_a_student_on_paper_is_nobody_elses() {
    for (name, remark) in
        [("Lý Hồ", "no work here"), ("Le Ha", "no work here"), ("lê hà", "counts for nobody")]
    {
        let home = home_with_rubric();
        grade_zip(&home, "class.zip", &["Lê Hà.pdf"]);
        home.write("out/marks.csv", home.read("out/marks.csv") + name + ",2,,,,,,1,,555\n");
        for _ in 0..2 {
            grade_unbuilt(&home, &[]).assert(2, &[remark]);
            let rows = ["Lê Hà|||".into(), format!("{name}|2|1|555")];
            assert_eq!(columns(&home, &["submission", "points", "Style", "id"]), rows);
        }
    }
}

#[test]
fn a_row_on_paper_keeps_its_points_and_goes_to_no_namesake_with_another_id() {
    for (work, rows) in [
        ("Wei Wang/scan.pdf", &["2|1|70312|3"][..]),
        ("Wei Wang_70399_assignsubmission_file/a.pdf", &["||70399|", "2|1|70312|3"]),
    ] {
        let home = marked_class();
        home.write("out/marks.csv", home.read("out/marks.csv") + "Wei Wang,2,,,,,,1,,70312\n");
        grade_unbuilt(&home, &[]);
        for _ in 0..2 {
            grade_zip(&home, "late.zip", &[work, "Zoë/a.pdf"]);
            let all = columns(&home, &["submission", "points", "Style", "id", "total"]);
            assert_eq!(
                Vec::from_iter(all.iter().filter_map(|it| it.strip_prefix("Wei Wang|"))),
                rows
            );
        }
    }
}

#[test]
fn rows_whose_letters_were_lost_go_to_nobody_if_they_fit_two() {
    let home = home_with_rubric();
    grade_zip(&home, "class.zip", &["李明.pdf", "王芳.pdf"]);
    write_marks(&home, "王芳", &[("Style", "1")]);
    home.write("out/marks.csv", home.read("out/marks.csv").replace(['李', '明', '王', '芳'], "?"));
    grade_unbuilt(&home, &[]).assert(2, &["counts for nobody"]);
    assert_eq!(columns(&home, &["submission", "Style"]), ["李明|", "王芳|", "??|", "??|1"]);
}

#[test]
fn a_late_student_survives_a_run_that_stopped_before_the_table_was_written() {
    let home = marked_class();
    grade_unbuilt(&home, &[]);
    // Two copies of one row, marked differently, stop the run once the work is stored.
    let table = home.read("out/marks.csv");
    home.write(
        "out/marks.csv",
        format!("{table}{}", table.lines().nth(1).unwrap().replace("-1", "-2")),
    );
    grade_zip(&home, "late.zip", &["Bo.pdf"]).assert(2, &["delete one"]);
    home.write("out/marks.csv", table);
    grade_unbuilt(&home, &[]);
    assert_eq!(columns(&home, &["submission"]), ["Ada", "Bo", "Zoë"]);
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

/// That release graded a Canvas download of three, and then mail from Bo and Zoë. Cy has left.
#[test]
fn a_marks_folder_of_version_1_opens_whole() {
    let home = home_with_rubric();
    let folder = fs::File::open(in_project("tests/data/marks-6bf4de5.zip")).unwrap();
    zip::ZipArchive::new(folder).unwrap().extract(home.path("out")).unwrap();
    let table = home.read("out/marks.csv");
    home.write("out/marks.csv", table.replacen("adjust", "", 1));
    grade_unbuilt(&home, &[]).assert(2, &["the column \"adjust\""]);
    home.write("out/marks.csv", &table);

    // The same files are known by their stored fingerprints, and undo nothing.
    let class = [("quillada_101_9001_a.pdf", "first\n"), ("reedbo_LATE_102_9002_b.pdf", "site\n")];
    write_all(&home, "class", &files("", &class));
    write_all(&home, "mail", &files("", &[("reedbo.pdf", "mailed\n"), ("Zoë.pdf", "zoe\n")]));
    for download in [&[][..], &["class"], &["mail"]] {
        assert!(!grade_unbuilt(&home, download).err.contains("has new work"));
        assert_eq!(home.read("out/marks.csv"), table);
        assert!(!home.read("out/index.html").contains("changed mark"));
    }
    assert_eq!(home.read("out/.graphwin/students/stonecy/work-OTrBz7/c.pdf"), "left\n");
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
