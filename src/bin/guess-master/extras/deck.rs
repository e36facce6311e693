//! Picks the secret words.

use graphwin::randrange;

/// A word list that is dealt at random, with no word repeated until all have been used.
pub struct Deck {
    words: Vec<String>,
    /// The words before this place are still unused.
    unused: usize,
}

impl Deck {
    /// `words` must not be empty.
    pub fn new(words: Vec<String>) -> Deck {
        Deck { unused: words.len(), words }
    }

    /// Picks a word.
    pub fn draw(&mut self) -> String {
        let mut first = 0;
        // When all are used, begin again, but not with the last one, which lies at place 0.
        if self.unused == 0 {
            self.unused = self.words.len();
            first = if self.unused > 1 { 1 } else { 0 };
        }
        let picked = randrange(first, self.unused);
        self.unused -= 1;
        self.words.swap(picked, self.unused);
        self.words[self.unused].clone()
    }
}
