//! A Hexachess variant in the form that move generation reads.

use crate::hex::{Cell, CellSet, Direction};
use crate::rules::Definition;
use crate::rules::keys::{KEYS, Keys};

/// Where the pieces can go from one cell of an empty board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reach {
    pub steps: u128,
    pub leaps: u128,
    /// In the order of [`Direction::ALL`]. A missing cell ends a ray.
    pub rays: [u128; 6],
}

pub(crate) struct Tables {
    pub definition: Definition,
    pub cells: u128,
    pub pips_to_win: u32,
    pub(super) keys: &'static Keys,
    reach: Box<[Reach; 128]>,
}

impl Tables {
    pub fn new(definition: Definition, pips_to_win: u32) -> Self {
        let cells = u128::of(definition.cells.iter().copied());
        let mut reach = Box::new([Reach::default(); 128]);
        for index in cells.indices() {
            let from = u128::cell_at(index);
            let at_distance =
                |steps| u128::of(definition.cells.iter().copied().filter(|&to| from.distance(to) == steps));
            let is_on_board = |cell: &Cell| cells.find(*cell).is_some();
            reach[usize::from(index)] = Reach {
                steps: at_distance(1),
                leaps: at_distance(2),
                rays: Direction::ALL.map(|direction| u128::of(from.ray(direction).take_while(is_on_board))),
            };
        }
        Self { definition, cells, pips_to_win, keys: &KEYS, reach }
    }

    #[inline(always)]
    pub fn reach(&self, index: u8) -> &Reach {
        &self.reach[usize::from(index) % 128]
    }

    /// The cells that a rook on `index` sees: each ray as far as its first piece.
    #[inline(always)]
    pub fn rook_sight(&self, index: u8, occupied: u128) -> u128 {
        let rays = &self.reach(index).rays;
        let mut sight = 0;
        for ray in &rays[..3] {
            let blockers = ray & occupied;
            sight |= ray & (blockers ^ blockers.wrapping_sub(1));
        }
        for (direction, ray) in rays.iter().enumerate().skip(3) {
            // Cell 0 ends every falling ray, so it stands in when nothing blocks.
            let blocker = (ray & occupied | 1).ilog2() as u8;
            sight |= ray ^ self.reach(blocker).rays[direction];
        }
        sight
    }
}

crate::rules::definition::identified_by_definition!(Tables);
