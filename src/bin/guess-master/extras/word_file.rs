//! Reads a word list, in whatever form a teacher saved it.

use std::collections::HashSet;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::shared::console::Complaints;
use crate::shared::text_file;

const BUILT_IN: &str = include_str!("../../../../data/words.txt");

/// The usable words of a file, or of the built-in list, in capitals and in their first order.
pub fn read(path: Option<&Path>) -> Result<Vec<String>, String> {
    let Some(path) = path else { return Ok(parse(BUILT_IN).0) };
    let text = text_file::read(path)
        .map_err(|cause| format!("cannot read the words in {}: {cause}", path.display()))?;
    let (words, complaints) = parse(&text);
    complaints.report(path);
    if words.is_empty() {
        return Err(format!(
            "{} has no usable word; a word needs 2 to 12 letters, A-Z",
            path.display()
        ));
    }
    Ok(words)
}

/// Splits a text into words, and says which had to be skipped.
pub fn parse(text: &str) -> (Vec<String>, Complaints) {
    let (mut words, mut seen, mut complaints) = (Vec::new(), HashSet::new(), Complaints::default());
    for (number, line) in text_file::numbered_lines(text) {
        // Old editors end a file with Ctrl+Z, and spreadsheets put cells in quotes.
        let cells =
            line.split(|letter: char| letter.is_whitespace() || ",;\u{1a}".contains(letter));
        for cell in cells.map(|cell| cell.trim_matches('"')).filter(|cell| !cell.is_empty()) {
            let word = plain_capitals(cell);
            if !word.bytes().all(|letter| letter.is_ascii_uppercase()) {
                complaints.add(number, cell, "it has characters other than the letters A-Z");
            } else if !(2..=12).contains(&word.len()) {
                complaints.add(number, cell, "a word must have 2 to 12 letters");
            } else if seen.insert(word.clone()) {
                words.push(word);
            }
        }
    }
    (words, complaints)
}

/// `café` becomes `CAFE`.
fn plain_capitals(word: &str) -> String {
    let mut plain = String::new();
    for letter in word.to_uppercase().nfd().filter(|letter| !is_combining_mark(*letter)) {
        // Unicode does not take these apart into a letter and an accent.
        match letter {
            'Æ' => plain.push_str("AE"),
            'Œ' => plain.push_str("OE"),
            'Ø' => plain.push('O'),
            'Ł' => plain.push('L'),
            'Đ' => plain.push('D'),
            _ => plain.push(letter),
        }
    }
    plain
}
