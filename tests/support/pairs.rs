//! The pairs of programs in `docs/from-python.md`.
#![allow(dead_code, reason = "one test program runs the Rust, and another the Python")]

use crate::support::in_project;

pub struct Pair {
    pub python: String,
    pub rust: String,
    /// What both print.
    pub output: String,
}

/// The page, with plain line endings.
pub fn page(name: &str) -> String {
    std::fs::read_to_string(in_project("docs").join(name)).unwrap().replace('\r', "")
}

/// Each block of code in this language.
pub fn blocks(text: &str, language: &str) -> Vec<String> {
    let blocks = text.split("```").skip(1).step_by(2).filter(|it| it.starts_with(language));
    blocks.map(|block| block.split_once('\n').unwrap().1.to_string()).collect()
}

/// The cells of each row of the tables under the headings that begin so.
pub fn rows(page: &str, heading: &str) -> Vec<Vec<String>> {
    let sections = page.split("\n## ").filter(|it| it.starts_with(heading));
    let rows = sections.flat_map(|it| it.lines().filter(|line| line.starts_with("| `")));
    rows.map(|row| row.split(" | ").map(|cell| cell.replace("\\|", "|")).collect()).collect()
}

pub fn first_code(cell: &str) -> &str {
    cell.split('`').nth(1).unwrap()
}

/// The variables that the page's tables take for granted.
pub const VARIABLES: &str = r#"
    let (mut count, mut x, name) = (7_i32, 2.56_f64, "ada lee".to_string());
    let (mut scores, mut speeds) = (vec![4_i32, 9, 2], vec![2.5_f64, 0.5, 1.5]);
"#;

const PYTHON_SETTING: &str = r#"import math
count, x, name, scores, speeds = 7, 2.56, "ada lee", [4, 9, 2], [2.5, 0.5, 1.5]
def show(value):
    print(repr(value).replace("'", '"').replace("True", "true").replace("False", "false"))
"#;

/// The table of built-in functions, as two programs that print its last column.
fn built_in(page: &str) -> Pair {
    let rows = rows(page, "Built-in");
    assert!(rows.len() > 30);
    let column = |number: usize, line: &str| -> String {
        rows.iter().map(|row| line.replace("CODE", first_code(&row[number])) + "\n").collect()
    };
    let prints = column(1, r#"println!("{:?}", CODE);"#);
    Pair {
        python: PYTHON_SETTING.to_string() + &column(0, "show(CODE)"),
        rust: format!("#[allow(unused_mut)] fn main() {{ {VARIABLES} {prints} }}"),
        output: column(2, "CODE"),
    }
}

pub fn all() -> Vec<Pair> {
    let page = page("from-python.md");
    let [python, rust, output] = ["python", "rust", "output"].map(|it| blocks(&page, it));
    assert!(python.len() >= 7 && python.len() == rust.len() && rust.len() == output.len());
    let pairs = python.into_iter().zip(rust).zip(output);
    pairs
        .map(|((python, rust), output)| Pair { python, rust, output })
        .chain([built_in(&page)])
        .collect()
}
