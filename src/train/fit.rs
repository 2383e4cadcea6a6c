//! Fits a network to games by AdamW, each position seen under a random symmetry of the board.

use std::io::Write;
use std::path::PathBuf;

use arrayvec::ArrayVec;
use fearless_simd::{Level, Simd};

use super::Error;
use super::float_network::{FloatNetwork, Means};
use super::samples::{Sample, Samples};
use super::trainable::Trainable;
use crate::eval::network::{DRAWISHNESS, INPUTS, Network, OUTPUTS};
use crate::eval::{Inputs, Model, Weights, file, softmax};
use crate::hex::CellSet;
use crate::output::{AtomicFile, Kind};
use crate::rules::{GameState, Variant, with_history};
use crate::vector::{with_vectors, with_widest_vectors};

const BATCH: usize = 1024;
/// So many positions show which inputs are ever on.
const MAX_SURVEYED: usize = 500_000;
const WARM_UP_STEPS: f32 = 50.0;
/// The decay rates of Adam's two moments.
const BETAS: [f32; 2] = [0.9, 0.999];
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
    pub lambda: f32,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { samples: 4_000_000, rate: 1.5e-3, decay: 0.1, lambda: 0.7 }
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

/// The Kullback-Leibler divergence of the shares, and the gradients of the whole loss.
#[inline(always)]
pub(super) fn loss<G: Trainable>(outputs: &[f32; OUTPUTS], sample: &Sample<G>, sides: usize) -> (f32, [f32; OUTPUTS]) {
    let (mut gradients, mut divergence): ([f32; OUTPUTS], _) = (softmax(outputs, sides), 0.0);
    let most_draws = sides as f32 * gradients[..sides].iter().copied().fold(1.0, f32::min);
    for (gradient, &target) in gradients[..sides].iter_mut().zip(&sample.shares) {
        divergence += target * (target / gradient.max(1e-9)).ln();
        *gradient -= target;
    }
    let drawishness = 1.0 / (1.0 + (-outputs[DRAWISHNESS].clamp(-12.0, 12.0)).exp());
    let draw = drawishness * most_draws.min(1.0);
    gradients[DRAWISHNESS] = DRAW_WEIGHT * (draw - f32::from(!sample.had_winner)) * (1.0 - drawishness) / (1.0 - draw);
    (divergence, gradients)
}

struct Adam {
    gradient: FloatNetwork,
    moments: [FloatNetwork; 2],
    steps: i32,
}

impl Adam {
    /// The step is taken as if each layer's inputs had a mean of zero. Otherwise all the weights of a unit move
    /// the same way at once, and many units end up never active, or always.
    #[inline(always)]
    fn step(&mut self, simd: impl Simd, float_network: &mut FloatNetwork, means: &Means, rate: f32, decay: f32) {
        self.gradient.centre_gradient(means);
        float_network.shift_biases(simd, means, 1.0);
        self.steps += 1;
        let [first_scale, second_scale] = BETAS.map(|beta| 1.0 / (1.0 - beta.powi(self.steps)));
        let [firsts, seconds] = &mut self.moments;
        let parts = float_network.parts().zip(self.gradient.parts()).zip(firsts.parts().zip(seconds.parts()));
        for (((weights, largest), (gradients, _)), ((firsts, _), (seconds, _))) in parts {
            for ((weight, gradient), (first, second)) in
                weights.iter_mut().zip(gradients).zip(firsts.iter_mut().zip(seconds))
            {
                // The small term keeps the moments of an idle weight clear of subnormal numbers, which are slow.
                let gradient = std::mem::take(gradient) + 1e-12;
                *first = BETAS[0] * *first + (1.0 - BETAS[0]) * gradient;
                *second = BETAS[1] * *second + (1.0 - BETAS[1]) * gradient * gradient;
                let change = *first * first_scale / ((*second * second_scale).sqrt() + 1e-5) + decay * *weight;
                *weight = (*weight - rate * change).max(-largest).min(largest);
            }
        }
        float_network.shift_biases(simd, means, -1.0);
    }
}

/// For each symmetry, where each input goes. This is the data augmentation.
fn symmetries<G: Trainable>(game: &G) -> Vec<[usize; INPUTS]> {
    let homes: Vec<_> = game.definition().starting_pieces().map(|piece| piece.cell).collect();
    let images = game
        .definition()
        .symmetries()
        .filter(|image| !G::STAYS_NEAR_HOME || homes.iter().all(|&home| homes.contains(&image(home))));
    images.map(|image| std::array::from_fn(|input| G::moved_input(input, &image).unwrap_or(input))).collect()
}

/// The trained network, and its validation loss.
pub(super) fn train_network<G: Trainable>(
    game: &G,
    samples: &Samples<G>,
    old: Option<&Network>,
    schedule: &Schedule,
) -> (FloatNetwork, f32) {
    let (mut rng, symmetries, training) =
        (fastrand::Rng::with_seed(samples.training.len() as u64), symmetries(game), &samples.training);
    let (mut seen, mut used, mut cache) = (Inputs::default(), [false; INPUTS], G::Cache::default());
    for sample in training.iter().step_by(training.len().div_ceil(MAX_SURVEYED)) {
        seen.iter_mut().zip(game.inputs(&sample.position, &mut cache)).for_each(|(seen, word)| *seen |= word);
    }
    for_each_input_on(&seen, |input| symmetries.iter().for_each(|images| used[images[input]] = true));
    let heads = if training.iter().any(|sample| sample.head.is_some()) { game.sides() } else { 1 };
    let head_of = |sample: &Sample<G>| usize::from(sample.head.unwrap_or(0)) % heads;
    let mut float_network = FloatNetwork::new(&used, heads, old, &mut rng);
    let views: Vec<_> = symmetries.iter().map(|images| images.map(|input| float_network.place_of(input))).collect();

    let mut adam =
        Adam { gradient: float_network.zeroed(), moments: [float_network.zeroed(), float_network.zeroed()], steps: 0 };
    let (steps, mut active, level) = (schedule.samples.div_ceil(BATCH), Active::new(), Level::new());
    for step in 0..steps {
        let cosine_decay = (1.0 + (std::f32::consts::PI * step as f32 / steps as f32).cos()) / 2.0;
        // Fetched together, so that their waits for memory overlap.
        let batch: Vec<_> = (0..BATCH).map(|_| training[rng.usize(..training.len())].clone()).collect();
        let (mut means, rate) =
            (float_network.empty_means(), schedule.rate * cosine_decay.min((step + 1) as f32 / WARM_UP_STEPS));
        with_widest_vectors!(level, simd => {
            // Quantisation-aware training: the gradient is that of the network that will play.
            let rounded = float_network.rounded();
            for sample in &batch {
                activate(&game.inputs(&sample.position, &mut cache), &views[rng.usize(..views.len())], &mut active);
                let activations = rounded.forward(simd, &active, head_of(sample));
                let (_, gradients) = loss(&activations.outputs, sample, game.sides());
                rounded.backward(&active, head_of(sample), &activations, &gradients, &mut adam.gradient);
                means.add(1.0 / BATCH as f32, &active, &activations);
            }
            adam.step(simd, &mut float_network, &means, rate, schedule.decay);
        });
    }
    let rounded = float_network.rounded();
    let losses = samples.validation.iter().map(|sample| {
        activate(&game.inputs(&sample.position, &mut cache), &views[0], &mut active);
        let activations = with_vectors!(level, simd => rounded.forward(simd, &active, head_of(sample)));
        f64::from(loss(&activations.outputs, sample, game.sides()).0)
    });
    let mean = losses.sum::<f64>() / samples.validation.len().max(1) as f64;
    (float_network, mean as f32)
}

/// The kind of file that a network may replace.
pub const NETWORK: Kind = Kind { name: "a Nebuta network", recognises: |start| start.starts_with(file::MAGIC) };

pub(super) fn save(network: &Network, out: &AtomicFile) -> Result<(), Error> {
    Ok(out.write(|mut file| file.write_all(&file::write(network)))?)
}

/// Writes a network that has learned from `games`, starting from that of `old` if it has one.
/// Returns the number of positions, and the validation loss.
pub fn fit(
    variant: &Variant,
    old: &Weights,
    games: &[PathBuf],
    schedule: &Schedule,
    out: &AtomicFile,
) -> Result<(usize, f32), Error> {
    let old = if let Model::Network(network) = old.model_for(variant) { Some(network) } else { None };
    with_history!(&GameState::new(variant).history, history => {
        let samples = Samples::read(&history.game, games, schedule.lambda)?;
        let (float_network, loss) = train_network(&history.game, &samples, old.as_deref(), schedule);
        save(&float_network.to_network(variant), out)?;
        Ok((samples.training.len(), loss))
    })
}
