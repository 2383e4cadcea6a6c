//! Plays one set of weights against another.

use super::player::{MatchConfig, Player, game_rng, play_match_game};
use crate::eval::Weights;
use crate::rules::{GameState, Rules, Variant, with_history};
use crate::statistics::Sample;

/// The results of `new`, which plays each side of each opening while `old` plays the rest.
pub fn duel(variant: &Variant, new: &Weights, old: &Weights, config: &MatchConfig) -> Sample {
    let mut players = [old, new].map(|weights| Player::new(weights.model_for(variant), config.nodes));
    let (sides, mut results) = (variant.sides(), Sample::default());
    for opening in 0..config.games.max(1).div_ceil(sides as u64) {
        with_history!(&GameState::new(variant).history, start => results.add_opening(start.game.all_sides().map(|side| {
            players.iter_mut().for_each(Player::new_game);
            let winner = play_match_game(&start.game, &mut game_rng(config.seed, opening), |history| {
                players[usize::from(history.game.side_to_move(&history.position) == side)].search(history).0
            });
            winner.map_or(1.0 / sides as f64, |winner| f64::from(winner == side))
        })));
    }
    results
}
