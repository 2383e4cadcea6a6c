//! What a position is worth, in hundredths of a pip or of a centre cell.

mod haneto;
mod hexachess;

use crate::rules::{MAX_SIDES, Position, Rules, Side};

/// No evaluation reaches the scores that stand for a win.
const MAX_WORTH: i32 = 9000;

/// The worth at which a side's odds are e times an even share's.
const WORTH_OF_ODDS: f32 = 200.0;

/// Each side's expected part of the point: 1 for a win, and equal parts for a draw.
pub(crate) type Shares = [f32; MAX_SIDES];

/// 0 for an even share.
pub(crate) fn worth_of_share(share: f32, sides: usize) -> i32 {
    let share = share.clamp(1e-5, 1.0 - 1e-5);
    (WORTH_OF_ODDS * (share / (1.0 - share) * (sides - 1) as f32).ln()).round() as i32
}

/// A game whose positions can be judged.
pub(crate) trait Evaluate: Rules {
    /// How strong each side is by itself.
    fn strengths(&self, position: &Position<Self>) -> [i32; MAX_SIDES];
}

/// Judges the positions of one game for one thread.
pub(crate) struct Evaluator<G> {
    game: G,
}

impl<G: Evaluate> Evaluator<G> {
    pub fn new(game: &G) -> Self {
        Self { game: game.clone() }
    }

    #[inline]
    pub fn shares(&mut self, position: &Position<G>) -> Shares {
        let (strengths, mut odds) = (self.game.strengths(position), Shares::default());
        for (odds, strength) in odds[..self.game.sides()].iter_mut().zip(strengths) {
            *odds = (strength as f32 / WORTH_OF_ODDS).exp();
        }
        let total: f32 = odds.iter().sum();
        odds.map(|odds| odds / total)
    }

    /// How far `side` is ahead of its rivals.
    #[inline]
    pub fn worth(&mut self, position: &Position<G>, side: Side) -> i32 {
        let strengths = &self.game.strengths(position)[..self.game.sides()];
        let own = strengths[side.index()];
        let rivals = (strengths.iter().sum::<i32>() - own) / (strengths.len() as i32 - 1);
        (own - rivals).clamp(-MAX_WORTH, MAX_WORTH)
    }
}
