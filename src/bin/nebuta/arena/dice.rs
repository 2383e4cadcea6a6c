//! Chance that no update changes: stored matches resume only as long as it gives the same numbers.

use std::hash::Hasher;

use nebuta::rules::{GameState, Turn};

pub fn fingerprint(texts: impl IntoIterator<Item = impl AsRef<str>>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    for text in texts {
        hasher.write(text.as_ref().as_bytes());
        hasher.write_u8(0xff);
    }
    hasher.finish()
}

/// SplitMix64. It begins as the seed.
pub struct Dice(pub u64);

impl Dice {
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let rounds = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
        let number = rounds.iter().fold(self.0, |bits, &(shift, factor)| (bits ^ bits >> shift).wrapping_mul(factor));
        Some(items[number.checked_rem(items.len() as u64)? as usize])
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
