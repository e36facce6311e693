//! Putting somebody's words into a message.

/// Like `{:?}`, which shows what is invisible, but leaves accents and vowel signs on their letters.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.escape_debug()).replace(r"\'", "'")
}
