//! What a review finds.

use std::fmt;

use crate::engine::Chances;
use crate::rules::{Player, Turn};

/// A turn's accuracy halves with each loss of this many thousandths.
const HALVING_LOSS: f64 = 150.0;

/// How bad a turn was. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Label {
    /// It lost 5 hundredths of the point or more.
    Inaccuracy,
    /// It lost 10 or more.
    Mistake,
    /// It lost 15 or more.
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
    /// How the game is likely to end after the turn played.
    pub chances: Chances,
    /// The thousandths of the point that the mover's side lost beside the best turn.
    pub loss: u16,
    /// `None` for a good turn.
    pub label: Option<Label>,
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
    /// Each player's percentage, to a tenth; `None` for one with no turn. It is the mean of their
    /// turns, each of which has 100, halved for every 15 hundredths of the point that it lost.
    pub fn accuracy(&self) -> Vec<Option<f64>> {
        let mut sums = vec![(0.0, 0); self.players];
        for turn in &self.turns {
            if let Some((sum, count)) = sums.get_mut(turn.player.index()) {
                *sum += (-f64::from(turn.loss) / HALVING_LOSS).exp2();
                *count += 1;
            }
        }
        let percent = |(sum, count): (f64, u32)| (count > 0).then(|| (1000.0 * sum / f64::from(count)).round() / 10.0);
        sums.into_iter().map(percent).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Label::{self, Blunder, Inaccuracy, Mistake};

    #[test]
    fn a_label_begins_at_its_threshold() {
        let labels = [None, Some(Inaccuracy), Some(Inaccuracy), Some(Mistake), Some(Mistake), Some(Blunder)];
        assert_eq!([49, 50, 99, 100, 149, 150].map(Label::of), labels);
    }
}
