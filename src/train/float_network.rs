//! The network in floating point, with its gradient. It is quantised to the engine's network, and back.

use std::array::from_fn;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::eval::Calibration;
use crate::eval::network::{
    FIRST, FIRST_ONE, Head, INPUTS, Layer, MAX_SECOND_LAYER_WEIGHT, Network, OUTPUTS, Row, SECOND, SECOND_ONE,
    WEIGHT_ONE,
};
use crate::rules::Variant;

/// A first-layer weight fits a byte.
const MAX_FIRST_WEIGHT: f32 = i8::MAX as f32 / FIRST_ONE as f32;
/// No sum of such weights overflows.
const MAX_WEIGHT: f32 = 3.0;
const MAX_BIAS: f32 = 8.0;

#[derive(Clone)]
struct Dense<const IN: usize, const OUT: usize> {
    weights: [[f32; IN]; OUT],
    biases: [f32; OUT],
}

/// A first-layer weight as the whole number that the engine has.
#[inline(always)]
fn in_steps(weight: f32) -> f32 {
    (weight * f32::from(FIRST_ONE)).round_ties_even()
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, terms: &[f32; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += scale * term;
    }
}

#[inline(always)]
fn dot<S: Simd, const N: usize>(simd: S, a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = f32x16::splat(simd, 0.0);
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        lanes = f32x16::load_array_ref(simd, a).mul_add(f32x16::load_array_ref(simd, b), lanes);
    }
    lanes.reduce_sum()
}

impl<const IN: usize, const OUT: usize> Dense<IN, OUT> {
    fn random(rng: &mut fastrand::Rng) -> Self {
        Self { weights: from_fn(|_| from_fn(|_| (2.0 * rng.f32() - 1.0) / (IN as f32).sqrt())), biases: [0.1; OUT] }
    }

    /// `one` is an input of 1.
    fn from_layer<const PAIRS: usize>(layer: &Layer<PAIRS, OUT>, one: i32) -> Self {
        Self {
            weights: from_fn(|output| {
                from_fn(|input| f32::from(layer.weights[input / 2][output][input % 2]) / WEIGHT_ONE as f32)
            }),
            biases: layer.biases.map(|bias| bias as f32 / (one * WEIGHT_ONE) as f32),
        }
    }

    fn to_layer<const PAIRS: usize>(&self, one: i32) -> Layer<PAIRS, OUT> {
        let quantised = |output: usize, input: usize| (self.weights[output][input] * WEIGHT_ONE as f32).round() as i16;
        Layer {
            weights: from_fn(|pair| from_fn(|output| from_fn(|half| quantised(output, 2 * pair + half)))),
            biases: self.biases.map(|bias| (bias * (one * WEIGHT_ONE) as f32).round() as i32),
        }
    }

    #[inline(always)]
    fn forward(&self, simd: impl Simd, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut outputs = self.biases;
        for (output, weights) in outputs.iter_mut().zip(&self.weights) {
            *output += dot(simd, weights, inputs);
        }
        outputs
    }

    /// Adds the gradients of its weights to `sums`, and returns those of the inputs; 0 for those clipped at 0 or `top`.
    #[inline(always)]
    fn backward(&self, inputs: &[f32; IN], top: f32, gradients: &[f32; OUT], sums: &mut Self) -> [f32; IN] {
        let mut earlier = [0.0; IN];
        for (output, &gradient) in gradients.iter().enumerate() {
            if gradient != 0.0 {
                sums.biases[output] += gradient;
                add_scaled(&mut sums.weights[output], gradient, inputs);
                add_scaled(&mut earlier, gradient, &self.weights[output]);
            }
        }
        for (gradient, &input) in earlier.iter_mut().zip(inputs) {
            *gradient = if (input > 0.0) & (input < top) { *gradient } else { 0.0 };
        }
        earlier
    }
}

pub(super) struct Activations {
    pub first: [f32; FIRST],
    second: [f32; SECOND],
    pub outputs: [f32; OUTPUTS],
}

/// The mean inputs of the two hidden layers, over a batch.
pub(super) struct Means {
    /// By their places.
    inputs: Vec<f32>,
    first: [f32; FIRST],
}

impl Means {
    /// Counts a sample that is this `part` of the batch.
    #[inline(always)]
    pub fn add(&mut self, part: f32, active: &[u16], seen: &Activations) {
        active.iter().for_each(|&place| self.inputs[usize::from(place)] += part);
        add_scaled(&mut self.first, part, &seen.first);
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct FloatRow([f32; FIRST]);

#[derive(Clone)]
pub(super) struct FloatNetwork {
    /// For each input its place in `rows`, or 0. The first row is the biases.
    places: Box<[u16; INPUTS]>,
    rows: Vec<FloatRow>,
    heads: Vec<(Dense<FIRST, SECOND>, Dense<SECOND, OUTPUTS>)>,
}

impl FloatNetwork {
    /// It has rows for the `used` inputs, and starts from `old` if that is given.
    pub fn new(used: &[bool; INPUTS], heads: usize, old: Option<&Network>, rng: &mut fastrand::Rng) -> Self {
        let dequantised = |row: &Row| FloatRow(row.0.map(|weight| f32::from(weight) / f32::from(FIRST_ONE)));
        let (mut places, mut rows) =
            (Box::new([0; INPUTS]), vec![old.map_or(FloatRow([0.2; _]), |old| dequantised(&old.first_biases))]);
        for input in (0..INPUTS).filter(|&input| used[input] || old.is_some_and(|old| old.places[input] != 0)) {
            places[input] = rows.len() as u16;
            rows.push(match old {
                Some(old) => dequantised(&old.rows[usize::from(old.places[input])]),
                None => FloatRow(from_fn(|_| 0.1 * (rng.f32() - 0.5))),
            });
        }
        let head = |place: usize| match old.map(|old| &old.heads[place % old.heads.len()]) {
            Some(old) => (Dense::from_layer(&old.second, FIRST_ONE.into()), Dense::from_layer(&old.output, SECOND_ONE)),
            None => (Dense::random(rng), Dense::random(rng)),
        };
        Self { places, rows, heads: (0..heads).map(head).collect() }
    }

    pub fn to_network(&self, variant: &Variant) -> Network {
        let quantised = |row: &FloatRow| Row(row.0.map(|weight| in_steps(weight) as i16));
        let head = |(second, output): &(Dense<_, _>, Dense<_, _>)| Head {
            second: second.to_layer(FIRST_ONE.into()),
            output: output.to_layer(SECOND_ONE),
        };
        Network {
            variant: variant.clone(),
            calibration: Calibration::NONE,
            places: self.places.clone(),
            rows: [Row([0; _])].into_iter().chain(self.rows[1..].iter().map(quantised)).collect(),
            first_biases: quantised(&self.rows[0]),
            heads: self.heads.iter().map(head).collect(),
        }
    }

    /// With the first layer rounded as it will be in the engine.
    #[inline(always)]
    pub fn rounded(&self) -> Self {
        let mut rounded = self.clone();
        for weight in rounded.rows.iter_mut().flat_map(|row| &mut row.0) {
            *weight = in_steps(*weight) / f32::from(FIRST_ONE);
        }
        rounded
    }

    /// The same shape, for a gradient or its averages.
    pub fn zeroed(&self) -> Self {
        let mut zeroed = self.clone();
        zeroed.parts().for_each(|(numbers, _)| numbers.fill(0.0));
        zeroed
    }

    /// Every weight once, with the largest size that it may have.
    pub fn parts(&mut self) -> impl Iterator<Item = (&mut [f32], f32)> {
        let limits = [MAX_BIAS].into_iter().chain(std::iter::repeat(MAX_FIRST_WEIGHT));
        let heads = self.heads.iter_mut().flat_map(|(second, output)| {
            [
                (second.weights.as_flattened_mut(), MAX_WEIGHT),
                (&mut second.biases, MAX_BIAS),
                (output.weights.as_flattened_mut(), MAX_WEIGHT),
                (&mut output.biases, MAX_BIAS),
            ]
        });
        self.rows.iter_mut().map(|row| &mut row.0[..]).zip(limits).chain(heads)
    }

    /// Those of no samples.
    pub fn empty_means(&self) -> Means {
        Means { inputs: vec![0.0; self.rows.len()], first: [0.0; _] }
    }

    /// With a `sign` of 1, makes the biases those for inputs from which their `means` are taken. -1 undoes that.
    #[inline(always)]
    pub fn shift_biases(&mut self, simd: impl Simd, means: &Means, sign: f32) {
        let mut biases = self.rows[0];
        for (row, mean) in self.rows.iter().zip(&means.inputs).skip(1) {
            add_scaled(&mut biases.0, sign * mean, &row.0);
        }
        self.rows[0] = biases;
        for (second, _) in &mut self.heads {
            for (bias, weights) in second.biases.iter_mut().zip(&second.weights) {
                *bias += sign * dot(simd, weights, &means.first);
            }
        }
    }

    /// Makes a gradient that for inputs from which their `means` are taken.
    #[inline(always)]
    pub fn centre_gradient(&mut self, means: &Means) {
        let of_biases = self.rows[0];
        for (row, mean) in self.rows.iter_mut().zip(&means.inputs).skip(1) {
            add_scaled(&mut row.0, -mean, &of_biases.0);
        }
        for (second, _) in &mut self.heads {
            for (of_bias, weights) in second.biases.iter().zip(&mut second.weights) {
                add_scaled(weights, -of_bias, &means.first);
            }
        }
    }

    pub fn place_of(&self, input: usize) -> u16 {
        self.places[input]
    }

    /// `active` has the places of the inputs that are on, and the biases' too.
    #[inline(always)]
    pub fn forward(&self, simd: impl Simd, active: &[u16], head: usize) -> Activations {
        let mut first = [0.0; FIRST];
        for (block, sums) in first.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let mut in_registers = [0.0; 64];
            for &place in active {
                add_scaled(&mut in_registers, 1.0, &self.rows[usize::from(place)].0.as_chunks().0[block]);
            }
            for (sum, unclipped) in sums.iter_mut().zip(in_registers) {
                *sum = unclipped.clamp(0.0, 1.0);
            }
        }
        let second = self.heads[head].0.forward(simd, &first).map(|sum| sum.clamp(0.0, MAX_SECOND_LAYER_WEIGHT as f32));
        Activations { first, second, outputs: self.heads[head].1.forward(simd, &second) }
    }

    /// Backpropagation: from the `gradients` of the outputs, adds those of the weights to `sums`.
    #[inline(always)]
    pub fn backward(
        &self,
        active: &[u16],
        head: usize,
        seen: &Activations,
        gradients: &[f32; OUTPUTS],
        sums: &mut Self,
    ) {
        let ((second, output), (of_second, of_output)) = (&self.heads[head], &mut sums.heads[head]);
        let gradients = output.backward(&seen.second, MAX_SECOND_LAYER_WEIGHT as f32, gradients, of_output);
        let gradients = second.backward(&seen.first, 1.0, &gradients, of_second);
        for (block, &gradients) in gradients.as_chunks::<64>().0.iter().enumerate() {
            for &place in active {
                add_scaled(&mut sums.rows[usize::from(place)].0.as_chunks_mut().0[block], 1.0, &gradients);
            }
        }
    }
}
