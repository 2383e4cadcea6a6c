//! The network's first layer, kept up to date by the inputs that change.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use super::inputs::{INPUT_WORDS, Inputs};
use super::network::{INPUTS, Network, Row};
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
        let mut changed_words = 0_u64;
        for (word, (old, new)) in self.inputs.iter().zip(inputs).take(used_words).enumerate() {
            changed_words |= u64::from(old != new) << word;
        }
        let mut sums = self.sums;
        for word in changed_words.indices().map(usize::from) {
            for bit in (self.inputs[word] ^ inputs[word]).indices() {
                let row = &network.rows[usize::from(network.places[(64 * word + usize::from(bit)) % INPUTS])];
                let sign = i16x16::splat(simd, if inputs[word].has(bit) { 1 } else { -1 });
                for (sums, weights) in sums.0.as_chunks_mut().0.iter_mut().zip(row.0.as_chunks().0) {
                    (i16x16::load_array_ref(simd, sums) + i16x16::load_array_ref(simd, weights) * sign)
                        .store_array(sums);
                }
            }
        }
        (self.inputs, self.sums) = (*inputs, sums);
        &self.sums
    }
}
