//! One variant's part of a game's network: its input rows and its small output layers. All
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

/// A dense layer. For each pair of inputs it has the two weights of each output side by side, as a
/// multiply-add wants them.
#[repr(C, align(64))]
pub(super) struct Layer<const PAIRS: usize, const WIDTH: usize> {
    weights: [[[i16; 2]; WIDTH]; PAIRS],
    biases: [i32; WIDTH],
}

/// A way to compute a layer.
pub(super) trait Arithmetic: Copy {
    fn apply<const PAIRS: usize, const WIDTH: usize>(self, layer: &Layer<PAIRS, WIDTH>, inputs: &[i16])
    -> [i32; WIDTH];
}

/// For every processor.
#[derive(Clone, Copy)]
pub(super) struct Portable;

pub(super) struct Network {
    /// For each input, its place in `rows`. Inputs that training never saw share a row of zeros.
    places: Box<[[u16; 64]; INPUT_WORDS]>,
    rows: Vec<Row>,
    pub first_biases: Row,
    /// One, or one for each place that the searching side can have, counted from the mover's.
    heads: Vec<Head>,
}

struct Head {
    second: Layer<{ FIRST / 2 }, SECOND>,
    output: Layer<{ SECOND / 2 }, OUTPUTS>,
}

/// The next `N` little-endian numbers of a type, if there are so many.
fn take<T: Copy, const BYTES: usize, const N: usize>(
    bytes: &mut &[u8],
    read: impl Fn([u8; BYTES]) -> T,
) -> Option<[T; N]> {
    let (numbers, _) = bytes.split_off(..N * BYTES)?.as_chunks();
    Some(std::array::from_fn(|place| read(numbers[place])))
}

impl<const PAIRS: usize, const WIDTH: usize> Layer<PAIRS, WIDTH> {
    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let mut weights = [[[0; 2]; WIDTH]; PAIRS];
        for pair in &mut weights {
            let [even, odd]: [[i16; WIDTH]; 2] = [take(bytes, i16::from_le_bytes)?, take(bytes, i16::from_le_bytes)?];
            *pair = std::array::from_fn(|output| [even[output], odd[output]]);
        }
        Some(Self { weights, biases: take(bytes, i32::from_le_bytes)? })
    }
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
        let mut heads = Vec::new();
        while heads.is_empty() || !bytes.is_empty() {
            heads.push(Head { second: Layer::read(bytes)?, output: Layer::read(bytes)? });
        }
        Some(Self { places, rows, first_biases, heads })
    }

    /// Whether it judges for a searching side, against rivals who make mistakes.
    pub fn is_partial(&self) -> bool {
        self.heads.len() > 1
    }

    #[inline(always)]
    pub fn row(&self, word: usize, bit: u8) -> &Row {
        &self.rows[usize::from(self.places[word][usize::from(bit) % 64])]
    }

    #[inline(always)]
    pub fn outputs(&self, sums: &Row, searchers_place: usize, arithmetic: impl Arithmetic) -> [f32; OUTPUTS] {
        let head = self.heads.get(searchers_place).unwrap_or(&self.heads[0]);
        let (mut first, mut second) = (*sums, [0; SECOND]);
        for sum in &mut first.0 {
            *sum = (*sum).clamp(0, ACTIVATION_ONE);
        }
        for (activation, sum) in second.iter_mut().zip(arithmetic.apply(&head.second, &first.0)) {
            *activation = (sum >> SECOND_SHIFT).clamp(0, 8 * SECOND_ONE) as i16;
        }
        arithmetic.apply(&head.output, &second).map(|output| output as f32 / (SECOND_ONE << WEIGHT_SHIFT) as f32)
    }
}

impl Arithmetic for Portable {
    fn apply<const PAIRS: usize, const WIDTH: usize>(
        self,
        layer: &Layer<PAIRS, WIDTH>,
        inputs: &[i16],
    ) -> [i32; WIDTH] {
        let mut sums = layer.biases;
        for (pair, weights) in inputs.as_chunks::<2>().0.iter().zip(&layer.weights) {
            for (sum, weights) in sums.iter_mut().zip(weights) {
                *sum += i32::from(pair[0]) * i32::from(weights[0]) + i32::from(pair[1]) * i32::from(weights[1]);
            }
        }
        sums
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{_mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32};

    use bytemuck::cast;
    use fearless_simd::Avx2;

    use super::{Arithmetic, Layer};

    fearless_simd::kernel!(
        #[inline(always)]
        fn multiply_add(_avx2: Avx2, sums: [i32; 8], pair: [i16; 2], weights: [[i16; 2]; 8]) -> [i32; 8] {
            cast(_mm256_add_epi32(cast(sums), _mm256_madd_epi16(_mm256_set1_epi32(cast(pair)), cast(weights))))
        }
    );

    impl Arithmetic for Avx2 {
        #[inline(always)]
        fn apply<const PAIRS: usize, const WIDTH: usize>(
            self,
            layer: &Layer<PAIRS, WIDTH>,
            inputs: &[i16],
        ) -> [i32; WIDTH] {
            let mut sums = layer.biases;
            for (&pair, weights) in inputs.as_chunks().0.iter().zip(&layer.weights) {
                for (sums, &weights) in sums.as_chunks_mut().0.iter_mut().zip(weights.as_chunks().0) {
                    *sums = multiply_add(self, *sums, pair, weights);
                }
            }
            sums
        }
    }
}
