//! What a review finds.

use std::fmt;

use crate::engine::Chances;
use crate::rules::{Player, Turn};

/// How bad a turn was. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Label {
    /// It lost 5 hundredths of the point or more.
    Inaccuracy,
    /// It lost 10 or more.
    Mistake,
    /// It lost 15 or more; or it lost the game at once, from a real chance, and need not have.
    Blunder,
}

impl Label {
    pub(super) fn of(loss: u16) -> Option<Self> {
        match loss {
            ..50 => None,
            50..100 => Some(Self::Inaccuracy),
            100..150 => Some(Self::Mistake),
            150.. => Some(Self::Blunder),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// One turn of a game, judged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurnReview {
    /// Its place in the game, from 1.
    pub number: usize,
    /// Who played it.
    pub player: Player,
    /// The turn.
    pub played: Turn,
    /// A better turn, or else the one played.
    pub best: Turn,
    /// How the game is likely to end after the turn played: what a search of that position says.
    pub chances: Chances,
    /// The thousandths of the point that the mover's side lost beside the best turn.
    pub loss: u16,
    /// `None` for a good turn.
    pub label: Option<Label>,
    /// The thousandths that were at stake: no fewer than were lost.
    pub(super) stake: u16,
}

/// A game, judged turn by turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// In the order of play. A review that was stopped has only the first.
    pub turns: Vec<TurnReview>,
    pub(super) players: usize,
}

impl Review {
    /// Each player's percentage, to a tenth; `None` for one with no turn at which anything was left to lose.
    /// It is 100 for losing nothing of what was at stake, 50 for losing a third, and 0 for losing all.
    pub fn accuracy(&self) -> Vec<Option<f64>> {
        let mut sums = vec![(0.0, 0.0); self.players];
        for turn in &self.turns {
            if let Some((lost, kept)) = sums.get_mut(turn.player.index()) {
                *lost += f64::from(turn.loss);
                *kept += f64::from(turn.stake.saturating_sub(turn.loss));
            }
        }
        sums.into_iter().map(|(lost, kept)| percent(lost, kept)).collect()
    }
}

/// The curve is steepest between a random mover, who keeps a quarter or so, and a careful one, who keeps most.
fn percent(lost: f64, kept: f64) -> Option<f64> {
    (lost + kept > 0.0).then(|| (1000.0 * kept.powi(3) / (kept.powi(3) + (2.0 * lost).powi(3))).round() / 10.0)
}

#[cfg(test)]
mod tests {
    use super::Label::{self, Blunder, Inaccuracy, Mistake};
    use super::percent;

    #[test]
    fn a_label_begins_at_its_threshold() {
        let labels = [None, Some(Inaccuracy), Some(Inaccuracy), Some(Mistake), Some(Mistake), Some(Blunder)];
        assert_eq!([49, 50, 99, 100, 149, 150].map(Label::of), labels);
    }

    #[test]
    fn accuracy_is_half_for_losing_a_third() {
        let percents = [(0.0, 0.0), (0.0, 3.0), (100.0, 200.0), (500.0, 0.0)].map(|(lost, kept)| percent(lost, kept));
        assert_eq!(percents, [None, Some(100.0), Some(50.0), Some(0.0)]);
    }
}
