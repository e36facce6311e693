//! The sounds that a silent run would have made.

use std::time::Duration;

#[cfg(feature = "silent-sound")]
use crate::engine::driver::Noise;

#[derive(Default)]
pub(super) struct SoundLog {
    /// Each sound that has been audible since the player's last input.
    heard: Vec<Heard>,
}

#[cfg_attr(not(feature = "silent-sound"), expect(dead_code, reason = "nothing can make a sound"))]
struct Heard {
    id: u64,
    name: String,
    /// On the program's clock.
    end: Duration,
}

impl SoundLog {
    #[cfg(feature = "silent-sound")]
    pub fn add(&mut self, noise: Noise<'_>, now: Duration) {
        match noise {
            Noise::Start { id, name, length } => {
                let end = now.saturating_add(length);
                match self.heard.iter_mut().find(|heard| heard.id == id) {
                    Some(heard) => heard.end = heard.end.max(end),
                    None => self.heard.push(Heard { id, name: name.to_string(), end }),
                }
            }
            Noise::Stop { id } => self.heard.retain(|heard| heard.id != id),
        }
    }

    /// The player is making a move, so what is over no longer counts.
    pub fn forget_finished(&mut self, now: Duration) {
        self.heard.retain(|heard| heard.end > now);
    }

    pub fn names(&self) -> Vec<String> {
        self.heard.iter().map(|heard| heard.name.clone()).collect()
    }
}
