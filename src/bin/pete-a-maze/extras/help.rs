//! The rules and the keys, as the player is told them.

use crate::shared::help::Help;

pub const HELP: Help = Help {
    rules: &[
        "Walk Pete, the square, to the target. A click anywhere in his row or \
         column moves him one cell toward it.",
        "A move costs 1, or 3 across a bar, which is a sensor. The lowest score wins, and par is the \
         lowest that is possible.",
    ],
    keys: &[
        ("Arrows, W A S D", "move Pete"),
        ("Enter", "start; after the finish, deal a new maze"),
        ("Escape", "go back; after the finish, close the Field"),
        ("R", "start this maze again"),
        ("N", "deal a new maze"),
        ("L", "choose a level, daily or number"),
        ("B", "show a best route, after the finish"),
        ("C", "change player, after the finish"),
        ("P", "show the player's record"),
    ],
    mute: "turn the sound off or on",
};
