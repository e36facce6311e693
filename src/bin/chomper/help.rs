//! The rules and the keys, as the player is told them.

use crate::shared::help::Help;

pub const HELP: Help = Help {
    rules: &[
        "The chomper never stops, and wraps round the ends. All that you can do is turn it round.",
        "Each pellet scores the multiplier, and clearing the row raises that by 1.",
        "The ghost ends the game. After a big pellet it throws up its arms, and for two seconds you \
         can eat it.",
    ],
    keys: &[
        ("Space or Enter", "start, or turn round; so does a click"),
        ("P", "pause, or go on"),
        ("Escape", "quit"),
    ],
    mute: "turn the sound off or on",
};
