//! Hash keys. They come from a fixed mixer, so that no update of a dependency changes them.

use once_cell::sync::Lazy;

use super::{MAX_SIDES, Player};

/// The SplitMix64 output for `value`: a bijection in which every bit affects every other. The
/// checksums of stored networks and the openings of stored matches come from it, so it never changes.
#[inline(always)]
pub const fn mix(value: u64) -> u64 {
    let mut bits = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Rows of one key for each cell: a game gives a row to each kind of piece of each team.
const ROWS: usize = 16;

pub(super) struct Keys {
    cells: [[u64; 128]; ROWS],
    players: [u64; MAX_SIDES.next_power_of_two()],
}

pub(super) static KEYS: Lazy<Keys> = Lazy::new(|| Keys {
    cells: std::array::from_fn(|row| std::array::from_fn(|cell| mix((row * 128 + cell) as u64))),
    players: std::array::from_fn(|player| mix((ROWS * 128 + player) as u64)),
});

impl Keys {
    #[inline(always)]
    pub fn cell(&self, row: usize, index: u8) -> u64 {
        self.cells[row % ROWS][usize::from(index) % 128]
    }

    #[inline(always)]
    pub fn player(&self, player: Player) -> u64 {
        self.players[player.index() % self.players.len()]
    }

    /// A FEN may give any number of pips, so they have no table.
    #[inline(always)]
    pub fn pips(player: Player, pips: u32) -> u64 {
        mix((player.number() as u64) << 32 | u64::from(pips))
    }
}
