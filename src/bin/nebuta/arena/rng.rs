//! Random numbers that no update changes: a stored match resumes only as long as they stay the same.

use std::hash::Hasher;

use nebuta::rules::{GameState, Turn, mix};

/// What SplitMix64 adds to its state for each number.
const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

pub fn fingerprint(texts: impl IntoIterator<Item = impl AsRef<str>>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    for text in texts {
        hasher.write(text.as_ref().as_bytes());
        hasher.write_u8(0xff);
    }
    hasher.finish()
}

/// The state of the generator, which begins as the seed.
pub struct Rng(pub u64);

impl Rng {
    /// A number from 0 that is less than `bound`, or 0.
    pub fn below(&mut self, bound: usize) -> usize {
        let number = mix(self.0);
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        number.checked_rem(bound as u64).unwrap_or(0) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// Plays random actions to the end of a turn, if the game is not over, and returns them.
    pub fn play_turn(&mut self, game: &mut GameState) -> Option<Turn> {
        let mut actions = Vec::new();
        while actions.is_empty() || game.is_mid_turn() {
            let action = self.pick(&game.legal_actions())?;
            game.play(&[action]).ok()?;
            actions.push(action);
        }
        Some(actions.into_iter().collect())
    }
}
