//! Whose work is whose. It is in PDFs, so nothing is built.

use crate::projects::*;

const CLASS: [&str; 2] = ["ann_101_9001_ann.pdf", "dan_104_9004_dan.pdf"];
const AS_IT_WAS: [&str; 2] = ["ann|ann.pdf", "dan|dan.pdf"];

#[test]
fn a_zip_that_could_be_two_students_is_held() {
    for (zip, names) in [
        ("ann.zip", &["dan/new.pdf"][..]),
        ("eve.zip", &["work/Dan/new.pdf"]),
        ("ann.zip", &["dan/new.pdf", "notes/a.pdf"]),
        ("eve.zip", &["dan/new.pdf", "eve/new.pdf"]),
        ("ann.zip", &["dan_104_9999_new.pdf"]),
    ] {
        let home = home_with_rubric();
        grade_zip(&home, "class.zip", &CLASS);
        grade_zip(&home, zip, names).assert(2, &["is held"]);
        assert_eq!(work_by_row(&home), AS_IT_WAS, "{names:?}");
    }
}

#[test]
fn mailed_work_goes_by_its_own_name_whatever_is_inside() {
    let inside = empty_files(&["dan/new.pdf", "dan_104_9999_b/.hidden"]);
    for mail in [
        files("", &[("ANN.zip", zipped(&inside))]),
        empty_files(&["ann/dan/new.pdf"]),
        empty_files(&["101/new.pdf"]),
    ] {
        let home = home_with_rubric();
        grade_zip(&home, "class.zip", &CLASS);
        write_all(&home, "mail", &mail);
        grade_unbuilt(&home, &["mail"]);
        assert_eq!(work_by_row(&home), ["ann|new.pdf", "dan|dan.pdf"]);
    }
}

#[test]
fn mail_in_a_name_that_two_have_is_held_until_it_bears_an_id() {
    let home = home_with_rubric();
    grade_zip(&home, "class.zip", &["chenwei_101_9001_a.pdf", "chenwei_102_9002_b.pdf"]);
    grade_zip(&home, "mail.zip", &["chenwei.pdf"]).assert(2, &["is held"]);
    assert_eq!(work_by_row(&home), ["chenwei|a.pdf", "chenwei (102)|b.pdf"]);
    grade_zip(&home, "mail.zip", &["101.pdf"]);
    assert_eq!(work_by_row(&home), ["chenwei|101.pdf", "chenwei (102)|b.pdf"]);
}

#[test]
fn a_students_own_file_names_never_change_how_the_class_is_read() {
    for own_name in [
        "shot_attempt_2026-10-01-10-00-00_a.pdf",
        "Dan Reed_104_assignsubmission_file_a.pdf",
        "500000111_lab.pdf",
        "20261001_104_9004_a.pdf",
    ] {
        let ann = [9001, 9002].map(|id| format!("ann_101_{id}_{id}{own_name}"));
        let lone = format!("ann_101_9001_{own_name}");
        for (names, rows) in [
            (&[&*ann[0], &ann[1], CLASS[1]][..], &["ann|101", "dan|104"][..]),
            (&[&lone], &["ann|101"]),
        ] {
            let home = home_with_rubric();
            grade_zip(&home, "class.zip", names);
            assert_eq!(columns(&home, &["name", "id"]), rows, "{names:?}");
        }
    }
    let home = home_with_rubric();
    write_all(&home, "class", &empty_files(&["eve/lab_2_2026_final.pdf"]));
    grade_unbuilt(&home, &["class"]);
    assert_eq!(work_by_row(&home), ["eve|lab_2_2026_final.pdf"]);
}

#[test]
fn a_groups_name_may_end_in_any_number() {
    for (names, rows) in [
        (
            ["team_101_4419_902115_a.pdf", "team_102_4420_902116_a.pdf"],
            &["team_101|4419", "team_102|4420"][..],
        ),
        (
            ["area_510_4419_902115_a.pdf", "crabs_4420_902116_a.pdf"],
            &["area_510|4419", "crabs|4420"],
        ),
        (["team_101_4419_902115_a.pdf", "team_101_4419_902116_b.pdf"], &["team_101|4419"]),
        (["ann_101_9001_a.pdf", "team_101_4419_902115_a.pdf"], &["ann|101", "team_101|4419"]),
    ] {
        let home = home_with_rubric();
        grade_zip(&home, "class.zip", &names);
        assert_eq!(columns(&home, &["name", "id"]), rows);
    }
}

#[test]
fn brightspace_needs_only_its_two_numbers_and_a_date() {
    let home = home_with_rubric();
    let names = [
        "11-90 - Quill Ada 500000111- Oct 1, 2026 905 PM/a.pdf",
        "12-90_breed_Bo Reed_Oct 1, 2026 905 PM_b.pdf",
        "13-90-May Stone-500000333-3 March 2026 2105-c - Oct 2, 2026 100 PM.pdf",
    ];
    grade_zip(&home, "class.zip", &names);
    assert_eq!(columns(&home, &["id"]), ["12", "13", "11"]);
    let rows = [
        "breed_Bo Reed|b.pdf",
        "May Stone-500000333|c - Oct 2, 2026 100 PM.pdf",
        "Quill Ada 500000111|a.pdf",
    ];
    assert_eq!(work_by_row(&home), rows);
}

#[test]
fn on_brightspace_an_upload_is_laid_over_those_of_an_earlier_download_too() {
    let home = home_with_rubric();
    grade_zip(&home, "class.zip", &["11-90 - Ada - Oct 1, 2026 905 PM - a.pdf"]);
    for _ in 0..2 {
        grade_zip(&home, "late.zip", &["11-90 - Ada - Oct 2, 2026 905 PM - b.pdf"]);
        assert_eq!(work_by_row(&home), ["Ada|a.pdf, b.pdf"]);
    }
}

#[test]
fn work_that_was_replaced_is_still_stored() {
    let home = home_with_rubric();
    for (id, name) in [(9001, "first"), (9002, "second"), (9003, "third")] {
        grade_zip(&home, "class.zip", &[&format!("ann_101_{id}_{name}.pdf")]);
    }
    for copy in ["work-1/first.pdf", "work-2/second.pdf", "work-3/third.pdf"] {
        assert!(home.path("out/.graphwin/students/ann").join(copy).is_file(), "{copy}");
    }
}

#[test]
fn namesakes_whose_files_begin_with_numbers_are_not_groups() {
    let home = home_with_rubric();
    let names = [
        "reedbo_4419_902115_20230001_a.pdf",
        "wangwei_4417_902113_20231234_a.pdf",
        "wangwei_4418_902114_20235678_a.pdf",
    ];
    grade_zip(&home, "class.zip", &names);
    assert_eq!(columns(&home, &["name", "id"]), ["reedbo|4419", "wangwei|4417", "wangwei|4418"]);
}

#[test]
fn a_new_students_mail_is_theirs_and_a_written_id_names_a_row() {
    let home = home_with_rubric();
    grade_zip(&home, "class.zip", &CLASS);
    write_marks(&home, "ann", &[("id", "s123")]);
    write_all(
        &home,
        "mail",
        &files("", &[("Cy.zip", zipped(&empty_files(&["code/a.pdf", "dan/b.pdf"])))]),
    );
    grade_unbuilt(&home, &["mail"]);
    grade_zip(&home, "mail.zip", &["S123.pdf"]);
    assert_eq!(work_by_row(&home), ["ann|S123.pdf", "Cy|a.pdf, b.pdf", "dan|dan.pdf"]);
}

#[test]
fn a_zip_of_several_under_a_name_that_became_a_row_is_held() {
    let home = home_with_rubric();
    grade_zip(&home, "late.zip", &["cy/a.pdf"]);
    grade_zip(&home, "late.zip", &["dan/b.pdf", "eve/c.pdf"]).assert(2, &["is held"]);
    assert_eq!(work_by_row(&home), ["late|a.pdf"]);
}

#[test]
fn neither_an_older_zip_nor_a_later_upload_brings_back_replaced_work() {
    let home = home_with_rubric();
    for file in ["ann/first.pdf", "ann/second.pdf", "ann/first.pdf"] {
        grade_zip(&home, "class.zip", &[file, "bo/a.pdf"]);
    }
    assert_eq!(work_by_row(&home)[0], "ann|second.pdf");

    let home = home_with_rubric();
    let uploads = ["1, 2026 905 PM - first.pdf", "3, 2026 905 PM - report.pdf"]
        .map(|it| format!("11-90 - Ada - Oct {it}"));
    grade_zip(&home, "class.zip", &[&uploads[0]]);
    grade_zip(&home, "ada.zip", &["maze/mailed.pdf"]);
    for _ in 0..2 {
        grade_zip(&home, "class.zip", &[&uploads[0], &uploads[1]]);
        assert_eq!(work_by_row(&home), ["Ada|report.pdf, mailed.pdf"]);
    }
}
