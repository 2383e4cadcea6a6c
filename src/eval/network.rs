//! The NNUE of one set of rules: its feature transformer and its small output heads. All arithmetic is
//! on integers, so every processor gives the same numbers.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, i32x8, i32x16};

use super::chances::Calibration;
use super::inputs::INPUT_WORDS;
use crate::hex::CellSet;
use crate::rules::{MAX_SIDES, Variant};

pub(crate) const INPUTS: usize = 64 * INPUT_WORDS;
pub(crate) const FIRST: usize = 128;
pub(crate) const SECOND: usize = 32;
/// A logit for each side, counted from the mover's; [`DRAWISHNESS`]; and padding.
pub(crate) const OUTPUTS: usize = 8;
/// The logarithm of the odds that what can be a draw is one.
pub(crate) const DRAWISHNESS: usize = MAX_SIDES;

/// An activation of 1 is this, and so is a first-layer weight of 1.
pub(crate) const FIRST_ONE: i16 = 128;
/// A later weight of 1.
pub(crate) const WEIGHT_ONE: i32 = 512;
/// A second-layer activation of 1.
pub(crate) const SECOND_ONE: i32 = 1024;
pub(crate) const MAX_SECOND_LAYER_WEIGHT: i32 = 8;
const SECOND_SHIFT: u32 = (FIRST_ONE as i32 * WEIGHT_ONE / SECOND_ONE).ilog2();

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Row(pub [i16; FIRST]);

/// A dense layer. For each pair of inputs it has the two weights of each output side by side, as a
/// multiply-add wants them.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Layer<const PAIRS: usize, const WIDTH: usize> {
    pub weights: [[[i16; 2]; WIDTH]; PAIRS],
    pub biases: [i32; WIDTH],
}

#[derive(Clone)]
pub(crate) struct Head {
    pub second: Layer<{ FIRST / 2 }, SECOND>,
    pub output: Layer<{ SECOND / 2 }, OUTPUTS>,
}

#[derive(Clone)]
pub(crate) struct Network {
    /// It serves every variant that differs from this one only in names, colours and draw rules.
    pub variant: Variant,
    pub calibration: Calibration,
    /// For each input, its place in `rows`. Inputs that training never saw share the first, of zeros.
    pub places: Box<[u16; INPUTS]>,
    pub rows: Vec<Row>,
    pub first_biases: Row,
    /// One, or one for each place that the searching side can have, counted from the mover's.
    pub heads: Vec<Head>,
}

impl<const PAIRS: usize, const WIDTH: usize> Layer<PAIRS, WIDTH> {
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, inputs: &[i16]) -> [i32; WIDTH] {
        let mut sums = self.biases;
        for (&pair, weights) in inputs.as_chunks::<2>().0.iter().zip(&self.weights) {
            let pairs: i16x16<S> = i32x8::splat(simd, bytemuck::cast(pair)).bitcast();
            for (sums, weights) in sums.as_chunks_mut().0.iter_mut().zip(weights.as_flattened().as_chunks().0) {
                let products = simd.pairwise_dot_product_i16x16(pairs, i16x16::load_array_ref(simd, weights));
                (i32x8::load_array_ref(simd, sums) + products).store_array(sums);
            }
        }
        sums
    }
}

impl Layer<{ FIRST / 2 }, SECOND> {
    /// Clips the sums of the `first` layer, and skips the pairs of zeros among them.
    #[inline(always)]
    fn apply_to_clipped<S: Simd>(&self, simd: S, first: &Row) -> [i32; SECOND] {
        let (mut pairs, mut live) = ([0; FIRST / 2], 0);
        for (part, (pairs, first)) in pairs.as_chunks_mut().0.iter_mut().zip(first.0.as_chunks().0).enumerate() {
            let clipped: i32x16<S> = i16x32::load_array_ref(simd, first).max(0).min(FIRST_ONE).bitcast();
            clipped.store_array(pairs);
            live |= clipped.simd_gt(0).to_bitmask() << (16 * part);
        }
        let mut sums = self.biases;
        for pair in live.indices().map(usize::from) {
            let inputs: i16x32<S> = i32x16::splat(simd, pairs[pair]).bitcast();
            for (sums, weights) in
                sums.as_chunks_mut().0.iter_mut().zip(self.weights[pair].as_flattened().as_chunks().0)
            {
                let products = simd.pairwise_dot_product_i16x32(inputs, i16x32::load_array_ref(simd, weights));
                (i32x16::load_array_ref(simd, sums) + products).store_array(sums);
            }
        }
        sums
    }
}

impl Network {
    #[inline(always)]
    pub(super) fn outputs<S: Simd>(&self, simd: S, sums: &Row, searchers_place: usize) -> [f32; OUTPUTS] {
        let head = self.heads.get(searchers_place).unwrap_or(&self.heads[0]);
        let mut second = [0; SECOND];
        for (activation, sum) in second.iter_mut().zip(head.second.apply_to_clipped(simd, sums)) {
            *activation = (sum >> SECOND_SHIFT).clamp(0, MAX_SECOND_LAYER_WEIGHT * SECOND_ONE) as i16;
        }
        head.output.apply(simd, &second).map(|output| output as f32 / (SECOND_ONE * WEIGHT_ONE) as f32)
    }
}
