//! One figure for how well a player played. It follows Lichess's accuracy, but measures a loss against what the side
//! had, since among many sides a game is lost in steps that are small beside the whole point.

use super::{Label, TurnReview};
use crate::float::exp;

/// A score about halves with each tenth of its share that a turn gives away.
const STEEPNESS: f32 = 7.0;
/// The weight of a turn that gives nothing away. What a turn does give away is added to it.
const MIN_WEIGHT: f64 = 0.1;
const MIN_ACCURACY_WITHOUT_LABEL: f64 = 86.0;
const MAX_ACCURACY_WITH_BLUNDER: f64 = 89.0;

/// From 100 down to 0, which is reached when two thirds are given away.
fn score(part_lost: f64) -> f64 {
    (101.0 * f64::from(exp(-STEEPNESS * part_lost as f32)) - 1.0).clamp(0.0, 100.0)
}

/// The average of the scores' weighted and harmonic means. One score of 0 makes the harmonic mean 0, so a player who
/// throws a game away stays under 50.
fn mean_score(parts_lost: &[f64]) -> f64 {
    let sum = |term: fn(f64) -> f64| parts_lost.iter().copied().map(term).sum::<f64>();
    let weighted = sum(|part| (MIN_WEIGHT + part) * score(part)) / sum(|part| MIN_WEIGHT + part);
    let harmonic = parts_lost.len() as f64 / sum(|part| 1.0 / score(part));
    (weighted + harmonic) / 2.0
}

/// The percentage for one player's turns, to a tenth. `None` if nothing was at stake in any.
pub(super) fn accuracy<'a>(turns: impl Iterator<Item = &'a TurnReview>) -> Option<f64> {
    let counted: Vec<_> = turns.filter(|turn| turn.stake > 0).collect();
    let parts_lost: Vec<_> = counted.iter().map(|turn| f64::from(turn.loss) / f64::from(turn.stake)).collect();
    let worst_label = counted.iter().map(|turn| turn.label).max()?;
    Some((10.0 * within_labels(mean_score(&parts_lost), worst_label)).round() / 10.0)
}

fn within_labels(mean: f64, worst_label: Option<Label>) -> f64 {
    match worst_label {
        None => mean.max(MIN_ACCURACY_WITHOUT_LABEL),
        Some(Label::Blunder) => mean.min(MAX_ACCURACY_WITH_BLUNDER),
        Some(_) => mean,
    }
}

#[cfg(test)]
mod tests {
    use super::{Label, TurnReview, accuracy};
    use crate::engine::Engine;

    /// Each turn is its loss and its stake.
    fn of(turns: &[(u16, u16)]) -> Option<f64> {
        let engine = Engine::default();
        let review = |&(loss, stake): &(u16, u16)| {
            let turn = TurnReview::uncharged(1, engine.game().player(), "b1b2".parse().unwrap(), engine.chances());
            TurnReview { loss, stake, label: Label::of(loss), ..turn }
        };
        accuracy(turns.iter().map(review).collect::<Vec<_>>().iter())
    }

    #[test]
    fn a_score_about_halves_with_each_tenth() {
        let one_turn = [0, 50, 100, 350].map(|loss| of(&[(loss, 500)]).unwrap().round());
        assert_eq!(one_turn, [100.0, 49.0, 24.0, 0.0]);
    }

    #[test]
    fn a_turn_with_nothing_at_stake_is_left_out() {
        assert_eq!([of(&[]), of(&[(9, 0)])], [None; 2]);
        assert_eq!(of(&[(0, 0), (100, 500), (0, 0)]), of(&[(100, 500)]));
    }

    #[test]
    fn the_bounds_hold_in_a_game_of_any_length() {
        for length in [1, 10, 100, 5000] {
            let perfect_but = |turn| of(&[vec![(0, 500); length], vec![turn]].concat()).unwrap();
            assert!(perfect_but((150, 1000)) <= 89.0, "{length}");
            assert!(perfect_but((160, 167)) < 50.0, "{length}");
            assert_eq!(of(&vec![(49, 50); length]), Some(86.0));
        }
    }
}
