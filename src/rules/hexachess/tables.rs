//! A Hexachess variant in the form that move generation reads.

use super::mover::Mover;
use super::{KNIGHT, PAWN, ROOK};
use crate::hex::{Cell, CellSet, Direction};
use crate::rules::keys::{KEYS, Keys};
use crate::rules::{Definition, Movement};

/// Where the usual pieces can go from one cell of an empty board.
#[derive(Clone, Copy, Default)]
pub(crate) struct UsualReach {
    pub steps: u128,
    pub leaps: u128,
    /// In the order of [`Direction::ALL`]. A missing cell ends a ray.
    pub rays: [u128; 6],
}

/// For each kind and cell, the cells that a piece can get to from there in any number of moves.
pub(super) type Regions = [[u128; 128]; 3];

/// `None` if every kind can get everywhere, as on the published boards.
fn regions(movements: [Movement; 3], cells: u128) -> Option<Box<Regions>> {
    let mut regions = Box::new([[0; 128]; 3]);
    for (regions, movement) in regions.iter_mut().zip(movements) {
        let mover = Mover::new(movement, cells);
        for start in cells.indices() {
            if regions[usize::from(start)] != 0 {
                continue;
            }
            let (mut region, mut front) = (0, u128::single(start));
            while front != 0 {
                front = mover.attacks_of_all(front, 0) & !region;
                region |= front;
            }
            region.indices().for_each(|index| regions[usize::from(index)] = region);
        }
    }
    let is_split = regions.iter().any(|regions| cells.indices().any(|index| regions[usize::from(index)] != cells));
    is_split.then_some(regions)
}

pub(crate) struct Tables {
    pub definition: Definition,
    pub cells: u128,
    pub pips_to_win: u32,
    /// For each kind, what capturing it scores.
    pub pips: [u32; 3],
    pub most_pips: u32,
    /// The kinds, cheapest first.
    pub by_price: [usize; 3],
    /// For each kind, its place in `by_price`.
    pub price_rank: [usize; 3],
    /// For each kind, unless all are the usual ones.
    pub movers: Option<Box<[Mover; 3]>>,
    pub(super) movements: [Movement; 3],
    pub(super) regions: Option<Box<Regions>>,
    pub(super) keys: &'static Keys,
    reach: Box<[UsualReach; 128]>,
}

impl Tables {
    pub fn new(definition: Definition, pips_to_win: u32, movements: [Movement; 3]) -> Self {
        let cells = u128::of(definition.cells.iter().copied());
        let mut reach = Box::new([UsualReach::default(); 128]);
        for index in cells.indices() {
            let from = u128::cell_at(index);
            let is_on_board = |cell: &Cell| cells.find(*cell).is_some();
            reach[usize::from(index)] = UsualReach {
                steps: Movement::USUAL[PAWN].leaps_on(cells, from),
                leaps: Movement::USUAL[KNIGHT].leaps_on(cells, from),
                rays: Direction::ALL.map(|direction| u128::of(from.ray(direction).take_while(is_on_board))),
            };
        }
        let (pips, mut by_price) = (movements.map(|movement| u32::from(movement.pips)), [PAWN, KNIGHT, ROOK]);
        by_price.sort_by_key(|&kind| pips[kind]);
        Self {
            definition,
            cells,
            pips_to_win,
            pips,
            most_pips: pips[by_price[2]],
            by_price,
            price_rank: std::array::from_fn(|kind| by_price.iter().take_while(|&&other| other != kind).count()),
            movers: (movements != Movement::USUAL)
                .then(|| Box::new(movements.map(|movement| Mover::new(movement, cells)))),
            movements,
            regions: regions(movements, cells),
            keys: &KEYS,
            reach,
        }
    }

    #[inline(always)]
    pub fn reach(&self, index: u8) -> &UsualReach {
        &self.reach[usize::from(index) % 128]
    }

    /// The cells that a usual rook on `index` attacks: each ray as far as its first piece.
    #[inline(always)]
    pub fn rook_attacks(&self, index: u8, occupied: u128) -> u128 {
        let rays = &self.reach(index).rays;
        let mut attacks = 0;
        for ray in &rays[..3] {
            let blockers = ray & occupied;
            attacks |= ray & (blockers ^ blockers.wrapping_sub(1));
        }
        for (direction, ray) in rays.iter().enumerate().skip(3) {
            // Cell 0 ends every falling ray, so it stands in when nothing blocks.
            let blocker = (ray & occupied | 1).ilog2() as u8;
            attacks |= ray ^ self.reach(blocker).rays[direction];
        }
        attacks
    }
}

crate::rules::definition::identified_by_definition!(Tables);
