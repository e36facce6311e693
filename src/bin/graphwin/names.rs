//! When two names are the same, and when one stands in another.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Equal for two names only if they differ in nothing but letter case and Unicode form.
pub fn folded(name: &str) -> String {
    name.trim().to_lowercase().nfc().collect()
}

pub fn is_same(one: &str, other: &str) -> bool {
    folded(one) == folded(other)
}

/// A name's runs of letters and digits, folded.
#[derive(PartialEq)]
pub struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Words {
        // Sites drop these from the names in a download.
        let name = folded(name).replace(['\'', '’', '&', ':'], "");
        let words = name.split(|it: char| !it.is_alphanumeric() && !is_combining_mark(it));
        Words(words.filter(|it| !it.is_empty()).map(String::from).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether these words have the id's, side by side and in order.
    pub fn have_id(&self, id: &Words) -> bool {
        !id.is_empty() && self.0.windows(id.0.len()).any(|it| *it == id.0)
    }

    /// Whether they have the name's, side by side in any order, or run together as Canvas has them.
    pub fn have_name(&self, Words(name): &Words) -> bool {
        let count = |words: &[String], word| words.iter().filter(|it| *it == word).count();
        let is_name = |words: &[String]| name.iter().all(|it| count(words, it) == count(name, it));
        let is_run_together = |word: &String, first: usize| {
            let mut parts = name[first..].iter().chain(&name[..first]);
            parts.try_fold(&**word, |rest, part| rest.strip_prefix(part)) == Some("")
        };
        !name.is_empty() && self.0.windows(name.len()).any(is_name)
            || (0..name.len()).any(|first| self.0.iter().any(|it| is_run_together(it, first)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_letter_case_and_unicode_form_are_overlooked() {
        assert!(is_same("ZOE\u{308} Hà", "zoë hà"));
        assert!(!is_same("Lê Hà", "Lý Hồ") && !is_same("Zoë", "Zoe") && !is_same("李明", "王芳"));
    }

    #[test]
    fn a_name_or_an_id_counts_only_as_whole_words() {
        let has_name = |work| Words::of(work).have_name(&Words::of("O'Neil-Park, Ada"));
        assert!(
            ["F26_Ada ONeil Park-77", "oneilparkada", "[ada o’neil-park]"]
                .iter()
                .all(|it| has_name(it))
        );
        assert!(
            !["Ada Park", "Nada ONeil Park", "Ada and ONeil Park"].iter().any(|it| has_name(it))
        );
        let has_id = |work| Words::of(work).have_id(&Words::of("a.quill7"));
        assert!(has_id("Ada (A.Quill7)") && !has_id("a.quill77") && !has_id("quill7 a"));
    }
}
