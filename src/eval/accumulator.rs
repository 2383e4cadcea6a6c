//! The accumulator: the sums of the network's first layer, updated incrementally by the inputs that change.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, u64x4};

use super::inputs::{INPUT_WORDS, Inputs};
use super::network::{Network, Row};
use crate::hex::CellSet;

#[derive(Clone, Copy)]
pub(super) struct Accumulator {
    inputs: Inputs,
    sums: Row,
}

impl Accumulator {
    pub fn empty(network: &Network) -> Self {
        Self { inputs: [0; INPUT_WORDS], sums: network.first_biases }
    }

    /// Sums wrap, so the result never depends on the way to it.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, network: &Network, inputs: &Inputs, used_words: usize) -> &Row {
        let (mut changes, mut changed_words) = ([0; 32], 0_u32);
        for part in 0..used_words.div_ceil(4) {
            let words = |inputs: &Inputs| u64x4::load_array_ref(simd, &inputs.as_chunks().0[part]);
            let change = words(&self.inputs) ^ words(inputs);
            change.store_array(&mut changes.as_chunks_mut().0[part]);
            changed_words |= (change.simd_ne(0).to_bitmask() as u32) << (4 * part);
        }
        let mut sums = self.sums;
        // One loop for all words: the end of each loop is a branch that cannot be foreseen.
        while changed_words != 0 {
            let word = changed_words.trailing_zeros() as usize;
            let bit = changes[word].trailing_zeros() as u8;
            changes[word] &= changes[word] - 1;
            changed_words &= changed_words - u32::from(changes[word] == 0);
            let row = &network.rows[usize::from(network.places[64 * word + usize::from(bit)])];
            let sign = i16x32::splat(simd, std::hint::select_unpredictable(inputs[word].has(bit), 1, -1));
            for (sums, weights) in sums.0.as_chunks_mut().0.iter_mut().zip(row.0.as_chunks().0) {
                (i16x32::load_array_ref(simd, sums) + i16x32::load_array_ref(simd, weights) * sign).store_array(sums);
            }
        }
        (self.inputs, self.sums) = (*inputs, sums);
        &self.sums
    }
}
