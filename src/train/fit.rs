//! Fits a network to games by AdamW, each position seen under a random symmetry of the board.

use std::io::Write;
use std::path::PathBuf;

use arrayvec::ArrayVec;
use fearless_simd::Level;

use super::Error;
use super::learner::Learner;
use super::samples::{Sample, Samples};
use crate::eval::network::{DRAWISHNESS, INPUTS, Network, OUTPUTS};
use crate::eval::{Inputs, Model, Weights, file, softmax};
use crate::hex::CellSet;
use crate::output::{Kind, Whole};
use crate::rules::{GameState, Variant, with_history};
use crate::search::Tactics;
use crate::vector::{with_vectors, with_widest_vectors};

const BATCH: usize = 1024;
/// So many positions show which inputs are ever on.
const MOST_SURVEYED: usize = 500_000;
const WARM_UP_STEPS: f32 = 50.0;
/// What Adam's two averages keep at each step.
const MEMORIES: [f32; 2] = [0.9, 0.999];
/// Of a draw's loss, beside that of the shares.
const DRAW_WEIGHT: f32 = 0.1;

/// How to fit.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// How many positions are shown, with repeats.
    pub samples: usize,
    /// The peak of the learning rate, which falls to nothing along a cosine.
    pub rate: f32,
    /// AdamW's weight decay.
    pub decay: f32,
    /// The λ of TD(λ).
    pub trace: f32,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { samples: 4_000_000, rate: 1.5e-3, decay: 0.1, trace: 0.7 }
    }
}

pub(super) type Active = ArrayVec<u16, { INPUTS + 1 }>;

#[inline(always)]
fn for_each_input_on(inputs: &Inputs, mut visit: impl FnMut(usize)) {
    for (word, bits) in inputs.iter().enumerate() {
        for bit in bits.indices() {
            visit(64 * word + usize::from(bit));
        }
    }
}

/// The places of the biases and of the inputs that are on, seen through `view`.
#[inline(always)]
pub(super) fn activate(inputs: &Inputs, view: &[u16; INPUTS], active: &mut Active) {
    active.clear();
    active.push(0);
    for_each_input_on(inputs, |input| active.extend(Some(view[input]).filter(|&place| place != 0)));
}

/// The Kullback-Leibler divergence of the shares, and the slopes of the whole loss.
#[inline(always)]
pub(super) fn loss<G: Tactics>(outputs: &[f32; OUTPUTS], sample: &Sample<G>, sides: usize) -> (f32, [f32; OUTPUTS]) {
    let (mut slopes, mut divergence): ([f32; OUTPUTS], _) = (softmax(outputs, sides), 0.0);
    let most_draws = sides as f32 * slopes[..sides].iter().copied().fold(1.0, f32::min);
    for (slope, &target) in slopes[..sides].iter_mut().zip(&sample.shares) {
        divergence += target * (target / slope.max(1e-9)).ln();
        *slope -= target;
    }
    let drawishness = 1.0 / (1.0 + (-outputs[DRAWISHNESS].clamp(-12.0, 12.0)).exp());
    let draw = drawishness * most_draws.min(1.0);
    slopes[DRAWISHNESS] = DRAW_WEIGHT * (draw - f32::from(!sample.had_winner)) * (1.0 - drawishness) / (1.0 - draw);
    (divergence, slopes)
}

struct Adam {
    gradient: Learner,
    averages: [Learner; 2],
    steps: i32,
}

impl Adam {
    #[inline(always)]
    fn step(&mut self, learner: &mut Learner, rate: f32, decay: f32) {
        self.steps += 1;
        let [first_scale, second_scale] = MEMORIES.map(|memory| 1.0 / (1.0 - memory.powi(self.steps)));
        let [firsts, seconds] = &mut self.averages;
        let parts = learner.parts().zip(self.gradient.parts()).zip(firsts.parts().zip(seconds.parts()));
        for (((weights, largest), (slopes, _)), ((firsts, _), (seconds, _))) in parts {
            for ((weight, slope), (first, second)) in weights.iter_mut().zip(slopes).zip(firsts.iter_mut().zip(seconds))
            {
                // The small term keeps the averages of an idle weight clear of subnormal numbers, which are slow.
                let slope = std::mem::take(slope) + 1e-12;
                *first = MEMORIES[0] * *first + (1.0 - MEMORIES[0]) * slope;
                *second = MEMORIES[1] * *second + (1.0 - MEMORIES[1]) * slope * slope;
                let change = *first * first_scale / ((*second * second_scale).sqrt() + 1e-5) + decay * *weight;
                *weight = (*weight - rate * change).max(-largest).min(largest);
            }
        }
    }
}

/// For each symmetry, where each input goes. Armies stay near their homes for the whole game, so a
/// small network is not made to learn them in other places.
fn symmetries<G: Tactics>(game: &G) -> Vec<[usize; INPUTS]> {
    let homes: Vec<_> = game.definition().starting_pieces().map(|piece| piece.cell).collect();
    let images = game
        .definition()
        .symmetries()
        .filter(|image| !G::HAS_CAPTURES || homes.iter().all(|&home| homes.contains(&image(home))));
    images.map(|image| std::array::from_fn(|input| G::moved_input(input, &image).unwrap_or(input))).collect()
}

/// The learner, and its mean loss on the positions that were held out.
pub(super) fn learn<G: Tactics>(
    game: &G,
    samples: &Samples<G>,
    old: Option<&Network>,
    schedule: &Schedule,
) -> (Learner, f32) {
    let (mut dice, symmetries, training) =
        (fastrand::Rng::with_seed(samples.training.len() as u64), symmetries(game), &samples.training);
    let (mut seen, mut used, mut memo) = (Inputs::default(), [false; INPUTS], G::Memo::default());
    for sample in training.iter().step_by(training.len().div_ceil(MOST_SURVEYED)) {
        seen.iter_mut().zip(game.inputs(&sample.position, &mut memo)).for_each(|(seen, word)| *seen |= word);
    }
    for_each_input_on(&seen, |input| symmetries.iter().for_each(|images| used[images[input]] = true));
    let heads = if training.iter().any(|sample| sample.head.is_some()) { game.sides() } else { 1 };
    let head_of = |sample: &Sample<G>| usize::from(sample.head.unwrap_or(0)) % heads;
    let mut learner = Learner::new(&used, heads, old, &mut dice);
    let views: Vec<_> = symmetries.iter().map(|images| images.map(|input| learner.place_of(input))).collect();

    let mut adam = Adam { gradient: learner.zeroed(), averages: [learner.zeroed(), learner.zeroed()], steps: 0 };
    let (steps, mut active, level) = (schedule.samples.div_ceil(BATCH), Active::new(), Level::new());
    for step in 0..steps {
        let cooling = (1.0 + (std::f32::consts::PI * step as f32 / steps as f32).cos()) / 2.0;
        // Fetched together, so that their waits for memory overlap.
        let batch: Vec<_> = (0..BATCH).map(|_| training[dice.usize(..training.len())].clone()).collect();
        with_widest_vectors!(level, simd => {
            for sample in &batch {
                activate(&game.inputs(&sample.position, &mut memo), &views[dice.usize(..views.len())], &mut active);
                let seen = learner.forward(simd, &active, head_of(sample));
                let (_, slopes) = loss(&seen.outputs, sample, game.sides());
                learner.backward(&active, head_of(sample), &seen, &slopes, &mut adam.gradient);
            }
            adam.step(&mut learner, schedule.rate * cooling.min((step + 1) as f32 / WARM_UP_STEPS), schedule.decay);
        });
    }
    let losses = samples.held_out.iter().map(|sample| {
        activate(&game.inputs(&sample.position, &mut memo), &views[0], &mut active);
        let seen = with_vectors!(level, simd => learner.forward(simd, &active, head_of(sample)));
        f64::from(loss(&seen.outputs, sample, game.sides()).0)
    });
    let mean = losses.sum::<f64>() / samples.held_out.len().max(1) as f64;
    (learner, mean as f32)
}

/// The kind of file that a network may replace.
pub const NETWORK: Kind = Kind { name: "a Nebuta network", recognises: |start| start.starts_with(file::MAGIC) };

pub(super) fn save(network: &Network, out: &Whole) -> Result<(), Error> {
    Ok(out.write(|mut file| file.write_all(&file::write(network)))?)
}

/// Writes a network that has learned from `games`, starting from that of `old` if it has one.
/// Returns the number of positions, and the mean loss on those that were held out.
pub fn fit(
    variant: &Variant,
    old: &Weights,
    games: &[PathBuf],
    schedule: &Schedule,
    out: &Whole,
) -> Result<(usize, f32), Error> {
    with_history!(&GameState::new(variant).history, history => {
        fit_samples(variant, &history.game, old, &Samples::read(&history.game, games, schedule.trace)?, schedule, out)
    })
}

pub(super) fn fit_samples<G: Tactics>(
    variant: &Variant,
    game: &G,
    old: &Weights,
    samples: &Samples<G>,
    schedule: &Schedule,
    out: &Whole,
) -> Result<(usize, f32), Error> {
    let old = if let Model::Network(network) = old.model_for(variant) { Some(network) } else { None };
    let (learner, loss) = learn(game, samples, old.as_deref(), schedule);
    save(&learner.to_network(variant), out)?;
    Ok((samples.training.len(), loss))
}
