//! Tells the title and the header row of a score file from rows that have lost their score.
//!
//! `Name,Score` and `Bob,n/a` have one form, and a spreadsheet pads a title to look like `Ada,`, so
//! only words and spacing tell them apart. In doubt a line is a row, as a warning loses nothing.

use super::row;

/// A title, its underline and a header take no more than this.
pub const MOST_LINES: usize = 5;

const NAME_COLUMNS: &str = "name names player players student nom joueur nombre jugador spieler";
const SCORE_COLUMNS: &str = "score scores points pts moves result results total punkte puntos";
const TITLE_WORDS: &str = "score scores highscores results leaderboard maze";
const NO_SCORE: &str = "n/a #n/a na nan none null dnf tbd - -- ? ???";

/// How many of a file's first lines are its title and header. None of `lines` ends in a number.
/// `is_first_apart` says that an empty row follows the first, though not every row has one.
pub fn length(lines: &[&str], is_first_apart: bool, separator: char) -> usize {
    if let Some(header) = lines.iter().rposition(|line| is_header(line, separator)) {
        let is_underline = |line: &&&str| !line.contains(char::is_alphanumeric);
        return header + 1 + lines[header + 1..].iter().take_while(is_underline).count();
    }
    let has_several_words = lines.first().is_some_and(|line| line.trim().contains(' '));
    let first = usize::from(is_first_apart && has_several_words);
    first + lines[first..].iter().take_while(|line| is_title(line, separator)).count()
}

fn is_header(line: &str, separator: char) -> bool {
    // With spaces for separators, a header cannot be told from a title, and need not be.
    let Some(fields) = row::split(line, separator).filter(|_| separator != ' ') else {
        return false;
    };
    let (name, score) = (row::unquoted(fields.name), row::unquoted(fields.score));
    mentions(SCORE_COLUMNS, &score) || is_in(NAME_COLUMNS, &name) && !is_in(NO_SCORE, &score)
}

fn is_title(line: &str, separator: char) -> bool {
    // Excel takes the separator from a first line of `sep=,`.
    if !line.contains(char::is_alphanumeric) || line.starts_with("sep=") {
        true
    } else if separator == ' ' {
        row::split(line, ' ').is_none_or(|fields| !is_in(NO_SCORE, fields.score))
    } else {
        !line.contains(separator) || mentions(TITLE_WORDS, line)
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

fn mentions(list: &str, text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphabetic()).any(|word| is_in(list, word))
}
