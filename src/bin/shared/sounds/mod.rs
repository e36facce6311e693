//! The games' sounds, which are short tunes. Without the feature `sound` they are silent.

#[cfg(feature = "sound")]
mod synthesizer;

/// Notes, each a pitch in hertz and a length in milliseconds.
pub type Tune = &'static [(u32, u32)];

pub const FANFARE: Tune =
    &[(523, 110), (659, 110), (784, 110), (1047, 170), (784, 90), (1047, 400)];
const SOUND_IS_ON: Tune = &[(880, 70)];

#[derive(Default)]
pub struct Sounds {
    is_muted: bool,
    /// Each is made the first time that it is played.
    #[cfg(feature = "sound")]
    made: std::collections::HashMap<Tune, graphwin::more::Sound>,
}

impl Sounds {
    #[cfg_attr(not(feature = "sound"), allow(unused_variables, reason = "it is not heard"))]
    pub fn play(&mut self, tune: Tune) {
        #[cfg(feature = "sound")]
        if !self.is_muted {
            self.made.entry(tune).or_insert_with(|| synthesizer::sound_of(tune)).play();
        }
    }

    pub fn toggle_mute(&mut self) {
        self.is_muted = !self.is_muted;
        #[cfg(feature = "sound")]
        self.made.values().for_each(graphwin::more::Sound::stop);
        self.play(SOUND_IS_ON);
    }

    /// What a game shows, so that its silence is explained.
    pub fn notice(&self) -> &'static str {
        if self.is_muted && cfg!(feature = "sound") { "muted" } else { "" }
    }
}
