//! Keeps the secret words from repeating, from one game to the next as well.

/// A word list in which no word is offered again until all have been used.
pub struct Deck {
    words: Vec<String>,
    /// The words before this place are still unused.
    unused: usize,
}

impl Deck {
    /// `words` must not be empty, or have a word twice.
    pub fn new(words: Vec<String>) -> Deck {
        Deck { unused: words.len(), words }
    }

    pub fn deal(&mut self) -> String {
        let choices = self.choices();
        let word = choices[graphwin::randrange(0, choices.len())].clone();
        self.mark_used(&word);
        word
    }

    /// The words that the next one may be picked from. Their order decides what a seed deals.
    fn choices(&self) -> &[String] {
        match (self.unused, self.words.len()) {
            (_, 1) => &self.words,
            // When all are used, begin again, but not with the last one, which lies at place 0.
            (0, _) => &self.words[1..],
            (unused, _) => &self.words[..unused],
        }
    }

    fn mark_used(&mut self, word: &str) {
        if self.unused == 0 {
            self.unused = self.words.len();
        }
        if let Some(place) = self.words[..self.unused].iter().position(|unused| unused == word) {
            self.unused -= 1;
            self.words.swap(place, self.unused);
        }
    }
}
