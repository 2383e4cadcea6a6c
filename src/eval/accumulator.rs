//! The network's first layer, kept up to date by the inputs that change.

use super::network::{Network, Row};
use super::{INPUT_WORDS, Inputs};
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

    #[inline(always)]
    pub fn sums(&self) -> &Row {
        &self.sums
    }

    /// Sums wrap, so the result never depends on the way to it.
    #[inline(always)]
    pub fn update(&mut self, network: &Network, inputs: &Inputs, used_words: usize) {
        let mut changed_words = 0_u64;
        for (word, (old, new)) in self.inputs.iter().zip(inputs).take(used_words).enumerate() {
            changed_words |= u64::from(old != new) << word;
        }
        let mut sums = self.sums;
        for word in changed_words.indices().map(usize::from) {
            for bit in (self.inputs[word] ^ inputs[word]).indices() {
                let (row, sign) = (network.row(word, bit), if inputs[word].has(bit) { 1 } else { -1 });
                for (sum, weight) in sums.0.iter_mut().zip(&row.0) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
            }
        }
        (self.inputs, self.sums) = (*inputs, sums);
    }
}
