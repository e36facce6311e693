//! The lines at the foot of the control panel: what to do next, the round, and the best score.

use graphwin::*;

use crate::assignment::{ControlPanel, draw_text};
use crate::shared::best_score::BestScore;

pub struct Status {
    prompt: Text,
    facts: Text,
    /// Says so if the best score's file gave trouble, or the sound is off.
    foot: Text,
}

impl Status {
    pub fn new(control: &ControlPanel) -> Status {
        let prompt = draw_text(&control.win, 150, 196, "", 12, "black");
        let facts = draw_text(&control.win, 150, 220, "", 11, "black");
        let foot = draw_text(&control.win, 150, 239, "", 9, "red4");
        facts.set_style("normal");
        foot.set_style("normal");
        Status { prompt, facts, foot }
    }

    pub fn show_foot(&self, best: &BestScore, sound_notice: &str) {
        self.foot.set_text(format!("{}   {sound_notice}", best.trouble.unwrap_or("")).trim());
    }

    /// `fact` stands before the best score, and may be empty.
    pub fn show(&self, prompt: &str, fact: &str, best: &BestScore) {
        self.prompt.set_text(prompt);
        self.facts.set_text(format!("{fact}     Best: {}", best.value).trim_start());
    }
}
