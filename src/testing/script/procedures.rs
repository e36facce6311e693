//! Shared steps: `to` gives some lines a phrase, and `do` says it. A word of the phrase that starts
//! with `$` stands for whatever is said in its place.

use crate::values::{excerpt, nearest};

#[derive(Default)]
pub(super) struct Procedure {
    pub line_number: usize,
    pub phrase: Vec<String>,
    /// As they were typed, with their numbers.
    pub lines: Vec<(usize, String)>,
}

/// The lines that `said` stands for.
pub(super) fn expand(known: &[Procedure], said: &[&str]) -> Result<Vec<(usize, String)>, String> {
    let fits = |procedure: &&Procedure| {
        let is_same = |(word, said): (&String, &&str)| {
            word.starts_with('$') || word.eq_ignore_ascii_case(said)
        };
        procedure.phrase.len() == said.len() && procedure.phrase.iter().zip(said).all(is_same)
    };
    let Some(procedure) = known.iter().find(fits) else {
        let phrases: Vec<String> = known.iter().map(|it| it.phrase.join(" ")).collect();
        let said = excerpt(&said.join(" "));
        return Err(match nearest(&said, phrases.iter().map(String::as_str)).0 {
            "" => format!("no `to` above says how to {said}"),
            meant => format!("no `to` above says how to {said}; did you mean `{meant}`?"),
        });
    };
    let fill_in = |line: &str| {
        let mut parts = line.split('$');
        let start = parts.next().unwrap_or_default().to_string();
        parts.fold(start, |line, part| {
            let end = part.find(|it: char| !it.is_alphanumeric()).unwrap_or(part.len());
            let is_it = |word: &String| word.strip_prefix('$') == Some(&part[..end]);
            match procedure.phrase.iter().position(is_it) {
                Some(place) => line + said[place] + &part[end..],
                None => line + "$" + part,
            }
        })
    };
    Ok(procedure.lines.iter().map(|(number, line)| (*number, fill_in(line))).collect())
}
