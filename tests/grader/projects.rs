//! Small classes, written out as students would hand them in.

use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Write};
use std::process::Command;

use zip::write::SimpleFileOptions;

use crate::support::{Home, Outcome, run};

pub const RUBRIC: &str = "test \"It greets\" 2.5 points\nexpect \"Hello\"\nend\n\
                      test \"=It ends\" 1 point hidden\nclick center\nexpect exit\nend\n\
                      manual \"Style\" 3 points";
pub const RIGHT: &str = "use graphwin::*;\nfn main() {\nlet win = GraphWin::default();\n\
                     Text::new(Point::new(99, 99), \"Hello\").draw(&win);\nwin.get_mouse();\n}\n";
pub const MANIFEST: &str = "[package]\nname = \"hw\"\nversion = \"0.1.0\"\nedition = \"2021\"\n\
                        [dependencies]\ngraphwin = { path = 'C:\\Users\\me\\graphwin' }\n";

pub type Files = Vec<(String, Vec<u8>)>;

pub fn files<T: AsRef<[u8]>>(top: &str, files: &[(&str, T)]) -> Files {
    files.iter().map(|(name, bytes)| (format!("{top}{name}"), bytes.as_ref().to_vec())).collect()
}

pub fn project(top: &str, program: &str) -> Files {
    files(top, &[("Cargo.toml", MANIFEST), ("src/main.rs", program)])
}

pub fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    // Each file is dated a day after the one before.
    for (place, (name, bytes)) in (0..).zip(files) {
        let date =
            zip::DateTime::from_date_and_time(2026, 1 + place / 28, 1 + place % 28, 12, 0, 0);
        zip.start_file(name, SimpleFileOptions::default().last_modified_time(date.unwrap()))
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn write_all(home: &Home, top: &str, files: &Files) {
    for (name, bytes) in files {
        fs::create_dir_all(home.path(top).join(name).parent().unwrap()).unwrap();
        fs::write(home.path(top).join(name), bytes).unwrap();
    }
}

/// A right program that does this first.
pub fn right_after(code: &str) -> String {
    RIGHT.replace("fn main() {", &format!("fn main() {{\n{code}\n"))
}

/// A program that shows what this expression comes to, in place of "Hello".
pub fn showing(expression: &str) -> String {
    RIGHT.replace("\"Hello\"", expression)
}

/// Writes a rubric and a class, and gives the command that grades them into `out`.
pub fn grading(home: &Home, rubric: &str, class: &[Files]) -> Command {
    home.write("rubric.txt", rubric);
    write_all(home, "class", &class.concat());
    crate::graphwin(home, &["grade", "rubric.txt", "class", "--out", "out"])
}

#[track_caller]
pub fn assert_rows(home: &Home, starts: &[&str]) {
    let table = home.read("out/marks.csv");
    for start in starts {
        assert!(table.lines().any(|row| row.starts_with(start)), "no {start} in:\n{table}");
    }
}

/// The rows of `out/marks.csv`, each by its headings.
pub fn table_of(home: &Home) -> Vec<HashMap<String, String>> {
    let text = home.read("out/marks.csv");
    let separator = if text.starts_with("\u{feff}submission;") { b';' } else { b',' };
    let mut file = csv::ReaderBuilder::new().delimiter(separator).from_reader(text.as_bytes());
    file.deserialize().map(Result::unwrap).collect()
}

/// These cells of each row, joined by `|`.
pub fn columns(home: &Home, headings: &[&str]) -> Vec<String> {
    let cells = |row: HashMap<String, String>| {
        Vec::from_iter(headings.iter().map(|it| &*row[*it])).join("|")
    };
    table_of(home).into_iter().map(cells).collect()
}

/// Writes in one row of `out/marks.csv`, as a teacher would.
pub fn write_marks(home: &Home, student: &str, cells: &[(&str, &str)]) {
    let text = home.read("out/marks.csv");
    let mut file = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let mut rows: Vec<Vec<String>> = file.deserialize().map(Result::unwrap).collect();
    let row = rows.iter().position(|row| row[0] == student).unwrap_or_else(|| panic!("{text}"));
    for (heading, cell) in cells {
        let column = rows[0].iter().position(|it| it == heading).unwrap();
        rows[row][column] = cell.to_string();
    }
    let mut file = csv::Writer::from_path(home.path("out/marks.csv")).unwrap();
    rows.iter().for_each(|row| file.write_record(row).unwrap());
}

/// Grades into `out` with no sandbox, for work that has no program and so needs no build.
pub fn grade_unbuilt(home: &Home, arguments: &[&str]) -> Outcome {
    run(crate::graphwin(home, &["grade", "rubric.txt", "--out", "out", "--no-sandbox"])
        .args(arguments))
}

/// Empty files of these names. A row's `result` then names the files of its work.
pub fn empty_files(names: &[&str]) -> Files {
    names.iter().map(|name| (name.to_string(), Vec::new())).collect()
}

/// Grades a zip of empty files into `out`.
pub fn grade_zip(home: &Home, zip: &str, names: &[&str]) -> Outcome {
    home.write(zip, zipped(&empty_files(names)));
    grade_unbuilt(home, &[zip])
}

pub fn home_with_rubric() -> Home {
    let home = Home::new();
    home.write("rubric.txt", RUBRIC);
    home
}

/// Of each row with no program: its `submission`, `|`, and the names of its files.
pub fn work_by_row(home: &Home) -> Vec<String> {
    let work = |row: HashMap<String, String>| {
        let names = row["result"].split_once("but ").and_then(|it| it.1.split_once(';'));
        format!("{}|{}", row["submission"], names.map_or("", |it| it.0))
    };
    table_of(home).into_iter().map(work).collect()
}
