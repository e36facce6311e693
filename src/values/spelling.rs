//! Helps messages to name a bad word and the one that was probably meant.

use super::Error;

/// The start of a text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    shortened_to(60, text)
}

pub(crate) fn shortened_to(characters: usize, text: &str) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_string(),
    }
}

/// The candidate that is fewest typing mistakes from `word`, and how many mistakes that is.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> (&'a str, usize) {
    let word = excerpt(word).to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (candidate, strsim::osa_distance(&word, &candidate.to_lowercase())))
        .min_by_key(|&(_, mistakes)| mistakes)
        .unwrap_or(("", usize::MAX))
}

/// Looks a name up in a short table, ignoring case.
pub(crate) fn choose<T: Copy>(what: &str, name: &str, table: &[(&str, T)]) -> Result<T, Error> {
    if let Some((_, value)) = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        return Ok(*value);
    }
    let names: Vec<&str> = table.iter().map(|(known, _)| *known).collect();
    let (meant, _) = nearest(name, names.iter().copied());
    let name = excerpt(name);
    Err(Error::invalid(format!(
        "unknown {what} {name:?}; did you mean {meant:?}? The choices are {names:?}"
    )))
}
