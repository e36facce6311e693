//! Random numbers that are the same for one seed on every platform and in every release.

use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{Rng as _, SeedableRng, TryRng};

/// A seed that nobody chose has at most six digits, so that a game can show it to its player.
const UNCHOSEN_SEEDS: u64 = 1_000_000;

/// rand keeps this generator's output fixed, but not its ways of making floats and ranges.
pub(crate) struct Rng {
    pub seed: u64,
    generator: Xoshiro256PlusPlus,
}

impl Rng {
    pub fn new(seed: u64) -> Rng {
        Rng { seed, generator: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    pub fn any_seed() -> u64 {
        SysRng.try_next_u64().unwrap_or_else(|_| std::process::id().into()) % UNCHOSEN_SEEDS
    }

    /// The seed that `GRAPHWIN_SEED` names, if it is set.
    pub fn seed_from_environment() -> Result<Option<u64>, String> {
        let setting = std::env::var_os("GRAPHWIN_SEED").unwrap_or_default();
        match setting.to_string_lossy().trim() {
            "" => Ok(None),
            text => text.parse().map(Some).map_err(|_| {
                format!("GRAPHWIN_SEED is {text:?}, but must be a whole number, 0 or more")
            }),
        }
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.generator.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// From 0 up to, but not including, `count`, each equally likely.
    pub fn below(&mut self, count: u128) -> u128 {
        let mask = u128::MAX.checked_shr((count - 1).leading_zeros()).unwrap_or(0);
        loop {
            let mut bits = u128::from(self.generator.next_u64());
            if mask > u128::from(u64::MAX) {
                bits |= u128::from(self.generator.next_u64()) << 64;
            }
            if bits & mask < count {
                return bits & mask;
            }
        }
    }
}
