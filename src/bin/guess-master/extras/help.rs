//! The rules and the keys, as the player is told them.

use crate::shared::help::Help;

pub const HELP: Help = Help {
    rules: &[
        "Guess the secret word, a letter at a time. Each round adds 10 to your score.",
        "A right letter gets a ring, and shows wherever it belongs. A wrong one costs 1, and \
         drops a piece of the Block P.",
        "Find the whole word to win the round. Lose all ten pieces, and the game is over.",
    ],
    keys: &[("A to Z", "guess a letter; so does a click on it"), ("Enter", "start, or go on")],
    mute: "turn the sound off or on; in a round, M alone is a guess",
};
