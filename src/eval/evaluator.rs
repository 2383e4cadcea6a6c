//! Judges the positions of one game for one thread.

use arrayvec::ArrayVec;
use fearless_simd::{Level, Simd};

use super::accumulator::Accumulator;
use super::chances::{CP_PER_LOGIT, Calibration, Forecast, Shares, cp_of_share, softmax};
use super::inputs::Evaluate;
use super::network::{DRAWISHNESS, OUTPUTS};
use super::weights::Model;
use crate::float::exp;
use crate::rules::{MAX_SIDES, Position, Side, mix};
use crate::vector::with_widest_vectors;

/// No evaluation reaches the scores that stand for a win.
pub(crate) const MAX_EVAL: i32 = 5000;
/// The score of a side that is sure to have all of the point, short of a proof.
const MAX_REPORTED_CP: i32 = 2000;

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + exp(-logit))
}

/// For low skill levels: an error in the evaluation, always the same for the same position.
#[derive(Clone, Copy, Default)]
pub(crate) struct EvalNoise {
    /// The largest error in one side's lead over another.
    pub amplitude: f32,
    pub salt: u64,
}

impl EvalNoise {
    fn apply(self, key: u64, logits: &mut [f32]) {
        for (logit, byte) in logits.iter_mut().zip(mix(key ^ self.salt).to_le_bytes()) {
            *logit += (f32::from(byte) / 255.0 - 0.5) * self.amplitude / CP_PER_LOGIT;
        }
    }
}

pub(crate) struct Evaluator<'a, G: Evaluate> {
    game: &'a G,
    model: &'a Model,
    /// A search comes back to much the same position for each player to move, so each has its own,
    /// which is updated by what has changed since its last use.
    accumulators: Vec<Accumulator>,
    cache: G::Cache,
    noise: EvalNoise,
    level: Level,
    /// Spares asking at every node.
    all_can_always_win: bool,
}

impl<'a, G: Evaluate> Evaluator<'a, G> {
    pub fn new(game: &'a G, model: &'a Model) -> Self {
        let accumulators = match model {
            Model::Network(network) => vec![Accumulator::empty(network); game.definition().players.into()],
            Model::Terms(_) => Vec::new(),
        };
        let all_can_always_win = !G::LOSES_PIECES && game.all_sides().all(|side| game.can_win(&game.start(), side));
        Self {
            all_can_always_win,
            game,
            model,
            accumulators,
            cache: G::Cache::default(),
            noise: EvalNoise::default(),
            level: Level::new(),
        }
    }

    pub fn with_noise(self, noise: EvalNoise) -> Self {
        Self { noise, ..self }
    }

    #[cfg(test)]
    pub(super) fn on(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// A logit for each side, and then that of drawishness.
    #[inline(never)]
    pub fn outputs(&mut self, position: &Position<G>, searcher: Side) -> [f32; OUTPUTS] {
        let mut outputs = with_widest_vectors!(self.level, simd => self.outputs_by(simd, position, searcher));
        if self.noise.amplitude > 0.0 {
            self.noise.apply(position.key, &mut outputs[..MAX_SIDES]);
        }
        outputs
    }

    #[inline(always)]
    fn outputs_by(&mut self, simd: impl Simd, position: &Position<G>, searcher: Side) -> [f32; OUTPUTS] {
        match self.model {
            Model::Network(network) => {
                let inputs = self.game.inputs(position, &mut self.cache);
                let sums = self.accumulators[position.player.index()].update(simd, network, &inputs, G::USED_WORDS);
                let (mover, sides) = (self.game.side_to_move(position).index(), self.game.sides());
                let place = |side: usize| if side < mover { side + sides - mover } else { side - mover };
                let from_mover = network.outputs(simd, sums, place(searcher.index()));
                std::array::from_fn(|output| from_mover[if output < sides { place(output) % OUTPUTS } else { output }])
            }
            Model::Terms(weights) => {
                let mut outputs = [weights.drawishness; OUTPUTS];
                for (logit, terms) in outputs.iter_mut().zip(self.game.terms(position)) {
                    *logit = terms.iter().zip(weights.terms).map(|(&term, weight)| term as f32 * weight).sum();
                }
                outputs
            }
        }
    }

    /// Each side's expected share of the point. `searcher` matters to a network that expects only rivals to err.
    #[inline]
    pub fn shares(&mut self, position: &Position<G>, searcher: Side) -> Shares {
        let outputs = self.outputs(position, searcher);
        if self.all_can_win(position) {
            return softmax(&outputs, self.game.sides());
        }
        self.shares_among_contenders(position, &outputs)
    }

    #[inline]
    fn all_can_win(&self, position: &Position<G>) -> bool {
        self.all_can_always_win || self.game.all_sides().all(|side| self.game.can_win(position, side))
    }

    /// A side that cannot win has only its part of a draw, whatever the evaluation makes of it.
    #[cold]
    fn shares_among_contenders(&self, position: &Position<G>, outputs: &[f32; OUTPUTS]) -> Shares {
        let (sides, drawishness) = (self.game.sides(), sigmoid(outputs[DRAWISHNESS]));
        let contenders: ArrayVec<_, MAX_SIDES> =
            self.game.all_sides().filter(|&side| self.game.can_win(position, side)).map(Side::index).collect();
        let mut wins = Shares::default();
        if let [only] = contenders[..] {
            // Rivals who do well hold the draw.
            wins[only] = softmax::<MAX_SIDES>(outputs, sides)[only] * (1.0 - drawishness);
        } else if !contenders.is_empty() {
            let logits: Shares = std::array::from_fn(|index| contenders.get(index).map_or(0.0, |&side| outputs[side]));
            let forecast = Forecast::new(&softmax(&logits, contenders.len()), drawishness, contenders.len());
            contenders.iter().zip(&forecast.results[1..]).for_each(|(&side, &win)| wins[side] = win);
        }
        let drawn = (1.0 - wins.iter().sum::<f32>()).max(0.0) / sides as f32;
        std::array::from_fn(|side| if side < sides { wins[side] + drawn } else { 0.0 })
    }

    /// `None` if there is no noise.
    pub fn shares_without_noise(&mut self, position: &Position<G>, searcher: Side) -> Option<Shares> {
        let noise = std::mem::take(&mut self.noise);
        let shares = (noise.amplitude > 0.0).then(|| self.shares(position, searcher));
        self.noise = noise;
        shares
    }

    /// The static evaluation: how far `side` is ahead of its rivals, in hundredths of a pip or of a centre cell.
    #[inline]
    pub fn evaluate(&mut self, position: &Position<G>, side: Side) -> i32 {
        if self.game.sides() > 2 {
            return cp_of_share(self.shares(position, side)[side.index()], self.game.sides());
        }
        let [first, second, ..] = self.outputs(position, side);
        let lead = ((CP_PER_LOGIT * (first - second)) as i32).clamp(-MAX_EVAL, MAX_EVAL);
        if side.index() == 0 { lead } else { -lead }
    }

    /// The part that is a draw of what can be one.
    pub fn drawishness(&mut self, position: &Position<G>, searcher: Side) -> f32 {
        sigmoid(self.outputs(position, searcher)[DRAWISHNESS])
    }

    fn calibration(&self) -> Calibration {
        if let Model::Network(network) = self.model { network.calibration } else { Calibration::NONE }
    }

    /// How a game between careful players will end from `position`, where the sides expect these `shares`.
    pub fn forecast(&self, position: &Position<G>, shares: &Shares, drawishness: f32) -> Forecast {
        // Among many sides, the share of one that cannot win says exactly how likely a draw is.
        let drawishness = if self.game.sides() > 2 && !self.all_can_win(position) { 1.0 } else { drawishness };
        let forecast = self.calibration().apply(&Forecast::new(shares, drawishness, self.game.sides()));
        forecast.with_wins_only_for(|side| self.game.can_win(position, side))
    }

    /// The forecast with no search. It favours no side: each side's share is what it hopes for itself.
    pub fn static_forecast(&mut self, position: &Position<G>) -> Forecast {
        let mut shares = Shares::default();
        for (side, share) in self.game.all_sides().zip(&mut shares) {
            *share = self.shares(position, side)[side.index()];
        }
        let drawishness = self.drawishness(position, self.game.side_to_move(position));
        self.forecast(position, &shares, drawishness)
    }

    /// The score that is reported for `side`. Calibration stretches the logits of wins, and this undoes that, so
    /// that 100 stays about a pip.
    pub fn cp(&self, forecast: &Forecast, side: Side) -> i32 {
        let cp = CP_PER_LOGIT * forecast.logit(side) / self.calibration().win_power.max(1.0);
        (cp.round() as i32).clamp(-MAX_REPORTED_CP, MAX_REPORTED_CP)
    }
}
