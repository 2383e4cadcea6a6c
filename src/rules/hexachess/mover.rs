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
    /// Below 64: a slide that can be repeated is at most five steps long.
    offset: u8,
    /// The cells from which the slide that raises the bit index can be made, and its opposite.
    rises_from: u128,
    falls_from: u128,
}

pub(crate) struct Mover {
    reach: Box<[Reach; 128]>,
    axes: Vec<Axis>,
    most_repeats: usize,
    has_leaps: bool,
    /// Whether a piece can come to one cell in two ways.
    has_doubles: bool,
}

impl Mover {
    pub fn new(movement: Movement, cells: u128) -> Self {
        let movement = movement.with_single_slides_as_leaps();
        let (mut reach, mut has_doubles) = (Box::new(std::array::from_fn::<_, 128, _>(|_| Reach::default())), false);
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
        let has_leaps = reach.iter().any(|reach| reach.leaps != 0);
        Self { reach, axes: axes.collect(), most_repeats: movement.most_repeats(), has_leaps, has_doubles }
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
        if pieces == 0 {
            return;
        }
        if self.has_leaps {
            for from in pieces.indices() {
                visit(self.reach(from).leaps);
            }
        }
        for axis in &self.axes {
            // Known to be below 64, a shift is half the work.
            let offset = axis.offset % 64;
            visit(self.slide(pieces, axis.rises_from, occupied, |front| front << offset));
            visit(self.slide(pieces, axis.falls_from, occupied, |front| front >> offset));
        }
    }

    #[inline(always)]
    fn slide(&self, pieces: u128, starts: u128, occupied: u128, step: impl Fn(u128) -> u128) -> u128 {
        let mut front = step(pieces & starts);
        let (onward, mut targets, mut repeats_left) = (starts & !occupied, front, self.most_repeats - 1);
        while front & onward != 0 && repeats_left > 0 {
            front = step(front & onward);
            targets |= front;
            repeats_left -= 1;
        }
        targets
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
