//! Plays one set of weights against another.

use super::player::{Player, Trial, dice, play_trial};
use crate::eval::Weights;
use crate::rules::{GameState, Rules, Side, Variant, with_history};

/// So many standard errors are reached by luck in one duel of twenty.
const LUCK: f64 = 1.645;

/// The share of the points that `new` takes. It plays each side of each opening, and `old` the rest.
pub fn duel(variant: &Variant, new: &Weights, old: &Weights, trial: &Trial) -> f64 {
    mean(&points(variant, new, old, trial))
}

pub(super) fn mean(points: &[f64]) -> f64 {
    points.iter().sum::<f64>() / points.len() as f64
}

/// Whether an equal player would seldom take so many of the `points`.
pub(super) fn shows_gain(points: &[f64], sides: usize) -> bool {
    let gains = points.iter().map(|point| point - 1.0 / sides as f64);
    gains.clone().sum::<f64>() > LUCK * gains.map(|gain| gain * gain).sum::<f64>().sqrt()
}

/// What `new` takes of each game.
pub(super) fn points(variant: &Variant, new: &Weights, old: &Weights, trial: &Trial) -> Vec<f64> {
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
    points.collect()
}

#[cfg(test)]
mod tests {
    use super::shows_gain;

    #[test]
    fn a_gain_must_be_beyond_luck_and_draws_say_nothing() {
        let games = |won, drawn, lost| [vec![1.0; won], vec![0.5; drawn], vec![0.0; lost]].concat();
        let duels = [games(13, 0, 7), games(14, 0, 6), games(0, 100, 0), games(2, 98, 0), games(3, 97, 0)];
        assert_eq!(duels.map(|points| shows_gain(&points, 2)), [false, true, false, false, true]);
    }
}
