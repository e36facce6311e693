//! Putting somebody's words into a message.

/// Like `{:?}`, which shows what is invisible, but leaves accents and vowel signs on their letters.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.escape_debug()).replace(r"\'", "'")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_in_any_script_stay_readable_and_what_is_invisible_shows() {
        for words in ["नमस्ते", "สวัสดี", "Jose\u{301}", "❤\u{fe0f}", "it's"]
        {
            assert_eq!(quoted(words), format!("\"{words}\""));
        }
        assert_eq!(quoted("a\tb\u{a0}\u{1b}\"\\'"), r#""a\tb\u{a0}\u{1b}\"\\'""#);
    }
}
