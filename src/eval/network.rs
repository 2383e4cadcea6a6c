//! One variant's part of a game's network: its input rows and its two small output layers. All
//! arithmetic is on integers, so every processor gives the same numbers.

use super::INPUT_WORDS;
use crate::hex::CellSet;

const FIRST: usize = 128;
const SECOND: usize = 32;
/// One for each side, counted from the mover's, and padding.
const OUTPUTS: usize = 8;

/// An activation of 1 is this, and so is a first-layer weight of 1.
const ACTIVATION_ONE: i16 = 128;
/// A later weight of 1 is 1 shifted by this.
const WEIGHT_SHIFT: u32 = 9;
/// Second-layer activations keep three more bits, and go up to 8.
const SECOND_SHIFT: u32 = WEIGHT_SHIFT - 3;
const SECOND_ONE: i32 = 8 * ACTIVATION_ONE as i32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub [i16; FIRST]);

/// For each pair of inputs, the two weights of each output, as a multiply-add wants them.
#[repr(align(64))]
struct PairedWeights([[[i16; 2]; SECOND]; FIRST / 2]);

pub(super) struct Network {
    /// For each input, its place in `rows`. Inputs that training never saw share a row of zeros.
    places: Box<[[u16; 64]; INPUT_WORDS]>,
    rows: Vec<Row>,
    pub first_biases: Row,
    second_weights: PairedWeights,
    second_biases: [i32; SECOND],
    output_weights: [[i32; OUTPUTS]; SECOND],
    output_biases: [i32; OUTPUTS],
}

pub(super) trait SecondLayer: Fn(&Network, &Row) -> [i32; SECOND] {}

impl<F: Fn(&Network, &Row) -> [i32; SECOND]> SecondLayer for F {}

/// The next `N` little-endian numbers of a type, if there are so many.
fn take<T: Copy, const BYTES: usize, const N: usize>(
    bytes: &mut &[u8],
    read: impl Fn([u8; BYTES]) -> T,
) -> Option<[T; N]> {
    let (numbers, _) = bytes.split_off(..N * BYTES)?.as_chunks();
    Some(std::array::from_fn(|place| read(numbers[place])))
}

impl Network {
    /// The layout is the order of the reads below.
    pub fn read(mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        let used: [u64; INPUT_WORDS] = take(bytes, u64::from_le_bytes)?;
        let (mut places, mut rows) = (Box::new([[0; 64]; INPUT_WORDS]), vec![Row([0; FIRST])]);
        for (places, word) in places.iter_mut().zip(used) {
            for bit in word.indices() {
                places[usize::from(bit)] = rows.len() as u16;
                rows.push(Row(take(bytes, |byte| i8::from_le_bytes(byte).into())?));
            }
        }
        let first_biases = Row(take(bytes, i16::from_le_bytes)?);
        let second: [i16; FIRST * SECOND] = take(bytes, i16::from_le_bytes)?;
        let second_biases = take(bytes, i32::from_le_bytes)?;
        let output: [i16; SECOND * OUTPUTS] = take(bytes, i16::from_le_bytes)?;
        let output_biases = take(bytes, i32::from_le_bytes)?;
        let pair = |pair: usize| std::array::from_fn(|to| [0, 1].map(|half| second[(2 * pair + half) * SECOND + to]));
        bytes.is_empty().then(|| Self {
            places,
            rows,
            first_biases,
            second_weights: PairedWeights(std::array::from_fn(pair)),
            second_biases,
            output_weights: std::array::from_fn(|from| std::array::from_fn(|to| output[from * OUTPUTS + to].into())),
            output_biases,
        })
    }

    #[inline(always)]
    pub fn row(&self, word: usize, bit: u8) -> &Row {
        &self.rows[usize::from(self.places[word][usize::from(bit) % 64])]
    }

    #[inline(always)]
    pub fn outputs(&self, sums: &Row, second_layer: impl SecondLayer) -> [f32; OUTPUTS] {
        let mut active = *sums;
        for sum in &mut active.0 {
            *sum = (*sum).clamp(0, ACTIVATION_ONE);
        }
        let mut hidden = second_layer(self, &active);
        for sum in &mut hidden {
            *sum = (*sum >> SECOND_SHIFT).clamp(0, 8 * SECOND_ONE);
        }
        let mut outputs = self.output_biases;
        for (activation, weights) in hidden.iter().zip(&self.output_weights) {
            for (output, weight) in outputs.iter_mut().zip(weights) {
                *output += activation * weight;
            }
        }
        outputs.map(|output| output as f32 / (SECOND_ONE << WEIGHT_SHIFT) as f32)
    }
}

pub(super) fn second_layer(network: &Network, active: &Row) -> [i32; SECOND] {
    let mut sums = network.second_biases;
    for (pair, weights) in active.0.as_chunks::<2>().0.iter().zip(&network.second_weights.0) {
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum += i32::from(pair[0]) * i32::from(weights[0]) + i32::from(pair[1]) * i32::from(weights[1]);
        }
    }
    sums
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(super) mod avx2 {
    #[cfg(target_arch = "x86")]
    use std::arch::x86::{__m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32};
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::{__m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32};

    use bytemuck::cast;

    use super::{Network, Row, SECOND};

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn second_layer(_avx2: Avx2, network: &Network, active: &Row) -> [i32; SECOND] {
            let mut sums: [__m256i; SECOND / 8] = cast(network.second_biases);
            for (&pair, &weights) in active.0.as_chunks::<2>().0.iter().zip(&network.second_weights.0) {
                let (pair, weights): (_, [__m256i; SECOND / 8]) = (_mm256_set1_epi32(cast(pair)), cast(weights));
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, weights));
                }
            }
            cast(sums)
        }
    );
}
