//! What a position is worth.
//!
//! Each side gets a strength, and a softmax over those gives its expected share of the point. For
//! the built-in variants the strengths come from a network, and for all others from a few weighted
//! terms. `scripts/train` makes the files of both.

mod accumulator;
mod haneto;
mod hexachess;
mod network;
mod weights;

#[cfg(test)]
mod tests;

use once_cell::sync::OnceCell;

use crate::rules::{MAX_SIDES, Position, Rules, Side, mix};
use accumulator::Accumulator;
use network::Network;
pub(crate) use weights::Weights;

/// No evaluation reaches the scores that stand for a win.
const MAX_WORTH: f32 = 9000.0;
/// The worth at which a side's odds are e times an even share's. It makes 100 about a pip, or a
/// centre cell.
pub(crate) const WORTH_OF_ODDS: f32 = 200.0;
pub(crate) const INPUT_WORDS: usize = 24;
pub(crate) const TERMS: usize = 8;

/// Each side's expected part of the point: 1 for a win, and equal parts for a draw.
pub(crate) type Shares = [f32; MAX_SIDES];
/// What the network sees, a bit for each input.
pub(crate) type Inputs = [u64; INPUT_WORDS];
/// For each side, the counts that the general evaluation weighs.
pub(crate) type Terms = [[i32; TERMS]; MAX_SIDES];

/// The shares of a game that `winner` has won.
#[inline]
pub(crate) fn all_to(winner: Side) -> Shares {
    std::array::from_fn(|side| f32::from(side == winner.index()))
}

/// 0 for an even share.
pub(crate) fn worth_of_share(share: f32, sides: usize) -> i32 {
    let share = share.clamp(1e-5, 1.0 - 1e-5);
    (WORTH_OF_ODDS * (share / (1.0 - share) * (sides - 1) as f32).ln()).round() as i32
}

/// A game whose positions can be judged.
pub(crate) trait Evaluate: Rules {
    /// The file of the network, and the text of the general weights.
    const BUILT_IN_WEIGHTS: (&'static [u8], &'static str);
    /// The words of [`Inputs`] that the game uses.
    const USED_WORDS: usize;

    /// Empty until first used, unless training has put its own weights there.
    fn weights() -> &'static OnceCell<Weights>;

    /// Players are numbered from the one to move.
    fn inputs(&self, position: &Position<Self>) -> Inputs;

    fn terms(&self, position: &Position<Self>) -> Terms;
}

/// A misjudgement of every position, always the same for the same position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Blur {
    /// The largest error in one side's lead over another.
    pub most: f32,
    pub salt: u64,
}

impl Blur {
    fn apply(self, key: u64, strengths: &mut [f32; MAX_SIDES]) {
        for (strength, byte) in strengths.iter_mut().zip(mix(key ^ self.salt).to_le_bytes()) {
            *strength += (f32::from(byte) / 255.0 - 0.5) * self.most / WORTH_OF_ODDS;
        }
    }
}

enum Method {
    /// A search comes back to much the same position for each player to move, so each has an
    /// accumulator, which is updated by what has changed since its last use.
    Network(&'static Network, Box<[Accumulator; MAX_SIDES]>),
    General([f32; TERMS]),
}

/// Judges the positions of one game for one thread.
pub(crate) struct Evaluator<G> {
    game: G,
    method: Method,
    blur: Blur,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<fearless_simd::Avx2>,
}

impl<G: Evaluate> Evaluator<G> {
    pub fn new(game: &G) -> Self {
        let weights = G::weights().get_or_init(|| Weights::new(G::BUILT_IN_WEIGHTS.0, G::BUILT_IN_WEIGHTS.1));
        let method = match weights.network_for(game.definition()) {
            Some(network) => Method::Network(network, Box::new([Accumulator::empty(network); _])),
            None => Method::General(weights.general(game.sides())),
        };
        Self {
            game: game.clone(),
            method,
            blur: Blur::default(),
            #[cfg(target_arch = "x86_64")]
            avx2: fearless_simd::Level::new().as_avx2(),
        }
    }

    pub fn blurred(self, blur: Blur) -> Self {
        Self { blur, ..self }
    }

    /// The natural logarithm of each side's odds, but for a constant.
    #[inline]
    fn strengths(&mut self, position: &Position<G>, searcher: Side) -> [f32; MAX_SIDES] {
        let mut strengths = self.true_strengths(position, searcher);
        if self.blur.most > 0.0 {
            self.blur.apply(position.key, &mut strengths);
        }
        strengths
    }

    fn true_strengths(&mut self, position: &Position<G>, searcher: Side) -> [f32; MAX_SIDES] {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            return fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || self.strengths_by(position, searcher, avx2),
            );
        }
        self.strengths_by(position, searcher, network::Portable)
    }

    #[inline(always)]
    fn strengths_by(
        &mut self,
        position: &Position<G>,
        searcher: Side,
        arithmetic: impl network::Arithmetic,
    ) -> [f32; MAX_SIDES] {
        match &mut self.method {
            Method::Network(network, accumulators) => {
                let accumulator = &mut accumulators[position.player.index()];
                accumulator.update(network, &self.game.inputs(position), G::USED_WORDS);
                let (mover, sides) = (self.game.side_to_move(position).index(), self.game.sides());
                let place = |side: usize| if side < mover { side + sides - mover } else { side - mover };
                let from_mover = network.outputs(accumulator.sums(), place(searcher.index()), arithmetic);
                std::array::from_fn(|side| from_mover[place(side) % from_mover.len()])
            }
            Method::General(weights) => self
                .game
                .terms(position)
                .map(|terms| terms.iter().zip(&*weights).map(|(&term, weight)| term as f32 * weight).sum()),
        }
    }

    /// Whether the shares depend on who searches, because they count on that side's rivals to err.
    pub fn is_partial(&self) -> bool {
        matches!(&self.method, Method::Network(network, _) if network.is_partial())
    }

    #[inline]
    pub fn shares(&mut self, position: &Position<G>, searcher: Side) -> Shares {
        let (strengths, mut odds) = (self.strengths(position, searcher), Shares::default());
        odds[0] = 1.0;
        for (odds, strength) in odds[..self.game.sides()].iter_mut().zip(strengths).skip(1) {
            *odds = (strength - strengths[0]).clamp(-60.0, 60.0).exp();
        }
        let scale = 1.0 / odds.iter().sum::<f32>();
        odds.map(|odds| odds * scale)
    }

    /// How far `side` is ahead of its rivals, in hundredths of a pip or of a centre cell.
    #[inline]
    pub fn worth(&mut self, position: &Position<G>, side: Side) -> i32 {
        if self.game.sides() > 2 {
            return worth_of_share(self.shares(position, side)[side.index()], self.game.sides());
        }
        let [first, second, ..] = self.strengths(position, side);
        let lead = (WORTH_OF_ODDS * (first - second)).clamp(-MAX_WORTH, MAX_WORTH) as i32;
        if side.index() == 0 { lead } else { -lead }
    }
}
