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

pub fn all() -> Vec<Pair> {
    let page = page("from-python.md");
    let [python, rust, output] = ["python", "rust", "text"].map(|it| blocks(&page, it));
    assert!(python.len() >= 7 && python.len() == rust.len() && rust.len() == output.len());
    let pairs = python.into_iter().zip(rust).zip(output);
    pairs.map(|((python, rust), output)| Pair { python, rust, output }).collect()
}
