//! What training does differently in each game.

use crate::rules::{Haneto, Hexachess};
use crate::search::Heuristics;

pub(super) trait Trainable: Heuristics {
    /// A random opening has up to one of these numbers of rounds.
    const OPENING_ROUNDS: &[usize];
    /// From this quiet count no random turn is played, or no standoff would last long enough to be learned.
    const STANDOFF_TURNS: u32;
    /// If armies stay near their homes for the whole game, a small network is not made to learn them in other places.
    const STAYS_NEAR_HOME: bool;
}

impl Trainable for Haneto {
    const OPENING_ROUNDS: &[usize] = &[2, 4, 16];
    const STANDOFF_TURNS: u32 = u32::MAX;
    const STAYS_NEAR_HOME: bool = false;
}

impl Trainable for Hexachess {
    const OPENING_ROUNDS: &[usize] = &[3];
    const STANDOFF_TURNS: u32 = 8;
    const STAYS_NEAR_HOME: bool = true;
}
