//! Spreads the bits of a Hexachess bitboard over the bytes of an array, 32 at a time and without a branch.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};
use nebuta::rules::{Cell, Hexachess};

const LANES: usize = 32;

/// Some entries of the array: where they begin, and the byte and the bit of the bitboard that each shows.
struct Window {
    start: usize,
    bytes: [u8; LANES],
    bits: [u8; LANES],
}

pub struct Spread {
    windows: Vec<Window>,
    len: usize,
}

impl Spread {
    /// For an array with an entry for each of `cells`.
    pub fn new(cells: &[Cell]) -> Self {
        let window = |start: usize| {
            let (mut bytes, mut bits) = ([0; LANES], [0; LANES]);
            for (lane, &cell) in cells[start..].iter().take(LANES).enumerate() {
                let index = Hexachess::bit_of(cell).unwrap_or_default();
                (bytes[lane], bits[lane]) = (index / 8, 1 << (index % 8));
            }
            Window { start, bytes, bits }
        };
        // The last window overlaps the one before it, so that it does not reach past the end.
        let starts = (0..cells.len()).step_by(LANES).map(|start| start.min(cells.len().saturating_sub(LANES)));
        Self { windows: starts.map(window).collect(), len: cells.len() }
    }

    /// Sets the first entries of `array` to 1 for the cells in `bitboard`, and to 0 for the others.
    #[inline(always)]
    pub fn write<S: Simd>(&self, simd: S, bitboard: u128, array: &mut [u8]) {
        let half = u8x16::load_array(simd, bitboard.to_le_bytes());
        let bitboard = simd.combine_u8x16(half, half);
        for &Window { start, bytes, bits } in &self.windows {
            let bytes = simd.swizzle_dyn_within_blocks_u8x32(bitboard, u8x32::load_array(simd, bytes));
            let entries = (bytes & u8x32::load_array(simd, bits)).min(1);
            match array[start..self.len].first_chunk_mut() {
                Some(window) => entries.store_array(window),
                None => {
                    array.iter_mut().zip(<[u8; LANES]>::from(entries)).take(self.len).for_each(|(old, new)| *old = new)
                }
            }
        }
    }
}
