//! SplitMix64. Old matches resume only as long as it gives the same numbers.

use nebuta::rules::{GameState, mix};

/// It begins as the seed.
pub struct Dice(pub u64);

impl Dice {
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        let number = mix(self.0);
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        Some(items[number.checked_rem(items.len() as u64)? as usize])
    }

    /// Plays random actions to the end of a turn, if the game is not over.
    pub fn play_turn(&mut self, game: &mut GameState) -> Option<()> {
        loop {
            game.play(&[self.pick(&game.legal_actions())?]).ok()?;
            if !game.is_mid_turn() {
                return Some(());
            }
        }
    }
}
