//! What a review finds.

use std::fmt;

use super::accuracy::accuracy;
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
    /// The side's thousandths after the best turn; 0 for a turn that does not count towards accuracy.
    pub(super) stake: u16,
}

impl TurnReview {
    pub(super) fn uncharged(number: usize, player: Player, played: Turn, chances: Chances) -> Self {
        Self { number, player, best: played.clone(), played, chances, loss: 0, label: None, stake: 0 }
    }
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
    /// Each player's percentage, to a tenth; `None` for one who played only in a game that was already decided.
    /// It is over 85 for a player with no [`Label`], and under 90 for one with a blunder.
    pub fn accuracy(&self) -> Vec<Option<f64>> {
        let turns_of = |player| self.turns.iter().filter(move |turn| turn.player.index() == player);
        (0..self.players).map(|player| accuracy(turns_of(player))).collect()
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
