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
        // When all are used, begin again, but not with the last one, which lies at place 0.
        let first = if self.unused == 0 && self.words.len() > 1 { 1 } else { 0 };
        if self.unused == 0 {
            self.unused = self.words.len();
        }
        let place = first + graphwin::randrange(0, self.unused - first);
        self.unused -= 1;
        self.words.swap(place, self.unused);
        self.words[self.unused].clone()
    }
}
