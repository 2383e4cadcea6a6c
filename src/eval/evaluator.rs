//! Judges the positions of one game for one thread.

use fearless_simd::{Level, Simd};

use super::accumulator::Accumulator;
use super::chances::{Calibration, Chances, Forecast, Shares, WORTH_OF_ODDS, softmax, worth_of_share};
use super::inputs::Evaluate;
use super::network::{DRAWISHNESS, OUTPUTS};
use super::weights::Model;
use crate::float::exp;
use crate::rules::{MAX_SIDES, Position, Side, mix};
use crate::vector::with_widest_vectors;

/// No evaluation reaches the scores that stand for a win.
const MAX_WORTH: f32 = 9000.0;

/// A misjudgement of every position, always the same for the same position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Blur {
    /// The largest error in one side's lead over another.
    pub most: f32,
    pub salt: u64,
}

impl Blur {
    fn apply(self, key: u64, strengths: &mut [f32]) {
        for (strength, byte) in strengths.iter_mut().zip(mix(key ^ self.salt).to_le_bytes()) {
            *strength += (f32::from(byte) / 255.0 - 0.5) * self.most / WORTH_OF_ODDS;
        }
    }
}

pub(crate) struct Evaluator<'a, G: Evaluate> {
    game: &'a G,
    model: &'a Model,
    /// A search comes back to much the same position for each player to move, so each has its own,
    /// which is updated by what has changed since its last use.
    accumulators: Vec<Accumulator>,
    memo: G::Memo,
    blur: Blur,
    level: Level,
}

impl<'a, G: Evaluate> Evaluator<'a, G> {
    pub fn new(game: &'a G, model: &'a Model) -> Self {
        let accumulators = match model {
            Model::Network(network) => vec![Accumulator::empty(network); game.definition().players.into()],
            Model::Terms(_) => Vec::new(),
        };
        Self { game, model, accumulators, memo: G::Memo::default(), blur: Blur::default(), level: Level::new() }
    }

    pub fn blurred(self, blur: Blur) -> Self {
        Self { blur, ..self }
    }

    #[cfg(test)]
    pub(super) fn on(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// For each side the natural logarithm of its odds, but for a constant; then that of drawishness.
    #[inline(never)]
    pub fn outputs(&mut self, position: &Position<G>, searcher: Side) -> [f32; OUTPUTS] {
        let mut outputs = with_widest_vectors!(self.level, simd => self.outputs_by(simd, position, searcher));
        if self.blur.most > 0.0 {
            self.blur.apply(position.key, &mut outputs[..MAX_SIDES]);
        }
        outputs
    }

    #[inline(always)]
    fn outputs_by(&mut self, simd: impl Simd, position: &Position<G>, searcher: Side) -> [f32; OUTPUTS] {
        match self.model {
            Model::Network(network) => {
                let inputs = self.game.inputs(position, &mut self.memo);
                let sums = self.accumulators[position.player.index()].update(simd, network, &inputs, G::USED_WORDS);
                let (mover, sides) = (self.game.side_to_move(position).index(), self.game.sides());
                let place = |side: usize| if side < mover { side + sides - mover } else { side - mover };
                let from_mover = network.outputs(simd, sums, place(searcher.index()));
                std::array::from_fn(|output| from_mover[if output < sides { place(output) % OUTPUTS } else { output }])
            }
            Model::Terms(weights) => {
                let mut outputs = [weights.drawishness; OUTPUTS];
                for (strength, terms) in outputs.iter_mut().zip(self.game.terms(position)) {
                    *strength = terms.iter().zip(weights.terms).map(|(&term, weight)| term as f32 * weight).sum();
                }
                outputs
            }
        }
    }

    #[inline]
    pub fn shares(&mut self, position: &Position<G>, searcher: Side) -> Shares {
        softmax(&self.outputs(position, searcher), self.game.sides())
    }

    /// `None` if there is no blur.
    pub fn unblurred_shares(&mut self, position: &Position<G>, searcher: Side) -> Option<Shares> {
        let blur = std::mem::take(&mut self.blur);
        let shares = (blur.most > 0.0).then(|| self.shares(position, searcher));
        self.blur = blur;
        shares
    }

    /// How far `side` is ahead of its rivals, in hundredths of a pip or of a centre cell.
    #[inline]
    pub fn worth(&mut self, position: &Position<G>, side: Side) -> i32 {
        if self.game.sides() > 2 {
            return worth_of_share(self.shares(position, side)[side.index()], self.game.sides());
        }
        let [first, second, ..] = self.outputs(position, side);
        let lead = (WORTH_OF_ODDS * (first - second)).clamp(-MAX_WORTH, MAX_WORTH) as i32;
        if side.index() == 0 { lead } else { -lead }
    }

    /// Shares that favour no side: what each hopes for itself, as parts of the whole.
    pub fn fair_shares(&mut self, position: &Position<G>) -> Shares {
        let mut hopes = Shares::default();
        for (side, hope) in (0..self.game.sides() as u8).map(Side).zip(&mut hopes) {
            *hope = self.shares(position, side)[side.index()];
        }
        let total: f32 = hopes.iter().sum();
        hopes.map(|hope| hope / total)
    }

    /// The part that is a draw of what can be one.
    pub fn drawishness(&mut self, position: &Position<G>, searcher: Side) -> f32 {
        1.0 / (1.0 + exp(-self.outputs(position, searcher)[DRAWISHNESS]))
    }

    pub fn chances(&self, shares: &Shares, drawishness: f32) -> Chances {
        let calibration =
            if let Model::Network(network) = self.model { network.calibration } else { Calibration::NONE };
        Chances::estimated(&calibration.apply(&Forecast::new(shares, drawishness, self.game.sides())))
    }
}
