//! Any movement in the form that move generation reads.

use crate::hex::{Cell, CellSet};
use crate::rules::Movement;

/// Where a piece can go from one cell of an empty board.
#[derive(Default)]
struct Reach {
    leaps: u128,
    /// A ray for each slide that raises the bit index, and for each that lowers it.
    rising: Vec<u128>,
    falling: Vec<u128>,
}

/// A slide and its opposite, for many pieces at once.
struct Axis {
    offset: u8,
    /// The cells from which the slide that raises the bit index can be made, and its opposite.
    rises_from: u128,
    falls_from: u128,
}

pub(crate) struct Mover {
    reach: Box<[Reach; 128]>,
    axes: Vec<Axis>,
    most_repeats: usize,
    /// Whether a piece can come to one cell in two ways.
    has_doubles: bool,
}

impl Mover {
    pub fn new(movement: Movement, cells: u128) -> Self {
        let (mut reach, mut has_doubles) = (Box::new(std::array::from_fn(|_| Reach::default())), false);
        for index in cells.indices() {
            let from = u128::cell_at(index);
            let leaps = movement.leaps_on(cells, from);
            let rays: Vec<u128> = movement.rays_on(cells, from).filter(|&ray| ray != 0).collect();
            let ways = rays.iter().map(|ray| ray.count_ones()).sum::<u32>() + leaps.count_ones();
            has_doubles |= ways != rays.iter().fold(leaps, |all, ray| all | ray).count_ones();
            let (rising, falling) = rays.into_iter().partition(|&ray| ray > u128::single(index));
            reach[usize::from(index)] = Reach { leaps, rising, falling };
        }
        let axes = movement.slides.directions().filter_map(|direction| {
            let can_go = |from: &Cell| from.step(direction).and_then(|to| cells.find(to)).is_some();
            let (offset, rises_from) =
                (u8::try_from(direction.offset(u128::STRIDE)).ok()?, u128::of(cells.cells().filter(can_go)));
            (rises_from != 0).then(|| Axis { offset, rises_from, falls_from: rises_from << offset })
        });
        Self { reach, axes: axes.collect(), most_repeats: movement.most_repeats(), has_doubles }
    }

    #[inline(always)]
    fn reach(&self, index: u8) -> &Reach {
        &self.reach[usize::from(index) % 128]
    }

    /// The cells that a piece on `from` could capture on.
    #[inline(never)]
    pub fn attacks(&self, from: u8, occupied: u128) -> u128 {
        let Reach { leaps, rising, falling } = self.reach(from);
        let mut attacks = *leaps;
        for ray in rising {
            let blockers = ray & occupied;
            attacks |= ray & (blockers ^ blockers.wrapping_sub(1));
        }
        for ray in falling {
            attacks |= ray & u128::MAX << (ray & occupied | 1).ilog2();
        }
        attacks
    }

    /// Calls `visit` with each piece's leaps, and with all the pieces' slides in each direction, where
    /// no two share a target.
    #[inline(always)]
    fn for_each_target_set(&self, pieces: u128, occupied: u128, mut visit: impl FnMut(u128)) {
        for from in pieces.indices() {
            visit(self.reach(from).leaps);
        }
        for axis in &self.axes {
            let (mut rising, mut falling, mut above, mut below) = (pieces, pieces, 0, 0);
            for _ in 0..self.most_repeats {
                rising = (rising & axis.rises_from).wrapping_shl(axis.offset.into());
                falling = (falling & axis.falls_from).wrapping_shr(axis.offset.into());
                (above, below) = (above | rising, below | falling);
                (rising, falling) = (rising & !occupied, falling & !occupied);
                if rising | falling == 0 {
                    break;
                }
            }
            visit(above);
            visit(below);
        }
    }

    /// The cells that any of `pieces` could capture on.
    #[inline(always)]
    pub fn attacks_of_all(&self, pieces: u128, occupied: u128) -> u128 {
        let mut attacks = 0;
        self.for_each_target_set(pieces, occupied, |targets| attacks |= targets);
        attacks
    }

    /// The moves of `pieces` that end on `open`.
    #[inline(always)]
    pub fn count(&self, pieces: u128, occupied: u128, open: u128) -> u32 {
        let mut count = 0;
        if self.has_doubles {
            for from in pieces.indices() {
                count += (self.attacks(from, occupied) & open).count_ones();
            }
        } else {
            self.for_each_target_set(
                pieces,
                occupied,
                #[inline(always)]
                |targets| count += (targets & open).count_ones(),
            );
        }
        count
    }
}
