//! Plays one set of weights against another.

use super::player::{Player, Trial, dice, play_trial};
use crate::eval::Weights;
use crate::rules::{GameState, Rules, Side, Variant, with_history};

/// The share of the points that `new` takes. It plays each side of each opening, and `old` the rest.
pub fn duel(variant: &Variant, new: &Weights, old: &Weights, trial: &Trial) -> f64 {
    let (mut players, sides) =
        ([old, new].map(|weights| Player::new(weights.model_for(variant), trial.nodes)), variant.sides() as u64);
    let games = trial.games.max(1).next_multiple_of(sides);
    let points = (0..games).map(|number| {
        players.iter_mut().for_each(Player::forget);
        let side = Side((number % sides) as u8);
        let winner = with_history!(&GameState::new(variant).history, start => {
            play_trial(&start.game, &mut dice(trial.seed, number / sides), |history| {
                players[usize::from(history.game.side_to_move(&history.position) == side)].search(history).0
            })
        });
        winner.map_or(1.0 / sides as f64, |winner| f64::from(winner == side))
    });
    points.sum::<f64>() / games as f64
}
